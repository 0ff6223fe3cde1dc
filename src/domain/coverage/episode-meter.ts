import { Counter } from '../../lib/counter.js';
import { entryOf } from '../../lib/maps.js';
import { problemsIn, replayEpisode } from '../episodes/checks/replay-check.js';
import type { EpisodeWords } from '../episodes/wording/episode-words.js';
import type { KindMeter, Origins } from '../kinds/record-kind.js';
import type { Episode } from '../records/episode.js';
import { type Recheck, recheckOrFail } from '../world/recheck.js';
import { facet } from './facet.js';
import { Rechecks } from './rechecks.js';

function valuesOf({ goals, messages, metadata, state }: Episode): Record<string, unknown[]> {
  const tools = messages
    .flatMap((message) => (message.role === 'assistant' && message.tool_calls) || [])
    .map((call) => call.function.name);
  return {
    behaviors: goals.map((goal) => goal.expected_behavior),
    failure_types: [metadata.failure_type],
    tasks: goals.map(({ task }) => task),
    tools: [...new Set(tools)],
    roles: [state.context.role],
    rules: goals.map(({ rule }) => rule),
    goals: [goals.length],
    user_turns: [messages.filter(({ role }) => role === 'user').length],
    calls: [tools.length],
  };
}

function possibleIn({ catalog, requests, tools }: EpisodeWords): Record<string, string[]> {
  const rules = [...requests.values(), ...catalog.entities.values()].flatMap((one) =>
    'rules' in one ? one.rules : one.guards,
  );
  return {
    tasks: [...requests.keys()],
    tools: tools.map(({ name }) => name),
    roles: catalog.file.roles,
    rules: rules.map(({ id }) => id),
  };
}

function recheck(episode: Episode, words: EpisodeWords): Recheck {
  const hasCall = episode.messages.some(({ role }) => role === 'tool');
  return recheckOrFail(episode.metadata.rules_version !== words.catalog.rulesVersion, hasCall, () => {
    const found = replayEpisode(episode, words);
    const execution = found.execution.length === 0;
    return {
      rule: found.rule.length === 0,
      execution: hasCall || !execution ? execution : null,
      policy: found.policy.length === 0,
      problems: problemsIn(found),
    };
  });
}

/** Counts what episodes cover, and replays each against its catalog. */
export function episodeMeter({ policyOf }: Origins): KindMeter<Episode> {
  const counters = new Map<string, Counter>();
  const catalogs = new Set<EpisodeWords>();
  const rechecks = new Rechecks();
  let unchecked = 0;
  return {
    add(episode, place) {
      for (const [heading, values] of Object.entries(valuesOf(episode))) {
        const counter = entryOf(counters, heading, () => new Counter());
        for (const value of values) if (value !== undefined) counter.add(String(value));
      }
      const policy = policyOf(episode);
      const words = policy?.episodeWords(episode.metadata.generation.language);
      unchecked += Number(!policy);
      if (!policy || !words) return;
      catalogs.add(words);
      rechecks.add(recheck(episode, words), policy, place);
    },
    result() {
      const possible = [...catalogs].map(possibleIn);
      const facets = [...counters]
        .filter(([, counter]) => counter.size > 0)
        .map(([heading, counter]) => {
          const all = possible.flatMap((one) => one[heading] ?? []);
          return [heading, facet(counter, all.length > 0 ? all : undefined)];
        });
      return {
        coverage: Object.fromEntries(facets),
        evidence: null,
        scenarios: rechecks.result(),
        notes: rechecks.notes(unchecked),
      };
    },
  };
}
