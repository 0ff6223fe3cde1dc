import { entryOf } from '../../lib/maps.js';
import type { Entity } from '../catalog/catalog.js';
import type { Data, Fields } from '../catalog/schema/values.js';

/** By id. Undefined stands for a record that was deleted. */
type Table = ReadonlyMap<string, Data | undefined>;

/** A world at one moment. Neither it nor a record in it is ever changed, so states share all that they can. */
export interface State {
  context: Fields;
  /** The id of the caller, or empty. */
  caller: string;
  /** By table name, the records that are not the database's own. */
  tables: ReadonlyMap<string, Table>;
}

export function recordOf({ tables }: State, { list, stored }: Entity, id: unknown): Data | undefined {
  if (typeof id !== 'string' && typeof id !== 'number') return undefined;
  const own = tables.get(list);
  return own?.has(`${id}`) ? own.get(`${id}`) : stored?.get(`${id}`);
}

const listed = new WeakMap<Table, Data[]>();

export function rowsOf({ tables }: State, { list, stored }: Entity): readonly Data[] {
  const own = tables.get(list);
  const table = own ?? stored;
  if (!table) return [];
  return entryOf(listed, table, () => {
    const rows = own && stored ? new Map([...stored, ...own]) : table;
    return [...rows.values()].filter((row) => row !== undefined);
  });
}

export const idOf = ({ key }: Entity, record: Data): string => String(record[key]);

/** `state` with that record under `id` or, if it is undefined, with none. */
export function withRecord(state: State, { list }: Entity, id: string, record: Data | undefined): State {
  const table = new Map(state.tables.get(list)).set(id, record);
  return { context: state.context, caller: state.caller, tables: new Map(state.tables).set(list, table) };
}

export function withField(record: Data, name: string, value: unknown): Data {
  // Not a spread: over objects of many shapes that is several times slower, and so is all that reads its result.
  const changed = Object.assign({}, record);
  changed[name] = value;
  return changed;
}

/** A record as the agent sees it. */
export function shown({ hidden }: Entity, record: Data): Data {
  let view = record;
  for (const name in hidden) view = withField(view, name, undefined);
  return view;
}

/** Whether a record is another tenant's. In a catalog with no tenants, none is. */
export const isForeign = ({ context }: State, record: Data): boolean =>
  context.tenant !== undefined && record.tenant !== undefined && record.tenant !== context.tenant;
