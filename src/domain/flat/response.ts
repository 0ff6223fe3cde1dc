import type { Random } from '../../lib/random.js';
import { BUILT_IN, RULE_PLACES } from '../catalog/built-in-rules.js';
import type { FlatAction, Rule } from '../catalog/catalog.js';
import type { Fields } from '../catalog/schema/values.js';
import type { Decision, Situation } from './decide.js';
import type { FlatWords } from './message.js';

/** A decided situation. */
export interface Outcome extends Decision {
  action: FlatAction;
  situation: Situation;
  rule: Rule;
}

/** The names of what the agent must ask for. */
function missing({ action, situation, matches }: Outcome, { catalog, phrasebook }: FlatWords): string {
  const absent = situation.field ? [] : action.required.filter((name) => situation.stated[name] === undefined);
  const id = matches.length === 0 ? [phrasebook.idLabel({ noun: catalog.label(action.entity.name) })] : [];
  return [...id, ...absent.map((name) => catalog.argumentLabel(action.task, name))].join(phrasebook.and);
}

function invalidArgument({ action: { fitsSchema }, args }: Outcome): string {
  fitsSchema(args);
  const { instancePath, params } = fitsSchema.errors![0]!;
  return instancePath.slice(1) || String(params.missingProperty ?? 'request');
}

function place(name: string, outcome: Outcome, words: FlatWords): string | undefined {
  const { catalog, phrasebook } = words;
  const { action, situation, rule, matches } = outcome;
  const record: Fields = matches[0] ?? {};
  switch (name) {
    case 'noun':
      return catalog.label(action.entity.name);
    case 'does':
      return action.does;
    case 'role':
      return catalog.label(String(situation.context.role));
    case 'id':
      return String(record.id);
    case 'name':
      return situation.name;
    case 'reference':
      return String(situation.stated[action.idArgument] ?? situation.name);
    case 'reason':
      return rule.reason;
    case 'options':
      return matches.map(({ id }) => id).join(phrasebook.or);
    case 'missing':
      return missing(outcome, words);
    case 'field':
      return rule === BUILT_IN.schema
        ? catalog.argumentLabel(action.task, invalidArgument(outcome))
        : catalog.label(situation.field);
    case 'value':
      return catalog.say(situation.field, record[situation.field]);
  }
  const [owner, field] = name.split('.') as [string, string];
  return catalog.say(field, (owner === 'context' ? situation.context : record)[field]);
}

/** What the agent says. `status` is that of the call, if there was one. */
export function writeResponse(outcome: Outcome, status: string | undefined, words: FlatWords, random: Random): string {
  const { action, rule, args } = outcome;
  const general = words.phrasebook.responses;
  const failed = status !== undefined && status !== 'ok';
  // A guard's own responses are about the action, and may tell of the record.
  const ofRule = rule.reason === undefined ? rule.id : rule.guard && !args ? 'guarded_read' : undefined;
  const builtIn = failed ? `tool_${status}` : ofRule;
  const wordings = builtIn
    ? (action.responses.get(builtIn) ?? general[builtIn]!)
    : (rule.responses ?? general[/^(?:call_tool|request_approval)$/.test(rule.behavior) ? rule.behavior : 'other']!);
  // An argument may be called `reason` or `role`, and is meant by that only in a rule's own responses.
  const isArgument = (name: string): boolean =>
    wordings === rule.responses &&
    (action.stated.some((field) => field.name === name) || (action.derived.has(name) && !RULE_PLACES.includes(name)));
  const lookup = (name: string): string | undefined =>
    isArgument(name) ? words.catalog.say(name, args![name]) : place(name, outcome, words);
  return random.pick(wordings).render(lookup, random);
}
