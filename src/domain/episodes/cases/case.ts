import { InputError } from '../../../lib/errors.js';
import { isMap } from '../../../lib/input/validate.js';
import type { Random } from '../../../lib/random.js';
import type { Action, Bind, Entity, Rule } from '../../catalog/catalog.js';
import type { Data } from '../../catalog/schema/values.js';
import { sortedJson } from '../../records/schemas.js';
import { decideRequest } from '../../world/decide-request.js';
import { type Scope, View } from '../../world/scope.js';
import { idOf, isForeign, recordOf, rowsOf, type State, withField } from '../../world/state.js';
import { drawField, type Materials } from './draw-state.js';

const OPTIONAL_LEFT_OUT = 0.4;
/** How many of a `some` are meant, by chance. */
const HOW_MANY = [1, 1, 1, 1, 2, 2, 3];

/** One record, whatever its list holds. `as` is the id that the user gives for it by mistake. */
export interface Pinned {
  id: string;
  as?: string | number;
}

/**
 * By bind, what the user has chosen: a drawn value, or null if it is left out; for a pick, a number from 0 to 1 that
 * places it in its list, or a Pinned record. What is undefined is still to be drawn.
 */
export type Choices = Readonly<Data>;

export interface Draft {
  state: State;
  choices: Choices;
}

/** A request in a world, with its label. */
export interface Case extends Draft {
  action: Action;
  /** By bind, what the user means. */
  values: Data;
  args: Data;
  /** Undefined if no rule decides it. */
  rule: Rule | undefined;
  view: View;
  /** The variables of its rules. */
  scope: Scope;
}

/** What a `pick` or a `some` offers: a list, or the values of a map. */
export function listFrom(bind: Bind, action: Action, scope: Scope): readonly unknown[] {
  const list = bind.from!.run(scope);
  if (Array.isArray(list)) return list;
  if (isMap(list)) return Object.values(list);
  if (list === null) return [];
  throw new InputError(action.at(['bind', bind.name], `must pick from a list, and gives ${JSON.stringify(list)}.`));
}

/** The records of a list that holds them or their ids. */
export function recordsIn(list: readonly unknown[], entity: Entity, state: State): Data[] {
  return list
    .map((one) => recordOf(state, entity, isMap(one) ? one[entity.key] : one))
    .filter((record) => record !== undefined);
}

function pickRecord(bind: Bind, choice: number | Pinned, action: Action, state: State, scope: Scope): Data | undefined {
  const entity = bind.entity!;
  if (typeof choice === 'object') {
    const record = recordOf(state, entity, choice.id);
    return record && choice.as !== undefined ? withField(record, entity.key, choice.as) : record;
  }
  const all = bind.from ? recordsIn(listFrom(bind, action, scope), entity, state) : rowsOf(state, entity);
  const own = state.context.tenant === undefined ? all : all.filter((record) => !isForeign(state, record));
  return own[Math.floor(choice * own.length)];
}

function pickValues(bind: Bind, choice: number, action: Action, scope: Scope): unknown {
  // The digits of the choice that one pick leaves unused make the next.
  let rest = choice;
  const index = (count: number): number => {
    const place = Math.floor(rest * count);
    rest = rest * count - place;
    return place;
  };
  const pickOne = (): unknown => {
    const list = listFrom(bind, action, scope);
    return list[index(list.length)];
  };
  if (bind.each) {
    const picks = (scope[bind.each] as unknown[]).map((it) => {
      scope.it = it;
      return pickOne();
    });
    return picks.includes(undefined) ? undefined : picks;
  }
  if (!bind.some) return pickOne();
  const left = [...listFrom(bind, action, scope)];
  const count = Math.min(left.length, HOW_MANY[index(HOW_MANY.length)]!);
  return count === 0 ? undefined : Array.from({ length: count }, () => left.splice(index(left.length), 1)[0]);
}

/** Works out what the choices mean in that state, and draws those that are open. Undefined if a list is empty. */
export function caseOf(
  materials: Materials,
  action: Action,
  { state, choices: given }: Draft,
  random: Random,
): Case | undefined {
  const view = new View(materials.catalog, state);
  const [choices, values, args]: [Data, Data, Data] = [Object.assign({}, given), {}, {}];
  const scope = view.scope(undefined, args);
  for (const bind of action.binds) {
    const { name, field } = bind;
    let value: unknown;
    if (field) {
      if (choices[name] === undefined || field.from)
        choices[name] =
          bind.optional && random.chance(OPTIONAL_LEFT_OUT)
            ? null
            : drawField(field, { materials, view, scope, random });
      value = choices[name];
    } else {
      choices[name] ??= random.next();
      const choice = choices[name] as number;
      value = bind.entity ? pickRecord(bind, choice, action, state, scope) : pickValues(bind, choice, action, scope);
    }
    if (value === undefined || value === null) {
      if (bind.optional) continue;
      return undefined;
    }
    values[name] = value;
    (bind.isArgument ? args : scope)[name] = value;
  }
  for (const [name, from] of action.derived) args[name] = from.run(scope) ?? undefined;
  const ofRules = view.scope(action, args);
  return {
    action,
    state,
    choices,
    values,
    args,
    view,
    scope: ofRules,
    rule: decideRequest(view, action, args, ofRules),
  };
}

/** Its choices with each record fixed, so that a change in the tables picks no other. */
export function pinned({ action, choices, values }: Case): Choices {
  const fixed = Object.assign({}, choices) as Data;
  for (const { name, entity } of action.binds)
    if (entity && typeof fixed[name] === 'number') fixed[name] = { id: idOf(entity, values[name] as Data) };
  return fixed;
}

/** The binds in which two cases of an action would be put differently. */
export function differingBinds(one: Case, other: Case): Bind[] {
  return one.action.binds.filter(({ name, entity }) => {
    const [left, right] = [one, other].map(({ values }) => values[name]);
    return entity ? idOf(entity, left as Data) !== idOf(entity, right as Data) : sortedJson(left) !== sortedJson(right);
  });
}

/** What tells a picked value from the others. */
export function nameOfPick({ knownBy }: Bind, value: unknown, scope: Scope): unknown {
  return knownBy ? knownBy.run(Object.assign(scope, { it: value })) : value;
}

/** The variables of a case's binds, as `view` reads them. */
export function bindScope({ action, values, args }: Case, view: View): Scope {
  const scope = view.scope(undefined, args);
  for (const { name, isArgument } of action.binds) if (!isArgument) scope[name] = values[name];
  return scope;
}

/** Whether the user's words for each picked value fit no other in its list, and name none twice. */
export function isClear(one: Case): boolean {
  const scope = bindScope(one, one.view);
  return one.action.binds.every((bind) => {
    if (bind.field || bind.entity) return true;
    const picks = bind.some || bind.each ? (one.values[bind.name] as unknown[]) : [one.values[bind.name]];
    if (!bind.knownBy && picks.some(isMap))
      throw new InputError(
        one.action.at(['bind', bind.name], 'picks values that have fields, so it needs a `known_by`, such as it.name.'),
      );
    const named = (value: unknown): string => JSON.stringify(nameOfPick(bind, value, scope));
    if (bind.some && new Set(picks.map(named)).size < picks.length) return false;
    return picks.every((pick, index) => {
      if (bind.each) scope.it = (one.values[bind.each] as unknown[])[index];
      const list = listFrom(bind, one.action, scope);
      const name = named(pick);
      return list.every((other) => other === pick || named(other) !== name || sortedJson(other) === sortedJson(pick));
    });
  });
}
