import { isIsoDate } from '../../lib/dates.js';
import { leavesOf } from '../../lib/leaves.js';
import { valueAt } from '../episodes/dialogue/speech.js';
import { type EpisodeWords, sayValue } from '../episodes/wording/episode-words.js';
import { fold, mentions } from '../world/mentions.js';
import type { View } from '../world/scope.js';
import type { ScriptedGoal } from './script.js';

/** A longer text can be passed on in other words. */
const LONGEST_VALUE = 40;
/** So that "canceled" passes for "cancelled". */
const STEM = 6;

/** The values of which an answer must give one. None for a goal that is no question, or whose answer is a yes, a no or "none". */
export function valuesToTell(
  { action, rule: id, expected_behavior, arguments: args }: ScriptedGoal,
  view: View,
): [name: string, value: unknown][] {
  if (action.tool || expected_behavior !== 'answer') return [];
  const [first, ...others] = action.rules.find((rule) => rule.id === id)?.responses ?? [];
  const places = view.catalog.questions.has(action.task)
    ? [`${action.entity!.name}.${args.field}`]
    : [...(first?.always ?? [])].filter((place) => others.every(({ always }) => always.has(place)));
  const scope = view.scope(action, args);
  const values = places.flatMap((place) => {
    const [root, ...path] = place.split('.') as [string, ...string[]];
    const isLookedUp = action.lets.has(root) || (path.length > 0 && root !== 'context');
    return leavesOf(isLookedUp ? valueAt(scope[root], path) : null).map((value): [string, unknown] => [
      path.at(-1) ?? root,
      value,
    ]);
  });
  const isAsked = (value: unknown): boolean => Object.values(args).includes(value);
  return values.filter(
    ([, value]) => value && typeof value !== 'boolean' && `${value}`.length <= LONGEST_VALUE && !isAsked(value),
  );
}

/** Whether a text gives that value, in any usual spelling. */
export function tells(text: string, name: string, value: unknown, words: EpisodeWords): boolean {
  const folded = fold(text.replaceAll('*', ''));
  if (typeof value === 'number') {
    const figures = folded.replace(/(?<=\d),(?=\d{3})/g, '').match(/(?<![\d.]|[a-z]-?)\d+(?:\.\d+)?/g) ?? [];
    return (
      figures.some((figure) => Number(figure) === Math.abs(value)) ||
      mentions(folded, words.talk.numbers[value - 1] ?? '')
    );
  }
  const said = fold(sayValue(words, name, value));
  if (isIsoDate(value)) {
    const parts = said
      .replace(/\d{4}年?/, '')
      .trim()
      .split(' ');
    const hasPart = (part: string): boolean =>
      /^\d+$/.test(part)
        ? new RegExp(`(?<!\\d)0?${part}(?!\\d)`).test(folded)
        : folded.replaceAll(' ', '').includes(/^[a-z]/.test(part) ? part.slice(0, 3) : part);
    return folded.includes(value) || parts.every(hasPart);
  }
  return [said, fold(`${value}`), fold(`${value}`).replaceAll('_', ' ')].some(
    (one) =>
      mentions(folded, one) ||
      (/^[a-z]+$/.test(one) && one.length > STEM && new RegExp(`\\b${one.slice(0, STEM)}`).test(folded)),
  );
}
