import type { Action, Rule } from '../../catalog/catalog.js';
import { inWords } from './condition-prose.js';
import { type EpisodeWords, listed } from './episode-words.js';

function ruleText({ when, behavior: name, reason = '', guard }: Rule, action: Action, words: EpisodeWords): string {
  const { policy, behaviors } = words.talk;
  const behavior = behaviors[name] ?? behaviors.refuse!;
  if (!when) return policy[action.rules.length > 1 ? 'last_rule' : 'only_rule']({ behavior, reason });
  const condition = inWords(when.tree, words, action, true);
  const text = condition
    ? policy.rule({ when: condition, behavior, reason })
    : policy.wordless_rule({ behavior, reason });
  return guard ? text + words.phrasebook.space + policy.rule_guard({}) : text;
}

function actionText(action: Action, words: EpisodeWords, oneTurn: boolean): string {
  const { catalog, phrasebook, talk } = words;
  const { policy } = talk;
  const { does, means, tool, roles, derived, records, confirm, rules } = action;
  const workedOut = [...(tool ? derived : [])].flatMap(([argument, { tree }]) => {
    const value = records.every((record) => record.argument !== argument) && inWords(tree, words, action, false);
    return value ? policy.derived({ argument, value }) : [];
  });
  const sentences = [
    tool && policy.tool({ tool: tool.name }),
    roles.length < catalog.file.roles.length && policy.roles({ roles: roles.join(talk.comma) }),
    ...workedOut,
    confirm && !oneTurn && policy.confirm({}),
    rules.length > 1 && policy.rules({}),
  ];
  return [
    policy.action({ does: means ? (talk.conditions.get('aside')?.({ a: does, b: means, c: '' }) ?? means) : does }),
    sentences.filter(Boolean).join(phrasebook.space),
    ...rules.map((rule, index) => `${index + 1}. ${ruleText(rule, action, words)}`),
  ]
    .filter(Boolean)
    .join('\n');
}

function generalText(words: EpisodeWords, oneTurn: boolean): string {
  const { catalog, talk } = words;
  const { policy } = talk;
  const entities = [...catalog.entities.values()];
  const identifying = [...catalog.lookups].flatMap(([name, { identifies }]) => (identifies && !oneTurn ? name : []));
  const confidential = [...new Set(entities.flatMap((entity) => entity.confidential))];
  const guards = entities
    .flatMap(({ guards }) => guards)
    .map(({ when, reason = '' }) => {
      const condition = inWords(when!.tree, words, undefined, true);
      return condition ? policy.guard({ reason, when: condition }) : policy.wordless_guard({ reason });
    });
  const points = [
    identifying.length > 0 ? policy.identify({ tools: identifying.join(' / ') }) : catalog.caller && policy.caller({}),
    Object.keys(catalog.file.tenants).length > 1 && policy.tenants({}),
    confidential.length > 0 && policy.confidential({ fields: listed(words, confidential) }),
    ...guards,
    policy.questions({}),
    catalog.handOver ? policy.hand_over({ tool: catalog.handOver.tool.name }) : policy.out_of_scope({}),
  ];
  return [policy.intro({}), ...points.filter(Boolean)].join('\n- ');
}

/** The policy as the agent reads it. It is the same for every record, so it gives no label away. */
export function policyProse(words: EpisodeWords, oneTurn = false): string {
  const made = (): string[] => [
    generalText(words, oneTurn),
    ...[...words.catalog.actions.values()].map((action) => actionText(action, words, oneTurn)),
  ];
  return [
    ...(words.ownPolicy ? [words.ownPolicy] : made()),
    words.talk.policy[oneTurn ? 'one_turn' : 'conduct']({}),
  ].join('\n\n');
}
