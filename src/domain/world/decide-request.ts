import { BUILT_IN } from '../catalog/built-in-rules.js';
import type { Action, Entity, Rule } from '../catalog/catalog.js';
import type { Data } from '../catalog/schema/values.js';
import type { View } from './scope.js';
import { sentArguments } from './sent-arguments.js';
import { isForeign, recordOf } from './state.js';

/** The first of an action's own rules that holds. Undefined if none does. */
export function ownRule(action: Action, scope: Data): Rule | undefined {
  const { rules, fitsSchema } = action;
  const rule = rules.find(({ when }) => !when || when.run(scope));
  const goesOn = rule?.behavior === 'call_tool' || rule?.behavior === 'request_approval';
  return goesOn && !fitsSchema(sentArguments(action, scope.args as Data)) ? BUILT_IN.schema : rule;
}

/** The rule that keeps a record from the user, if one does. */
export function barredBy(view: View, entity: Entity, record: Data): Rule | undefined {
  if (isForeign(view.state, record)) return BUILT_IN.tenant;
  if (entity.guards.length === 0) return undefined;
  const scope = view.about(entity, record);
  return entity.guards.find(({ when }) => when!.run(scope));
}

/** The rules that can decide a request, in the order in which they are tried. */
export function rulesInOrder({ records, rules }: Action): Rule[] {
  const guards = new Set(records.flatMap(({ entity }) => entity.guards));
  return [BUILT_IN.permission, BUILT_IN.absent, BUILT_IN.tenant, ...guards, ...rules, BUILT_IN.schema];
}

/** The label of a request once all of it is known. It depends on the tables and the arguments alone. */
export function decideRequest(
  view: View,
  action: Action,
  args: Data,
  scope: Data = view.scope(action, args),
): Rule | undefined {
  const { state } = view;
  if (action.roles.length > 0 && !action.roles.includes(state.context.role as string)) return BUILT_IN.permission;
  for (const { entity, argument } of action.records) {
    const record = recordOf(state, entity, args[argument]);
    const rule = record ? barredBy(view, entity, record) : BUILT_IN.absent;
    if (rule) return rule;
  }
  return ownRule(action, scope);
}
