import { Random } from '../../lib/random.js';
import type { Action, Effect, Entity } from '../catalog/catalog.js';
import type { Data } from '../catalog/schema/values.js';
import type { Scope } from './scope.js';
import { idOf, recordOf, rowsOf, type State, withField, withRecord } from './state.js';
import { drawPattern } from './values.js';

export interface Change {
  state: State;
  /** The records that were changed, made or removed. */
  touched: { entity: Entity; id: string }[];
  created: { entity: Entity; record: Data } | undefined;
}

/** An effect that the tables leave no room for. */
export class NoSuchTarget extends Error {}

/** It does not depend on the call, so an agent that words its arguments otherwise gets the same one. */
function newId(state: State, entity: Entity): string {
  const rows = rowsOf(state, entity);
  const last = rows.length > 0 ? idOf(entity, rows.at(-1)!) : '';
  const pattern =
    entity.fields[0]!.pattern ?? last.replace(/\d/g, '#').replace(/^[A-Z#]+$/, (all) => all.replace(/[A-Z]/g, '?'));
  const random = new Random('id', state.caller, last, rows.length);
  for (let tries = 0; ; tries++) {
    const id = drawPattern(pattern + '#'.repeat(Math.floor(tries / 20)), random);
    if (!recordOf(state, entity, id)) return id;
  }
}

function replaced(value: unknown, path: readonly unknown[], next: (present: unknown) => unknown): unknown {
  if (path.length === 0) return next(value ?? null);
  const [step, ...rest] = path;
  if (Array.isArray(value) && (step as number) in value)
    return value.with(step as number, replaced(value[step as number], rest, next));
  if (typeof value !== 'object' || value === null || Array.isArray(value) || step === '__proto__')
    throw new NoSuchTarget(`there is nothing to hold ${JSON.stringify(step)}`);
  const present = Object.hasOwn(value, `${step}`) ? (value as Data)[`${step}`] : undefined;
  return withField(value as Data, `${step}`, replaced(present, rest, next));
}

function newRecord({ entity, with: given }: Effect, state: State, scope: Scope): Data {
  const record: Data = { [entity.key]: given.get(entity.key)?.run(scope) ?? newId(state, entity) };
  if (recordOf(state, entity, record[entity.key])) throw new NoSuchTarget(`that ${entity.name} exists already`);
  if (state.context.tenant !== undefined) record.tenant = state.context.tenant;
  for (const { name, optional } of entity.fields.slice(1)) if (!optional) record[name] = null;
  Object.assign(record, entity.hidden);
  for (const [name, value] of given) record[name] = value.run(scope);
  return record;
}

/** Applies an action's effects in order. Their expressions all read `scope`, which has the tables before the call. */
export function applyEffects({ effects }: Action, before: State, scope: Scope): Change {
  const change: Change = { state: before, touched: [], created: undefined };
  const apply = (effect: Effect): void => {
    const { kind, entity, path, to } = effect;
    let [id, record]: [string, Data | undefined] = ['', undefined];
    if (kind === 'add') {
      record = scope.created = newRecord(effect, change.state, scope);
      id = idOf(entity, record);
      change.created = { entity, record };
    } else {
      id = String(effect.id!.run(scope));
      const present = recordOf(change.state, entity, id);
      if (!present) throw new NoSuchTarget(`there is no ${entity.name} ${id}`);
      const steps = path.map((step) => (typeof step === 'string' ? step : step.run(scope)));
      if (to) record = replaced(present, steps, (it) => to.run(Object.assign(scope, { it }))) as Data;
    }
    change.state = withRecord(change.state, entity, id, record);
    if (!change.touched.some((one) => one.entity === entity && one.id === id)) change.touched.push({ entity, id });
  };
  for (const effect of effects) {
    for (const each of effect.for?.run(scope) ?? [undefined]) {
      if (effect.for) scope.each = each;
      if (!effect.if || effect.if.run(scope)) apply(effect);
    }
  }
  return change;
}
