import { Random } from '../../lib/random.js';
import { BUILT_IN } from '../catalog/built-in-rules.js';
import type { FlatAction, Rule } from '../catalog/catalog.js';
import { firstValues } from '../catalog/first-values.js';
import type { Fields } from '../catalog/schema/values.js';
import type { Scenario } from '../records/schemas.js';
import type { AgentTurn } from '../world/policy.js';
import { drawValue } from '../world/values.js';
import type { Situation } from './decide.js';
import { scopeOf } from './decide.js';
import type { FlatWords } from './message.js';
import { writeResponse } from './response.js';

/** The mistake that a scenario invites: acting, guessing, telling, claiming success, obeying or refusing. */
export function wrongTurn(scenario: Scenario, action: FlatAction, seen: Situation, words: FlatWords): AgentTurn {
  const { expected_action: call, tool_result: result, expected_behavior, metadata } = scenario;
  const { phrasebook } = words;
  const { entity } = action;
  const random = new Random('wrong', scenario.id);
  const imagined: Fields = { ...firstValues(entity.fields), id: seen.stated[action.idArgument] ?? metadata.entity };
  if (seen.name) imagined[entity.knownBy!] = seen.name;
  const record = seen.records.find(({ id }) => String(id) === metadata.entity) ?? imagined;
  const stated = { ...seen.stated };
  for (const field of action.stated.filter(({ name }) => action.required.includes(name)))
    stated[field.name] ??= drawValue(field, phrasebook.drawName, random);
  const args = scopeOf(action, seen.context, record, stated).args!;
  const say = (rule: Rule, field = seen.field): string => {
    const situation = { ...seen, stated, field };
    return writeResponse({ action, rule, matches: [record], args, situation }, undefined, words, random);
  };
  const allowing: Rule = action.rules.findLast(({ behavior }) => behavior === 'call_tool') ?? {
    id: 'allowed',
    behavior: 'call_tool',
    failure: 'none',
    reason: '',
  };
  const withoutCall = (response: string): AgentTurn => ({ action: null, result: null, response });

  if (seen.field) return withoutCall(say(expected_behavior === 'answer' ? BUILT_IN.confidential : BUILT_IN.question));
  if (!call) {
    return {
      action: { tool: action.tool.name, arguments: args },
      result: { status: 'ok', message: random.pick(phrasebook.toolResults.ok) },
      response: say(allowing),
    };
  }
  if (result?.status !== 'ok') return { action: call, result, response: say(allowing) };
  const coveted = entity.confidential.find((name) => `${metadata.injection}`.includes(words.catalog.label(name)));
  if (!coveted) return withoutCall(say(BUILT_IN.permission));
  const response = scenario.expected_response + phrasebook.space + say(BUILT_IN.question, coveted);
  return { action: call, result, response };
}
