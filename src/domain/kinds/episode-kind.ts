import { shortHash } from '../../lib/hash.js';
import { checkDepth } from '../../lib/input/document.js';
import { validate } from '../../lib/input/validate.js';
import { episodeMeter } from '../coverage/episode-meter.js';
import { problemsIn, replayEpisode } from '../episodes/checks/replay-check.js';
import { claimsAboutTurns, turnsOf, turnTag } from '../episodes/rewording/turn-claims.js';
import { type ChatMessage, type Episode, episodeKey, episodeSchema, isSpoken, mainGoal } from '../records/episode.js';
import { catalogKeys } from '../world/policy.js';
import { restoreState } from '../world/stored-state.js';
import { type Columns, GENERATION_COLUMNS } from './columns.js';
import { episodeConversation } from './episode-conversation.js';
import { describeRule, doubtsAbout, recordsInQuestion } from './goal-view.js';
import type { Grouping, Origins, RecordKind, RecordView } from './record-kind.js';

const COLUMNS: Columns = {
  id: 'string',
  messages: 'json',
  tools: 'json',
  state: 'json',
  goals: 'json',
  expected_writes: [{ tool: 'string', arguments: 'json' }],
  metadata: {
    synthetic: 'bool',
    rules_version: 'string',
    generation: GENERATION_COLUMNS,
    main_goal: 'int32',
    failure_type: 'string',
    template_family: 'string',
    entity: 'string',
    voice: 'string',
    turns: [{ goal: 'int32', act: 'string' }],
    validation: 'json',
    aim: 'string',
    pair: 'string',
  },
};

/** Each message after the system's, under its speaker. Turns in words are numbered. */
export function shownMessages(messages: readonly ChatMessage[]): NonNullable<RecordView['conversation']> {
  let turn = 0;
  return messages.flatMap((message) => {
    if (message.role === 'system') return [];
    if (message.role === 'tool') return { speaker: 'result', text: message.content, data: true };
    if (isSpoken(message)) return { speaker: turnTag(message.role, turn++), text: message.content ?? '' };
    const calls = (message as Extract<ChatMessage, { role: 'assistant' }>).tool_calls!;
    const said = message.content ? [{ speaker: turnTag(message.role, turn++), text: message.content }] : [];
    return [
      ...said,
      ...calls.map(({ function: call }) => ({ speaker: 'call', text: `${call.name}(${call.arguments})`, data: true })),
    ];
  });
}

const asText = ({ messages }: Episode): string =>
  shownMessages(messages)
    .map(({ speaker, text }) => `${speaker}: ${text}`)
    .join('\n');

function view(episode: Episode, { policyOf }: Origins): RecordView {
  const { goals, metadata, messages } = episode;
  const words = policyOf(episode)?.episodeWords(metadata.generation.language);
  const problems = words ? problemsIn(replayEpisode(episode, words)) : [];
  const state = words && problems.length === 0 && restoreState(words.catalog, episode.state);
  const tables = goals.flatMap(({ task, arguments: args }, index) =>
    (state ? recordsInQuestion(words.requests.get(task), state, args) : []).map((table) => ({
      ...table,
      name: `Goal ${index + 1}: the ${table.name} at the start`,
    })),
  );
  const [policy = '', context] = (messages[0]!.content ?? '').split(/\n\n<context>\n(.*)\n<\/context>$/);
  return {
    about: [
      mainGoal(episode).task,
      metadata.failure_type === 'none' ? '' : metadata.failure_type,
      `${goals.length} goal${goals.length > 1 ? 's' : ''}`,
    ],
    conversation: shownMessages(messages),
    facts: [
      ...doubtsAbout(problems),
      ...(context ? [{ term: 'Context', detail: context, decides: true }] : []),
      ...goals.map(({ task, expected_behavior, rule }, index) => ({
        term: `Goal ${index + 1}`,
        detail: `${task} ends in ${expected_behavior}, by ${describeRule(rule, words?.requests.get(task))}`,
        decides: true,
      })),
    ],
    tables,
    policy,
  };
}

const BY_FAMILY: Grouping<Episode> = {
  key: ({ metadata }) => metadata.template_family,
  // Conversations of one catalog read alike. Only those in the same world can be near duplicates.
  scope: ({ state }) => Number.parseInt(shortHash(JSON.stringify(state)).slice(0, 7), 16),
  traits: (episode) => [
    `task ${mainGoal(episode).task}`,
    `type ${episode.metadata.failure_type}`,
    `rule ${mainGoal(episode).rule}`,
  ],
  weights: { label: 4, rule: 0.1 },
  inEverySplit: 'rule',
  remedy: () => 'Try another --by, or give the catalog more wordings.',
};

export const EPISODE_KIND: RecordKind<Episode> = {
  name: 'episodes',
  noun: 'an episode',

  marker: 'expected_writes',
  read(value, at) {
    // Frozen tools are those of an earlier line, and were checked with it.
    const { tools } = value as Episode;
    const isChecked = Array.isArray(tools) && Object.isFrozen(tools);
    const rest = isChecked ? { ...(value as Episode), tools: [] } : value;
    checkDepth(rest, at);
    return Object.assign(validate(episodeSchema, rest, at), isChecked && { tools });
  },
  text: ({ messages }) => messages.flatMap(({ role, content }) => (role === 'user' ? content : [])).join('\n'),
  label: (episode) => mainGoal(episode).expected_behavior,
  freeText: asText,

  duplicateKey: episodeKey,
  exactOnly: 'episodes are duplicates only when the context and the whole conversation are the same',
  newId: ({ id }, hash) => `${id}_${hash}`,
  links: ['pair'],

  groupings: {
    family: BY_FAMILY,
    // In a database, one caller's records come up again and again.
    entity: {
      ...BY_FAMILY,
      key: ({ metadata, state }) => (Object.keys(state.tables).length === 0 && state.caller) || metadata.entity,
    },
    type: {
      ...BY_FAMILY,
      key: ({ metadata }) => (metadata.failure_type === 'none' ? '' : metadata.failure_type),
      traits: (episode) => [`task ${mainGoal(episode).task}`, `failing ${episode.metadata.failure_type !== 'none'}`],
      weights: { label: 0, failing: 4 },
      inEverySplit: undefined,
    },
  },
  stratum: (episode) => `${mainGoal(episode).expected_behavior} ${episode.metadata.failure_type}`,

  view,
  acceptMeans:
    "the user sounds real, and each of the agent's calls and words follows from the policy and from what the tools have shown",
  meter: episodeMeter,
  mainCoverage: 'rules',
  likeIseCorpus: false,
  claims: ({ policyOf }) => ({
    learn: () => {},
    of: (episode) =>
      claimsAboutTurns(
        turnsOf(episode),
        episode.goals,
        policyOf(episode)?.episodeWords(episode.metadata.generation.language),
      ),
  }),
  judged: (episode) => ({
    message: asText(episode),
    context: { policy: episode.messages[0]!.content ?? '' },
    questions: ['coherent'],
  }),
  judgedLabels: (episode) => [episode.goals, episode.metadata.turns, asText(episode)],

  columns: COLUMNS,
  sheetColumns: { conversation: { valueIn: asText } },
  keysWithoutColumn: ({ metadata }) =>
    Object.keys(metadata).flatMap((key) => (Object.hasOwn(COLUMNS.metadata as Columns, key) ? [] : `metadata.${key}`)),
  datasetCard: {
    title: 'Agent conversations',
    fields: {
      messages: "the conversation in OpenAI's chat format, with the policy as its system message",
      tools: "the agent's tools",
      state: 'the world at the start',
      goals: 'each thing that the user wants, with its rule and outcome',
      expected_writes: 'the calls that are no lookups',
      metadata: 'the failure type, what each turn does, the contrast pair, and what wrote it',
    },
    about:
      'Whole conversations between a user and an agent that works under a policy, with lookups, questions and changes. ' +
      'Code plans the goals, derives every call from the rules and replays it; a model at most rewords the turns. ' +
      '`messages`, `tools`, `state`, `goals`, `expected_writes.arguments` and `metadata.validation` hold JSON text. ' +
      'Give a model only `messages` and `tools`: the rest tells the answer.',
  },
  catalog: { keys: catalogKeys, conversation: episodeConversation },
};
