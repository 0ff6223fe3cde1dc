import type { Generation } from '../../contracts/recipe.js';
import { distinctProblems, InputError, type InputProblem } from '../../lib/errors.js';
import { collecting } from '../../lib/input/validate.js';
import type { FlatCatalog } from '../catalog/catalog.js';
import { nodesOf } from '../catalog/cel/syntax.js';
import { readSources } from '../catalog/sources/read-sources.js';
import { seedCaseProblems } from '../flat/seed-cases.js';
import type { CaseCell } from './cases/explore.js';
import { relatedSeedProblems } from './cases/seed-cases.js';
import { problemsIn, replayEpisode } from './checks/replay-check.js';
import { Unplayable } from './dialogue/goal-play.js';
import { writeEpisodes } from './dialogue/write-episode.js';
import { episodeRecord } from './episode-record.js';
import { type EpisodeWorld, exploreWorld } from './episode-world.js';
import type { EpisodeWords } from './wording/episode-words.js';

const TRIALS = 3;
const TRIAL: Generation = { format: 0, version: '', seed: '', slot: 0, backend: '', model: '', language: '' };

/** What is wrong with a rule's conversations, if it is wrong with all of a few. */
function trialProblem(world: EpisodeWorld, cell: CaseCell): InputProblem | undefined {
  const { rule, search } = cell;
  let fault: string | undefined;
  for (let trial = 0; trial < TRIALS; trial++) {
    try {
      const [written] = writeEpisodes(world, {
        cell,
        failure: rule.failure,
        isPair: false,
        goals: 1,
        mostGoals: 1,
        stream: ['trial', trial],
      });
      [fault] = problemsIn(
        replayEpisode(episodeRecord(written!, world, { generation: TRIAL, pair: '', aim: '', checks: [] }), world),
      );
    } catch (error) {
      if (!(error instanceof Unplayable)) throw error;
      fault = error.message;
    }
    if (!fault) return undefined;
  }
  const remedy = 'Let the agent say and use only what a `bind` has the user say, or what a lookup shows.';
  return search.action.at([], `gives no sound conversation under the rule ${rule.id}: ${fault}. ${remedy}`);
}

/** An agent that reads only the catalog's own policy must find each threshold there. */
function unstatedNumbers({ catalog, ownPolicy }: EpisodeWords): InputProblem[] {
  const stated = new Set(
    ownPolicy
      .replace(/(?<=\d),(?=\d{3})/g, '')
      .match(/\d+(?:\.\d+)?/g)
      ?.map(Number),
  );
  return [...(ownPolicy ? catalog.actions.values() : [])].flatMap(({ rules, at }) =>
    rules.flatMap(({ id, when }, index) => {
      const numbers = [...nodesOf(when?.tree)].flatMap(({ op, args }) =>
        op === 'value' && typeof args !== 'string' ? Number(args) : [],
      );
      const lacking = numbers.find((number) => number > 1 && !stated.has(number));
      const message = `the rule ${id} uses ${lacking}, which the \`policy\` in ${catalog.language} does not give in digits. An agent can only follow what it reads.`;
      return lacking === undefined ? [] : at(['rules', index], message);
    }),
  );
}

/**
 * Reads a catalog's source files, runs its seed cases, explores its rules and tries a conversation for each. Throws an
 * InputError with every fault, so that none is found after money has been spent.
 */
export function openEpisodes(file: string, words: EpisodeWords): EpisodeWorld {
  const { catalog, phrasebook } = words;
  const sources = readSources(file, catalog, phrasebook.drawName);
  const problems = catalog.isFlat
    ? seedCaseProblems(catalog as FlatCatalog, sources.sources)
    : relatedSeedProblems({ ...words, ...sources });
  const world = exploreWorld(words, sources, problems);
  for (const cell of problems.length === 0 ? world.cells : []) {
    const problem = collecting(problems, () => trialProblem(world, cell));
    if (problem) problems.push(problem);
  }
  world.warnings.push(...unstatedNumbers(words));
  if (problems.length > 0) throw new InputError(distinctProblems(problems));
  return world;
}
