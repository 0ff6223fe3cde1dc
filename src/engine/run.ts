import type { GeneratedRecord, Recipe } from '../contracts/recipe.js';
import { InputError } from '../lib/errors.js';
import { ActiveRun, type ActiveRunOptions } from './active-run.js';
import { beginRun } from './directory/begin-run.js';
import { chooseRun, type RunRequest } from './directory/choose-run.js';
import { readDirectoryState } from './directory/directory-state.js';
import { finishOrdering } from './directory/output-file.js';
import { OwnLines } from './directory/own-lines.js';
import { lockDirectory, runPaths } from './directory/run-directory.js';
import { noSpending } from './spending.js';
import { emptySummary, type RunSummary, readSpending } from './tally.js';
import { plannerOf } from './top-up.js';

export interface EngineOptions extends RunRequest, ActiveRunOptions {
  output: string;
  /** The recipe that ran before this one in the directory, as a stage of the same run. Its spending counts too. */
  follows?: string;
  /** Plain JSON for the manifest: how this command was set up. Never a key. */
  command: Record<string, unknown>;
}

/** Brings an output directory to the records asked for, and yields each new one as soon as it is written. */
export async function* runRecipe<Item extends GeneratedRecord>(
  recipe: Recipe<Item>,
  options: EngineOptions,
): AsyncGenerator<Item, RunSummary> {
  const paths = runPaths(options.output, recipe.name);
  const unlock = lockDirectory(options.output);
  try {
    finishOrdering(paths);
    const gate = recipe.gate();
    const state = await readDirectoryState(paths, gate, options.signal);
    const chosen = chooseRun(state, options, recipe);
    const { run, resumed } = chosen;
    const { scan, history } = state;
    const unclaimed = history?.tickets.find((ticket) => ticket.unclaimed && ticket.executor !== options.executor?.name);
    if (unclaimed) throw new InputError(unclaimed.unclaimed!);
    recipe.checkCount?.(run.first_slot, run.count);
    const planner = plannerOf(recipe, run);

    // A failed run with no records starts afresh, but whoever repeats the command takes it for the same run.
    const spender = history && !options.newRun ? recipe.name : options.follows;
    const spending = spender ? readSpending(runPaths(options.output, spender), options.budget) : noSpending();
    beginRun(recipe, paths, state, chosen, options);
    if (run.count === 0 && !resumed) return { ...emptySummary(paths.records, run.seed), total: scan.records };

    const found = resumed ? state : { scan: { records: scan.records, lines: new OwnLines(run.first_slot) } };
    return yield* new ActiveRun(recipe, paths, chosen, spending, options).records({ ...found, gate, planner });
  } finally {
    unlock();
  }
}
