import { nearest } from '../../../lib/input/nearest.js';
import type { FailureType } from '../../records/schemas.js';
import { BUILT_IN } from '../built-in-rules.js';
import type { Rule } from '../catalog.js';
import type { Expression } from '../cel/expression.js';
import type { ActionSpec } from '../schema/action.js';
import type { CompileAt, Setting } from './setting.js';

const BUILT_IN_BEHAVIORS = ['call_tool', 'answer', 'ask_clarification', 'request_approval', 'refuse'];
const IMPLIED_FAILURES: Record<string, FailureType> = {
  call_tool: 'none',
  answer: 'none',
  request_approval: 'needs_approval',
};

/** A question has no arguments, and no record but the one that it is about. */
const canGuard = (when: Expression | undefined, own: readonly string[]): boolean =>
  when !== undefined &&
  ![...when.reads].some((read) => read.startsWith('args.')) &&
  !own.some((name) => when.names.has(name));

/**
 * A lack of permission that no argument bears on is about the record, as with another customer's order. One that goes
 * by the role and nothing else of the user says who may act, and not who may know.
 */
function isGuard(failure: FailureType | undefined, when: Expression | undefined): boolean {
  const ofUser = [...(when?.reads ?? [])].filter((read) => read.startsWith('context.'));
  return failure === 'no_permission' && canGuard(when, []) && String(ofUser) !== 'context.role';
}

export interface RuleSetting {
  compile: CompileAt;
  /** The places that a response may use, and those of them that may have no value. */
  sayable: string[];
  optional: string[];
  /** The action's own variables, apart from its entity. */
  own: string[];
}

/** `setting` is at the action. */
export function compileRules(
  spec: ActionSpec,
  { compile, sayable, optional, own }: RuleSetting,
  setting: Setting,
): Rule[] {
  const { file, reach } = setting.shared;
  const ids = new Set<string>([...Object.values(BUILT_IN), ...(file.guards ?? [])].map(({ id }) => id));
  // It is the one rule of a request of its own, so no action's rule can be taken for it.
  ids.delete(BUILT_IN.scope.id);
  return spec.rules.map(({ id, when, behavior, reason, responses, ...rest }, index): Rule => {
    const path = ['rules', index];
    const failure = rest.failure ?? IMPLIED_FAILURES[behavior];
    if (!failure) setting.blame(path, 'needs a `failure`: invalid_argument, invalid_state or no_permission, say.');
    if (behavior === 'call_tool' && failure !== 'none') setting.blame(path, 'calls the tool, so it is no failure.');
    if (behavior === 'call_tool' && !spec.tool) setting.blame(path, 'calls the tool, and the action has no `tool`.');
    if (behavior === 'hand_over' && reach && !file.hand_over)
      setting.blame(path, 'hands over, so the catalog needs a `hand_over` with its tool.');
    const meant = nearest(behavior, file.hand_over ? [...BUILT_IN_BEHAVIORS, 'hand_over'] : BUILT_IN_BEHAVIORS);
    if (meant && meant !== behavior)
      setting.blame([...path, 'behavior'], `"${behavior}" is too like the built-in "${meant}". Did you mean that?`);
    if (ids.size === ids.add(id).size) setting.blame([...path, 'id'], `"${id}" is taken by another rule.`);
    const condition = when === undefined ? undefined : compile(when, [...path, 'when'], 'bool');
    if (rest.guard && (failure === 'none' || !spec.entity || !canGuard(condition, own)))
      setting.blame([...path, 'guard'], 'is for a rule that turns a request down by a `when` without `args`.');
    return {
      id,
      behavior,
      failure: failure!,
      when: condition,
      // Among related tables, `guards` say what is kept from the user.
      guard: rest.guard ?? (!reach && isGuard(failure, condition)),
      reason: setting.text(reason, [...path, 'reason']),
      responses: setting.wordings(responses, [...path, 'responses'], sayable, optional),
    };
  });
}
