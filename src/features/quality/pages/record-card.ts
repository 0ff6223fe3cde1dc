import { html } from 'hono/html';
import type { Origins, RecordView } from '../../../domain/kinds/record-kind.js';
import type { Row } from '../../../domain/records/row.js';
import { numberOf } from '../../../lib/maps.js';
import { clipped } from '../../../lib/text/format.js';
import { hideSensitive } from '../../../lib/text/hide-sensitive.js';
import type { Markup } from './page.js';

const LONGEST_TEXT = 20_000;

const HUES = [48, 205, 135, 330, 265, 20, 175, 85];

const shown = (text: string): string => clipped(hideSensitive(text), LONGEST_TEXT);
const mark = (task: number, text: string): Markup =>
  html`<mark data-task="${task + 1}" style="--hue:${HUES[task % HUES.length]}">${text}</mark>`;

/** The text with each task's evidence in that task's colour. Where two overlap, the earlier keeps the shared part. */
function highlighted(text: string, evidence: readonly string[]): (Markup | string)[] {
  const spans = evidence
    .map((words, task) => ({ task, start: words ? text.indexOf(words) : -1, length: words.length }))
    .filter(({ start }) => start >= 0)
    .sort((one, other) => one.start - other.start);
  const parts: (Markup | string)[] = [];
  let reached = 0;
  for (const { task, start, length } of spans) {
    // One that lies within another still gets its number.
    if (start + length <= reached) {
      parts.push(mark(task, ''));
      continue;
    }
    parts.push(text.slice(reached, start), mark(task, text.slice(Math.max(start, reached), start + length)));
    reached = start + length;
  }
  return [...parts, text.slice(reached)];
}

/** The entries from the first of `wrong` up to the second are marked. */
export function conversationList(
  conversation: NonNullable<RecordView['conversation']>,
  language: string,
  wrong: [number, number] = [0, 0],
): Markup {
  const turns = conversation.map(({ speaker, text, data }, index) => {
    const kind = data ? 'data' : speaker.replace(/\d+$/, '');
    const isWrong = index >= wrong[0] && index < wrong[1];
    return html`<li class="${kind}${isWrong ? ' wrong' : ''}"><b>${speaker.replace(/\d+$/, '')}${isWrong && html`<em>first wrong step</em>`}</b><span dir="auto">${shown(text)}</span></li>`;
  });
  return html`<ol class="turns" lang="${language}">${turns}</ol>`;
}

function recordTable({ name, rows, meant }: NonNullable<RecordView['tables']>[number]): Markup {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value: unknown): string =>
    shown(typeof value === 'object' ? JSON.stringify(value, null, 1) : `${value ?? ''}`);
  if (rows.length === 1)
    return html`<p class="soft">${shown(name)}</p><ul class="fields${meant.length > 0 ? ' meant' : ''}">${columns.map((column) => html`<li><span class="soft">${shown(column)}</span> ${cell(Reflect.get(rows[0]!, column))}</li>`)}</ul>`;
  const lines = rows.map((row, index) => {
    const isMeant = meant.includes(index);
    return html`<tr class="${isMeant ? 'meant' : ''}">${columns.map((column, place) => html`<td>${isMeant && place === 0 ? '▶\u00a0' : ''}${cell(Reflect.get(row, column))}</td>`)}</tr>`;
  });
  return html`<div class="scroll"><table><caption>${shown(name)}${meant.length > 0 && ' (▶ is in question)'}</caption><tr>${columns.map((column) => html`<th>${shown(column)}</th>`)}</tr>${lines}</table></div>`;
}

/** The cards of these rows, each with the number of its policy, and each different policy once. */
export function recordCards(rows: readonly Row[], origins: Origins): { cards: Markup[]; policies: Markup[] } {
  const numbers = new Map<string, number>();
  const cards = rows.map((row) => {
    const view = row.kind.view(row.record, origins);
    return recordCard(row, view, view.policy ? numberOf(numbers, view.policy) : -1);
  });
  const policies = [...numbers.keys()].map(
    (text) =>
      html`<details class="card policy"><summary>The policy that the agent is given</summary><p class="text" dir="auto">${hideSensitive(text)}</p></details>`,
  );
  return { cards, policies };
}

function recordCard(
  row: Row,
  { about, facts, files = [], tables = [], conversation }: RecordView,
  policy: number,
): Markup {
  const text = highlighted(
    shown(row.text),
    facts.map(({ evidence = '' }) => shown(evidence)),
  );
  return html`<article class="card record" data-label="${row.label}" data-policy="${policy}">
<header>
<span class="badge">${row.label}</span>
<span class="soft">${shown(about.filter(Boolean).join(' · '))}</span>
<span class="soft">${row.id} · line ${row.line}</span>
</header>
${conversation ? conversationList(conversation, row.language) : html`<p class="text" dir="auto" lang="${row.language}">${text}</p>`}
${files.map(({ path, content }) => html`<figure><figcaption>${shown(path)}</figcaption><pre dir="auto">${shown(content)}</pre></figure>`)}
${tables.map(recordTable)}
<dl>${facts.map(({ term, detail, evidence, decides, warns }, index) => html`<dt class="${warns ? 'warns' : ''}">${evidence ? mark(index, shown(term)) : shown(term)}</dt><dd dir="auto" class="${warns ? 'warns' : decides ? 'strong' : ''}">${shown(detail)}</dd>`)}</dl>
</article>`;
}
