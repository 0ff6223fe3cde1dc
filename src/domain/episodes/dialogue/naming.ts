import type { Catalog, Entity, Lookup } from '../../catalog/catalog.js';
import type { Data } from '../../catalog/schema/values.js';
import { barredBy } from '../../world/decide-request.js';
import type { View } from '../../world/scope.js';
import { idOf, isForeign, recordOf } from '../../world/state.js';
import { recordsIn } from '../cases/case.js';

/** An agent opens no more records than this to find one that is named loosely. */
const MOST_OPENED = 6;

/** How an agent gets from a name to the records that it may mean. */
export interface Route {
  name: string;
  /** The search. Without one it opens each of the `candidates`. */
  search: { lookup: Lookup; args: Data } | undefined;
  candidates: readonly Data[];
  /** Those of them that have the name. */
  matches: Data[];
}

/** The lookups that show an entity's records whole, those by id first. */
export function lookupsOf({ lookups }: Catalog, entity: Entity): Lookup[] {
  const own = [...lookups.values()].filter(
    (lookup) => lookup.entity === entity && !lookup.returns && lookup.required.every((name) => lookup.match.has(name)),
  );
  return own.sort((one, other) => Number(!one.idArgument) - Number(!other.idArgument));
}

export const canGetById = (catalog: Catalog, entity: Entity): boolean =>
  lookupsOf(catalog, entity).some(({ idArgument, required }) => required.length === 1 && idArgument === required[0]);

/** The arguments with which a lookup finds that record. */
export function argumentsFor(lookup: Lookup, record: Data, view: View): Data {
  const scope = view.about(lookup.entity!, record);
  return Object.fromEntries(lookup.required.map((name) => [name, lookup.match.get(name)?.run(scope)]));
}

export function namesOf(entity: Entity, record: Data, view: View): string[] {
  const names = [entity.names?.run(view.about(entity, record))].flat();
  return names.filter((name): name is string => typeof name === 'string' && name !== '');
}

/** Undefined if no agent could find the record by that name, or could tell of all that have it. */
export function routeTo(entity: Entity, record: Data, name: string, view: View): Route | undefined {
  const { catalog, state } = view;
  const caller = catalog.caller && recordOf(state, catalog.caller, state.caller);
  const known: unknown[] = [name, ...Object.values(state.context), ...Object.values(caller ?? {})];
  const searches = lookupsOf(catalog, entity)
    .filter(({ idArgument }) => !idArgument)
    .map((lookup) => ({ lookup, args: argumentsFor(lookup, record, view) }))
    .filter(({ args }) => Object.values(args).every((value) => known.includes(value)));
  const search = searches.find(({ args }) => Object.values(args).includes(name)) ?? searches[0];
  const { among } = entity;
  let candidates: readonly Data[] = [];
  if (search) candidates = view.lookUp(search.lookup, search.args).records;
  else if (among && !among.scansTable)
    candidates = recordsIn(Object.values(among.run(view.scope()) ?? []), entity, state);
  if (!candidates.includes(record) || (!search && candidates.length > MOST_OPENED)) return undefined;
  const matches = candidates.filter((one) => !isForeign(state, one) && namesOf(entity, one, view).includes(name));
  // To list the records of a name is to tell of them.
  const isGuarded = (one: Data): boolean =>
    barredBy(view, entity, one) !== undefined ||
    (matches.length > 1 &&
      (catalog.questions.get(`ask_about_${entity.name}`)?.guards ?? []).some(({ when }) =>
        when!.run(view.about(entity, one)),
      ));
  return matches.includes(record) && !matches.some(isGuarded) ? { name, search, candidates, matches } : undefined;
}

export const isCaller = (entity: Entity, record: Data, { catalog, state }: View): boolean =>
  entity === catalog.caller && idOf(entity, record) === state.caller;
