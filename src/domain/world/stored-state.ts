import type { Catalog } from '../catalog/catalog.js';
import type { Data } from '../catalog/schema/values.js';
import type { Episode } from '../records/episode.js';
import { idOf, type State } from './state.js';

/** For a state at the start, in which nothing has been deleted. */
export function storeState({ context, caller, tables }: State): Episode['state'] {
  const listed = [...tables].map(([name, table]) => [name, [...table.values()] as Data[]]);
  return { context: context as Episode['state']['context'], caller, tables: Object.fromEntries(listed) };
}

/** Tables that the catalog does not have are passed over. */
export function restoreState(catalog: Catalog, { context, caller, tables }: Episode['state']): State {
  const known = [...catalog.tables].flatMap(([name, entity]) =>
    Object.hasOwn(tables, name) ? [[name, new Map(tables[name]!.map((row) => [idOf(entity, row), row]))] as const] : [],
  );
  return { context, caller, tables: new Map(known) };
}
