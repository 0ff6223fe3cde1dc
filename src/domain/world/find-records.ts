import { entryOf } from '../../lib/maps.js';
import type { Entity, Lookup } from '../catalog/catalog.js';
import type { Expression } from '../catalog/cel/expression.js';
import type { Data } from '../catalog/schema/values.js';
import { recordOf, rowsOf, type State } from './state.js';

/** Case and outer spaces make no difference to a search. */
const searchKey = (value: unknown): string =>
  typeof value === 'object' ? JSON.stringify(value) : String(value).trim().toLowerCase();

/** By what is matched, the records of a database under each of its values. */
const indexes = new WeakMap<Expression<unknown>, Map<string, Data[]>>();

/** The records that a lookup finds, of which the first alone unless it is `many`. `scope` has its arguments. */
export function findRecords(lookup: Lookup, entity: Entity, state: State, scope: Data & { args: Data }): Data[] {
  const { args } = scope;
  const { idArgument, where, many } = lookup;
  const valueIn = (record: Data, expression: Expression<unknown>): unknown => {
    scope[entity.name] = record;
    return expression.run(scope);
  };
  const wanted: { expression: Expression<unknown>; key: string }[] = [];
  for (const [name, expression] of lookup.match)
    if (args[name] !== undefined && name !== idArgument) wanted.push({ expression, key: searchKey(args[name]) });
  const candidates = (): readonly (Data | undefined)[] => {
    if (idArgument && args[idArgument] !== undefined) return [recordOf(state, entity, args[idArgument])];
    const [first] = wanted;
    if (!first || !entity.stored || state.tables.has(entity.list)) return rowsOf(state, entity);
    const index = entryOf(indexes, first.expression, () => {
      const byKey = new Map<string, Data[]>();
      for (const record of entity.stored!.values())
        entryOf(byKey, searchKey(valueIn(record, first.expression)), () => []).push(record);
      return byKey;
    });
    return index.get(first.key) ?? [];
  };
  const fits = (record: Data | undefined): record is Data =>
    record !== undefined &&
    wanted.every(({ expression, key }) => searchKey(valueIn(record, expression)) === key) &&
    (!where || valueIn(record, where) === true);
  return many ? candidates().filter(fits) : [candidates().find(fits)].filter((record) => record !== undefined);
}
