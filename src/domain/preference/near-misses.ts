import { leavesOf } from '../../lib/leaves.js';
import type { Random } from '../../lib/random.js';
import { literalPattern } from '../../lib/text/format.js';
import type { Data } from '../catalog/schema/values.js';
import { wrongArgument } from '../eval/same-call.js';
import { sentArguments } from '../world/sent-arguments.js';
import { rowsOf } from '../world/state.js';
import type { Decided } from './decisions.js';

/**
 * The request's arguments with one of them off, for each that can be: another record or number that the agent has `seen`,
 * a list that lacks an item, or what `other`, a call of the same kind, has there.
 */
export function nearMisses(
  { script, goal: { action }, known }: Decided,
  seen: string,
  other: Data,
  random: Random,
): Data[] {
  const numbers = seen.match(/(?<=": ?)\d+(?:\.\d+)?(?=[,}])/g)?.map(Number) ?? [];
  const othersFor = (name: string, value: unknown): unknown[] => {
    const entity = action.records.find(({ argument }) => argument === name)?.entity;
    if (entity && !entity.stored)
      return rowsOf(script.state, entity)
        .map((record) => record[entity.key])
        .filter((id) => seen.includes(`${id}`));
    if (Array.isArray(value)) return value.length > 1 ? [value.slice(1)] : [];
    if (typeof value === 'number')
      return numbers.filter((one) => one > 0 && (Number.isInteger(one) || !Number.isInteger(value)));
    // Ids of one kind look alike.
    const shape = /\d{4}/.test(`${value}`) && literalPattern(`${value}`).replace(/\d/g, '\\d');
    return (shape && seen.match(new RegExp(`(?<=")${shape}(?=")`, 'g'))) || [];
  };
  return Object.entries(sentArguments(action, known)).flatMap(([name, value]) => {
    const differing = (values: unknown[]): unknown[] =>
      values.filter((one) => String(leavesOf(one)) !== String(leavesOf(value)));
    const wrong = random.pick(differing(othersFor(name, value))) ?? differing([other[name] ?? value])[0];
    const miss = { ...known, [name]: wrong };
    return wrong !== undefined && wrongArgument(action, known, sentArguments(action, miss)) ? [miss] : [];
  });
}
