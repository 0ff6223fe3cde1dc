import type { Generation } from '../../contracts/recipe.js';
import { frozen } from '../../lib/frozen.js';
import { shortHash } from '../../lib/hash.js';
import { entryOf } from '../../lib/maps.js';
import type { AimRole } from '../planning/aim.js';
import { toChatTools } from '../records/chat-messages.js';
import { type Episode, episodeKey, isSpoken } from '../records/episode.js';
import { storeState } from '../world/stored-state.js';
import { contextOf } from './dialogue/transcript.js';
import type { Written } from './dialogue/write-episode.js';
import type { EpisodeWords } from './wording/episode-words.js';
import { policyProse } from './wording/policy-prose.js';

/** What all episodes of a catalog and a language share. */
const shared = new WeakMap<EpisodeWords, { policy: string; tools: Episode['tools'] }>();

export const withContext = (policy: string, context: object): string =>
  `${policy}\n\n<context>\n${JSON.stringify(context)}\n</context>`;

export interface EpisodeParts {
  generation: Generation;
  pair: string;
  aim: AimRole;
  /** A model's words for each turn, in place of the code's. */
  texts?: readonly string[];
  /** The checks that it has passed, or will have before it is written. */
  checks: string[];
}

export function episodeRecord(
  { transcript, voice, main }: Written,
  words: EpisodeWords,
  { generation, pair, aim, texts, checks }: EpisodeParts,
): Episode {
  const { catalog } = words;
  const { policy, tools } = entryOf(shared, words, () => ({
    policy: policyProse(words),
    tools: frozen(structuredClone(toChatTools(words.tools))),
  }));
  const context = contextOf(catalog, transcript.start);
  let turn = 0;
  const messages: Episode['messages'] = [
    { role: 'system', content: Object.keys(context).length > 0 ? withContext(policy, context) : policy },
    ...transcript.messages.map((message) =>
      texts && isSpoken(message) ? { ...message, content: texts[turn++]! } : message,
    ),
  ];
  const state = storeState(transcript.start);
  const { action, args } = main.one;
  return {
    id: `${catalog.file.name}-${shortHash(episodeKey({ messages, state }))}`,
    messages,
    tools,
    state,
    goals: transcript.goals,
    expected_writes: transcript.writes,
    metadata: {
      synthetic: true,
      rules_version: catalog.rulesVersion,
      generation,
      main_goal: main.index,
      failure_type: transcript.goals[main.index]!.failure_type,
      template_family: main.conduct.family,
      entity: String(args[action.records[0]?.argument ?? ''] ?? state.caller),
      voice: voice.name,
      turns: transcript.turns.map(({ goal, act }) => ({ goal, act })),
      validation: { passed: true, checks },
      aim,
      pair,
    },
  };
}
