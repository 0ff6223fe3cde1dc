/** The look of both pages, in light and dark. */
export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f9; --card: #fff; --ink: #1b2130; --soft: #5d677c; --line: #e1e5ee;
  --accent: #4462d9; --second: #d9822b; --good: #17795a; --bad: #c23a3a; --mark: 88% }
@media (prefers-color-scheme: dark) { :root { --page: #11141c; --card: #1a1f2b; --ink: #e5e9f2; --soft: #9aa4ba;
  --line: #2c3344; --accent: #7f97f5; --second: #eba55c; --good: #4cc79a; --bad: #f27c7c; --mark: 26% } }
* { box-sizing: border-box }
[hidden] { display: none !important }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 1160px; margin: auto; padding: 28px 24px 64px }
main.narrow { max-width: 1000px; padding: 12px 16px 0 }
h1 { margin: 0; font-size: 26px; letter-spacing: -.02em }
h2 { margin: 36px 0 12px; font-size: 19px }
h3 { margin: 0 0 8px; font-size: 14px }
h3::first-letter { text-transform: uppercase }
h3 .soft { float: right; font-weight: 400 }
p { margin: 6px 0 }
a { color: var(--accent); text-decoration: none }
nav { display: flex; flex-wrap: wrap; gap: 4px 18px; margin: 10px 0 18px; font-size: 14px }
summary { cursor: pointer; color: var(--accent); font-size: 13px; margin-top: 6px }
details p { font-size: 13px; max-height: 220px; overflow: auto }
.bars { display: grid; grid-template-columns: fit-content(48%) minmax(40px, 1fr) max-content; gap: 5px 10px; align-items: center;
  margin: 5px 0; padding: 0; font-size: 13px; line-height: 1.25; clear: both }
.bars li { display: contents }
.bars li > :last-child { text-align: right; font-variant-numeric: tabular-nums }
.track { position: relative; height: 15px }
.track i { position: absolute; top: 0; height: 100%; min-width: 1px; border-radius: 3px; background: var(--accent) }
.track .second { background: var(--second) }
.track:has(.band) { background: var(--page); border-radius: 3px }
.track .band { opacity: .35 }
.track .dot { width: 4px; margin-left: -2px }
.columns { display: flex; align-items: flex-end; gap: 2px; height: 170px; border-bottom: 1px solid var(--line) }
.columns i { flex: 1; background: var(--accent) }
.ticks { display: flex; justify-content: space-between }
.card.alert { margin: 0 0 12px; border: 2px solid var(--bad) }
.soft { color: var(--soft); font-size: 13px }
.good { color: var(--good) }
.bad { color: var(--bad) }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; margin-bottom: 12px }
.tile b { display: block; font-size: 26px; line-height: 1.25; letter-spacing: -.02em }
.grid { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)); gap: 12px }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 14px 18px; min-width: 0 }
.wide { grid-column: 1 / -1 }
.notes { margin: 0 0 12px; padding-left: 34px; font-size: 14px; border-left: 4px solid var(--second) }
.scroll { max-height: 360px; overflow: auto }
table { width: 100%; border-collapse: collapse; font-size: 13px }
th, td { padding: 5px 12px 5px 0; text-align: left; vertical-align: top; border-top: 1px solid var(--line) }
th { color: var(--soft); font-weight: 500; border-top: 0; white-space: nowrap }
td:first-child { min-width: 70px }
.record { margin-bottom: 12px }
.record header { display: flex; flex-wrap: wrap; gap: 4px 10px; align-items: baseline }
.record header .soft:last-child { margin-left: auto }
.badge { background: var(--accent); color: var(--card); border-radius: 5px; padding: 1px 8px; font-size: 12px; font-weight: 600 }
.turns { list-style: none; margin: 10px 0; padding: 0 }
.turns li { display: grid; grid-template-columns: 4.5em minmax(0, 1fr); gap: 8px; padding: 3px 0 }
.turns b { color: var(--soft); font-weight: normal }
.turns span { white-space: pre-wrap; overflow-wrap: anywhere }
.turns .wrong { border-left: 4px solid var(--bad); margin-left: -10px; padding-left: 6px }
.turns em { display: block; color: var(--bad); font-size: 12px; font-weight: 600; font-style: normal }
.turns .user span { font-weight: 600 }
.turns .data span { color: var(--soft); font: 0.85em ui-monospace, monospace; max-height: 16em; overflow: auto }
.text { white-space: pre-wrap; margin: 10px 0 }
figure { margin: 10px 0; border: 1px solid var(--line); border-radius: 7px; font: 12px/1.45 ui-monospace, monospace }
figcaption { padding: 4px 10px; color: var(--soft); border-bottom: 1px solid var(--line) }
figure pre { margin: 0; padding: 6px 10px; max-height: 260px; overflow: auto; font: inherit }
.record dl { display: grid; grid-template-columns: fit-content(35%) 1fr; gap: 4px 14px; margin: 0; padding-top: 10px;
  border-top: 1px solid var(--line); font-size: 13px }
dt { overflow-wrap: break-word }
dd { margin: 0; color: var(--soft); white-space: pre-wrap }
mark { background: hsl(var(--hue) 75% var(--mark)); color: inherit; border-radius: 3px; padding: 1px 2px }
mark[data-task]::before { content: attr(data-task); margin-right: 3px; font-size: 12px; font-weight: 700; vertical-align: 2px }
mark.hit { padding: 0; background: #ffd84d; color: #000; outline: 2px solid #ffd84d }
.record :has(.hit) { max-height: none !important }
.record .scroll { margin-top: 10px; max-height: none }
.record caption { text-align: left; color: var(--soft) }
.record td { overflow-wrap: normal }
.fields { display: flex; flex-wrap: wrap; gap: 2px 16px; margin: 0 0 10px; padding: 6px 10px; border-radius: 7px; list-style: none; font-size: 13px }
.record .warns { color: var(--bad); font-weight: 600 }
.narrow .turns .data span { max-height: none }
.narrow h1 { font-size: 19px }
.meant { background: hsl(48 75% var(--mark)); font-weight: 600 }
details .text { max-height: none; font-size: 13px }
.record dd.strong { color: var(--ink) }
.controls { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin: 12px 0 }
button, input, select, textarea { font: inherit; color: inherit; background: var(--card); border: 1px solid var(--line);
  border-radius: 7px; padding: 6px 12px }
input { flex: 1 }
button { cursor: pointer }
button:hover { border-color: var(--accent) }
textarea { display: block; width: 100%; resize: vertical }
kbd { font: 11px ui-monospace, monospace; border: 1px solid var(--line); border-radius: 4px; padding: 1px 5px; color: var(--soft) }
.strip { display: flex; flex-wrap: wrap; gap: 3px; margin: 14px 0; padding: 3px; max-height: 88px; overflow: auto }
.strip button { width: 13px; height: 13px; padding: 0; border: 0; border-radius: 3px; background: var(--line) }
.strip [data-decision=accept] { background: var(--good) }
.strip [data-decision=reject] { background: var(--bad); border-radius: 50% }
.strip [aria-current=true] { outline: 2px solid var(--accent); outline-offset: 1px }
.bar { position: sticky; bottom: 0; background: var(--page); padding: 4px 0 }
.bar .controls { margin: 6px 0 }
#status { min-height: 20px; margin: 2px 0 }
#status.bad { padding: 6px 10px; border-radius: 7px; background: var(--bad); color: var(--card); font-weight: 600 }
#accept[aria-pressed=true] { color: var(--good); border-color: var(--good); font-weight: 600 }
#reject[aria-pressed=true] { color: var(--bad); border-color: var(--bad); font-weight: 600 }
#finish { margin-left: auto }
`;
