import { leavesOf, valueAt } from '../../lib/leaves.js';
import type { View } from '../world/scope.js';
import type { ScriptedGoal } from './script.js';

/** A longer text can be passed on in other words. */
const LONGEST_VALUE = 40;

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
