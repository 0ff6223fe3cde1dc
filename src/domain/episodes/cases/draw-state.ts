import { addDays } from '../../../lib/dates.js';
import { InputError } from '../../../lib/errors.js';
import { Random } from '../../../lib/random.js';
import type { Entity, Field } from '../../catalog/catalog.js';
import type { Data, Fields } from '../../catalog/schema/values.js';
import type { Sources } from '../../catalog/sources/read-sources.js';
import type { Words } from '../../wording/phrasebook.js';
import { type Scope, View } from '../../world/scope.js';
import { idOf, rowsOf, type State } from '../../world/state.js';
import { drawValue } from '../../world/values.js';

const TRIES = 50;

/** What states are drawn from. */
export interface Materials extends Words, Pick<Sources, 'sources'> {}

/** Where a value is drawn: the tables so far, and the variables of its `from` and `where`. */
export interface Drawing {
  materials: Materials;
  view: View;
  scope: Scope;
  random: Random;
}

function drawOne(field: Field, drawing: Drawing): unknown {
  const { materials, view, scope, random } = drawing;
  const { catalog, phrasebook } = materials;
  const { from, date, rows, fields, ref, where } = field;
  if (from) return from.run(scope);
  if (date) return addDays(catalog.now, random.int(...date));
  if (rows) return random.pick(rows);
  if (!ref && !fields) return drawValue(field, phrasebook.drawName, random);
  const outer = scope.it;
  const as = (it: unknown): Scope => {
    scope.it = it;
    return scope;
  };
  let value: unknown;
  if (fields) {
    const parts: Data = {};
    as(parts);
    for (const part of fields) parts[part.name] = drawField(part, drawing);
    value = parts;
  } else {
    const entity = catalog.entities.get(ref!)!;
    const all = rowsOf(view.state, entity);
    value = random.pick(where ? all.filter((it) => where.run(as(it))) : all)?.[entity.key] ?? null;
  }
  as(outer);
  return value;
}

export function drawField(field: Field, drawing: Drawing): unknown {
  if (!field.list) return drawOne(field, drawing);
  const count = drawing.random.int(...field.list);
  const values = new Map<unknown, unknown>();
  for (let tries = 0; values.size < count && tries < 4 * count; tries++) {
    const value = drawOne(field, drawing);
    if (value !== null) values.set(typeof value === 'object' ? JSON.stringify(value) : value, value);
  }
  return [...values.values()];
}

/** Takes the first of all values, and the least of all numbers. */
export const FIRSTS = Object.assign(new Random(), { next: (): number => 0 });

/** `given` has its row of the source or of `rows`. With `plain`, only what tells records apart is left to chance. */
export function drawRecord(entity: Entity, given: Data | undefined, drawing: Drawing, plain = false): Data {
  const { tenant } = drawing.view.state.context;
  const record: Data = { [entity.key]: '' };
  if (tenant !== undefined) record.tenant = tenant;
  drawing.scope[entity.name] = record;
  const firsts = plain ? { ...drawing, random: FIRSTS } : drawing;
  const [id, ...rest] = entity.fields as [Field, ...Field[]];
  // An id may be made from the other fields.
  for (const field of id.from ? [...rest, id] : entity.fields) {
    const isOwn = field === id || field.pattern || field.names;
    record[field.name] =
      field.column || field.given ? (given![field.name] ?? null) : drawField(field, isOwn ? drawing : firsts);
  }
  return Object.assign(record, entity.hidden);
}

function drawContext({ catalog, phrasebook }: Materials, random: Random): Fields {
  const { tenants, roles } = catalog.file;
  const tenant = random.pick(Object.keys(tenants));
  const context: Fields = tenant === undefined ? {} : { tenant, ...tenants[tenant] };
  if (roles.length > 0) context.role = random.pick(roles);
  for (const field of catalog.context) context[field.name] = drawValue(field, phrasebook.drawName, random);
  return context;
}

/** A world to start from. With `plain`, each fact has its first value, and the caller is the first record. */
export function drawState(materials: Materials, random: Random, plain = false): State {
  const { catalog, sources } = materials;
  const choices = plain ? FIRSTS : random;
  const tables = new Map<string, Map<string, Data>>();
  const state: State = { context: drawContext(materials, choices), caller: '', tables };
  const view = new View(catalog, state);
  const drawing: Drawing = { materials, view, scope: view.scope(), random };
  for (const entity of catalog.entities.values()) {
    if (entity.stored) continue;
    const rows = entity.rows && (plain ? entity.rows : random.shuffled(entity.rows));
    const source = sources.get(entity.name);
    const count = Math.min(
      plain ? Math.max(1, entity.count[1]) : random.int(...entity.count),
      rows?.length ?? Infinity,
    );
    const table = new Map<string, Data>();
    const readsOwnTable = entity.fields.some(({ ref, from }) => ref === entity.name || from?.names.has(entity.list));
    for (let tries = 0; table.size < count && tries < TRIES + count; tries++) {
      // A copy, since the rows of a table are listed only once.
      if (readsOwnTable) tables.set(entity.list, new Map(table));
      const row = source && (plain ? source[table.size % source.length] : random.pick(source));
      const record = drawRecord(entity, row ? { ...rows?.[table.size], ...row } : rows?.[table.size], drawing, plain);
      if (!table.has(idOf(entity, record))) table.set(idOf(entity, record), record);
    }
    tables.set(entity.list, table);
  }
  if (catalog.caller) {
    const caller = choices.pick(rowsOf(state, catalog.caller));
    if (!caller) throw new InputError(catalog.at(['caller'], 'must have at least one record. Raise its `count`.'));
    state.caller = idOf(catalog.caller, caller);
  }
  return state;
}
