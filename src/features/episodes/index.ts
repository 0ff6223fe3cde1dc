import type { Recipe } from '../../contracts/recipe.js';
import { problemsIn, replayEpisode } from '../../domain/episodes/checks/replay-check.js';
import { type ConversationKind, ConversationRecipe } from '../../domain/episodes/conversation-recipe.js';
import { episodeRecord } from '../../domain/episodes/episode-record.js';
import { readEpisodePhrasebook } from '../../domain/episodes/wording/episode-phrasebook.js';
import type { PromptReaders } from '../../domain/prompts/prompt-readers.js';
import { type Episode, episodeKey, episodeSchema } from '../../domain/records/episode.js';
import { readRewordingPrompt } from '../../domain/wording/rewording-prompt.js';
import { shortHash } from '../../lib/hash.js';
import { type CatalogOptions, conversationsOf, openCatalogRun } from '../../runtime/catalog-run.js';
import { openRunWorkspace } from '../../runtime/run-options.js';
import { type Run, startRun } from '../../runtime/start-run.js';
import type { Workspace } from '../../runtime/workspace.js';

export const EPISODE_PROMPTS: PromptReaders = [
  [/^episode\.yaml$/, readRewordingPrompt],
  [/^episode-\w+\.yaml$/, readEpisodePhrasebook],
];

export type EpisodeOptions = CatalogOptions;

const comparedParts = episodeSchema
  .pick({ messages: true })
  .extend({ state: episodeSchema.shape.state.omit({ tables: true }) });

const EPISODES: ConversationKind<Episode> = {
  name: 'episodes',
  oneTurn: false,
  record(written, world, parts) {
    const record = episodeRecord(written, world, { ...parts, checks: [...parts.checks, 'replay'] });
    const [problem] = problemsIn(replayEpisode(record, world));
    return problem ? { problems: [{ code: 'unsound', message: `In the replay, ${problem}.` }] } : { record };
  },
  storedFingerprint(stored) {
    const { data } = comparedParts.safeParse(stored);
    return data && shortHash(episodeKey(data));
  },
};

export function episodeRecipe(workspace: Workspace, options: EpisodeOptions): Recipe<Episode> {
  const run = openCatalogRun(workspace, options);
  const conversations = conversationsOf(run, workspace);
  const shares = run.shares('episodes', conversations.world(run.first).cellsOf);
  return new ConversationRecipe(EPISODES, conversations, { ...shares, goals: workspace.config.episodes.goals });
}

/** Generates episodes. Nothing happens until the first one is asked for. */
export async function* generateEpisodes(options: EpisodeOptions): Run<Episode> {
  const workspace = openRunWorkspace(options);
  return yield* startRun(episodeRecipe(workspace, options), workspace, options);
}
