import { isIsoDate } from '../../lib/dates.js';
import { literalPattern } from '../../lib/text/format.js';
import { type EpisodeWords, sayValue } from '../episodes/wording/episode-words.js';
import { fold, mentions } from '../world/mentions.js';

/** Of a long word, the ending may differ: "canceled" passes for "cancelled", and "partially" for "partly". */
const [SHORTEST_STEM, LONGEST_STEM] = [4, 6];

const figuresIn = (folded: string): number[] =>
  (folded.replace(/(?<=\d),(?=\d{3})/g, '').match(/(?<![\d.]|[a-z]-?)\d+(?:\.\d+)?/g) ?? []).map(Number);

/** In figures in any order, or with the month's name. A year may be left out, and may not be another. */
function tellsDate(folded: string, date: string, { catalog }: EpisodeWords): boolean {
  const [year, month, day] = date.split('-').map(Number);
  const name = fold(new Date(date).toLocaleString(catalog.language, { month: 'long', timeZone: 'UTC' }));
  const [m, d] = [`(?:0?${month}${/^\d/.test(name) ? '' : `|${name.slice(0, 3)}\\p{L}*`})`, `0?${day}(?:st|nd|rd|th)?`];
  const gap = '(?:[-/.,年月 ]+(?:of |the )?)';
  const dated = new RegExp(
    `(?<!\\d)(?:(\\d{4})${gap})?(?:${m}${gap}${d}|${d}${gap}${m})(?!\\d)(?:${gap}(\\d{4}))?`,
    'gu',
  );
  return [...folded.matchAll(dated)].some(([, before, after]) => Number(before ?? after ?? year) === year);
}

function patternOf(phrase: string): string {
  const stem = (word: string): string =>
    /^[a-z]{6,}$/.test(word)
      ? `${word.slice(0, Math.max(SHORTEST_STEM, Math.min(LONGEST_STEM, word.length - 2)))}[a-z]*`
      : literalPattern(word);
  const [opens, closes] = [
    /^[a-z\d]/.test(phrase) ? '(?<![a-z\\d])' : '',
    /[a-z\d]$/.test(phrase) ? '(?![a-z\\d])' : '',
  ];
  return opens + phrase.split(/[ _]/).map(stem).join('[ _-]') + closes;
}

/** For each place where the phrase stands, whether it is denied there. */
function denials(folded: string, phrase: string, { talk }: EpisodeWords): boolean[] {
  return [...folded.matchAll(new RegExp(patternOf(phrase), 'gu'))].map(({ index }) => {
    const before = folded.slice(Math.max(0, index - 30), index).replace(/(?: (?:yet|been|be))* ?$/, '');
    return talk.denials.some((denial) => before.endsWith(denial));
  });
}

/** What a field of that name is drawn from, or set to. */
function valuesOf(name: string, { catalog: { entities, actions } }: EpisodeWords): unknown[] {
  const drawn = [...entities.values()].flatMap(
    ({ fields }) => fields.find((field) => field.name === name)?.values ?? [],
  );
  const effects = [...actions.values()].flatMap((action) => action.effects.filter(({ path }) => path.at(-1) === name));
  return [...drawn, ...effects.flatMap(({ to }) => to?.constants ?? [])];
}

/** Whether a text gives that value of the field `name`, in any usual spelling. */
export function tells(text: string, name: string, value: unknown, words: EpisodeWords): boolean {
  const folded = fold(text.replaceAll('*', ''));
  if (typeof value === 'number')
    return figuresIn(folded).includes(Math.abs(value)) || mentions(folded, words.talk.numbers[value - 1] ?? '');
  if (isIsoDate(value)) return tellsDate(folded, value, words);
  const spellings = (one: unknown): string[] => [fold(sayValue(words, name, one)), fold(`${one}`)].filter(Boolean);
  const own = spellings(value);
  // "Partly refunded" does not tell "refunded".
  const longer = valuesOf(name, words)
    .flatMap(spellings)
    .filter((other) => !own.includes(other) && own.some((one) => other.includes(one)));
  const rest = longer.reduce((left, other) => left.replace(new RegExp(patternOf(other), 'gu'), '|'), folded);
  return own.some(
    (one) =>
      denials(rest, one, words).includes(false) ||
      (/^un\w{4}/.test(one) && denials(rest, one.slice(2), words).includes(true)),
  );
}
