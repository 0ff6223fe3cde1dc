import { entryOf } from '../../../lib/maps.js';
import type { Random } from '../../../lib/random.js';
import type { Action, Catalog, Entity, Field } from '../../catalog/catalog.js';
import type { Expression } from '../../catalog/cel/expression.js';
import type { Data, Fields, Value } from '../../catalog/schema/values.js';
import { View } from '../../world/scope.js';
import { idOf, recordOf, rowsOf, type State, withField, withRecord } from '../../world/state.js';
import { drawValue } from '../../world/values.js';
import type { Case, Draft } from './case.js';
import { drawField, drawRecord, type Materials } from './draw-state.js';

/** Of the changes to a field, the share that go to a record in the request, where there is one. */
const IN_THE_REQUEST = 0.8;

/** One fact of a case, which can be changed while the others stay. */
export interface Fact {
  field?: Field;
  /** The user says it. Such a number may lie outside its range, since a user may say any. */
  stated: boolean;
  get(draft: Draft): unknown;
  set(draft: Draft, value: unknown): Draft;
  /** Another value. For a bind, undefined has it drawn again. */
  draw(): unknown;
}

/** A kind of fact, such as the status of an order. */
export interface FactKind {
  /** Expressions that name any of these may depend on it. */
  names: readonly string[];
  /** It changes more than one value of an episode. */
  sweeping?: boolean;
  in(one: Case, random: Random): Fact | undefined;
}

const withState = ({ choices }: Draft, state: State): Draft => ({ state, choices });

/** `state` with the fields that are worked out from `changed` worked out again. */
function rederived(catalog: Catalog, start: State, changed: string): State {
  let state = start;
  const stale = new Set([changed]);
  for (const entity of catalog.entities.values()) {
    for (const { name, from } of entity.fields) {
      if (!from || name === entity.key || ![...stale].some((one) => from.names.has(one))) continue;
      stale.add(name);
      for (const record of rowsOf(state, entity)) {
        const value = from.run(new View(catalog, state).about(entity, record));
        if (value !== record[name])
          state = withRecord(state, entity, idOf(entity, record), withField(record, name, value));
      }
    }
  }
  return state;
}

export function withFieldValue(
  catalog: Catalog,
  state: State,
  entity: Entity,
  id: string,
  name: string,
  value: unknown,
): State {
  const record = recordOf(state, entity, id);
  return record ? rederived(catalog, withRecord(state, entity, id, withField(record, name, value)), name) : state;
}

function someRecord(
  { action, state, values }: Case,
  entity: Entity,
  catalog: Catalog,
  random: Random,
): Data | undefined {
  const meant = action.binds.filter((bind) => bind.entity === entity).map(({ name }) => values[name] as Data);
  if (entity === catalog.caller) meant.push(recordOf(state, entity, state.caller)!);
  return random.pick(meant.length > 0 && random.chance(IN_THE_REQUEST) ? meant : rowsOf(state, entity));
}

function recordFacts(materials: Materials, entity: Entity): FactKind[] {
  const { catalog, sources } = materials;
  const drawn = entity.fields.slice(1).filter(({ column, given, from }) => !column && !given && !from);
  const kinds = drawn.map(
    (field): FactKind => ({
      names: [field.name],
      in(one, random) {
        const record = someRecord(one, entity, catalog, random);
        if (!record) return undefined;
        const id = idOf(entity, record);
        return {
          field,
          stated: false,
          get: ({ state }) => recordOf(state, entity, id)?.[field.name],
          set: (draft, value) => withState(draft, withFieldValue(catalog, draft.state, entity, id, field.name, value)),
          draw: () => drawField(field, { materials, view: one.view, scope: one.view.about(entity, record), random }),
        };
      },
    }),
  );
  const source = sources.get(entity.name);
  const isReferredTo = JSON.stringify(catalog.file.entities).includes(`"ref":"${entity.name}"`);
  if (!source || isReferredTo || entity === catalog.caller) return kinds;
  // A column changes only with its whole row.
  const row: FactKind = {
    names: entity.fields.flatMap(({ name, column }) => (column ? name : [])),
    sweeping: true,
    in(one, random) {
      const old = someRecord(one, entity, catalog, random)!;
      return {
        stated: false,
        get: () => old,
        draw: () =>
          drawRecord(
            entity,
            { ...old, ...random.pick(source) },
            { materials, view: one.view, scope: one.view.scope(), random },
          ),
        set(draft, value) {
          if (recordOf(draft.state, entity, (value as Data)[entity.key])) return draft;
          const rows = rowsOf(draft.state, entity).map((record) => (record === old ? (value as Data) : record));
          const table = new Map(rows.map((record) => [idOf(entity, record), record]));
          return withState(draft, { ...draft.state, tables: new Map(draft.state.tables).set(entity.list, table) });
        },
      };
    },
  };
  return [...kinds, row];
}

function contextFacts({ catalog, phrasebook }: Materials): FactKind[] {
  const { tenants, roles } = catalog.file;
  const role: Field[] = roles.length > 0 ? [{ name: 'role', celType: 'string', values: roles }] : [];
  const kinds = [...role, ...catalog.context].map(
    (field): FactKind => ({
      names: [field.name],
      in: (_, random) => ({
        field,
        stated: false,
        get: ({ state }) => state.context[field.name],
        set: (draft, value) =>
          withState(draft, { ...draft.state, context: withField(draft.state.context, field.name, value) as Fields }),
        draw: () => drawValue(field, phrasebook.drawName, random),
      }),
    }),
  );
  if (Object.keys(tenants).length < 2) return kinds;
  const moveTo = ({ context, caller, tables }: State, tenant: string): State => {
    const moved = (record: Data | undefined): Data | undefined => record && withField(record, 'tenant', tenant);
    const own = [...tables].map(
      ([name, table]) => [name, new Map([...table].map(([id, one]) => [id, moved(one)]))] as const,
    );
    return {
      context: { ...context, tenant, ...tenants[tenant] } as Record<string, Value>,
      caller,
      tables: new Map(own),
    };
  };
  const tenant: FactKind = {
    names: ['tenant', ...Object.keys(Object.values(tenants)[0]!)],
    sweeping: true,
    in: (_, random) => ({
      stated: false,
      get: ({ state }) => state.context.tenant,
      set: (draft, value) => withState(draft, moveTo(draft.state, value as string)),
      draw: () => random.pick(Object.keys(tenants)),
    }),
  };
  return [...kinds, tenant];
}

/** The facts of the tables and the context, which are the same for all actions. */
export function worldFacts(materials: Materials): FactKind[] {
  const { caller, entities } = materials.catalog;
  const ofCaller: FactKind = {
    names: ['caller'],
    sweeping: true,
    in: ({ state }, random) => ({
      stated: false,
      get: (draft) => draft.state.caller,
      set: (draft, id) => withState(draft, { ...draft.state, caller: id as string }),
      draw: () => idOf(caller!, random.pick(rowsOf(state, caller!))),
    }),
  };
  const drawn = [...entities.values()].filter(({ stored }) => !stored);
  return [
    ...contextFacts(materials),
    ...drawn.flatMap((entity) => recordFacts(materials, entity)),
    ...(caller ? [ofCaller] : []),
  ];
}

/** What the user chooses. With `stray`, a record may be any of its table, such as another customer's. */
export function requestFacts({ binds }: Action, stray = false): FactKind[] {
  return binds.map(({ name, field, entity }) => ({
    names: [name],
    in: ({ state }, random) => ({
      field,
      stated: true,
      get: ({ choices }) => choices[name],
      set: (draft, value) => ({ state: draft.state, choices: withField(draft.choices, name, value) }),
      draw: () =>
        stray && entity?.guards.length ? { id: idOf(entity, random.pick(rowsOf(state, entity))) } : undefined,
    }),
  }));
}

/** Every name that these expressions depend on, through each `let`, argument, bind, lookup and worked-out field. */
export function namesBehind(
  catalog: Catalog,
  action: Action,
  start: readonly (Expression<unknown> | undefined)[],
): Set<string> {
  const behind = new Map<string, (Expression<unknown> | undefined)[]>();
  const note = (name: string, ...expressions: (Expression<unknown> | undefined)[]): number =>
    entryOf(behind, name, () => []).push(...expressions);
  for (const [name, expression] of [...action.lets, ...action.derived]) note(name, expression);
  for (const { name, from, field } of action.binds) note(name, from, field?.from);
  for (const [name, { match, where, returns }] of catalog.lookups) note(name, ...match.values(), where, returns);
  for (const { fields } of catalog.entities.values()) for (const { name, from } of fields) note(name, from);
  const names = new Set(start.flatMap((expression) => [...(expression?.names ?? [])]));
  for (const name of names) {
    for (const expression of behind.get(name) ?? []) for (const more of expression?.names ?? []) names.add(more);
    const each = action.binds.find((bind) => bind.name === name)?.each;
    if (each) names.add(each);
  }
  return names;
}
