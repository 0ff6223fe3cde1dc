import { closeSync, copyFileSync, existsSync, mkdirSync, openSync, statSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { GeneratedRecord, Recipe, Slot } from '../contracts/recipe.js';
import { InputError, RunError } from '../lib/errors.js';
import { AtomicFile } from '../lib/files/atomic-file.js';
import { encodeLine, readBytesAt, readLines } from '../lib/files/jsonl.js';
import { MEGABYTE } from '../lib/files/text-file.js';
import { shortHash } from '../lib/hash.js';
import { entryOf } from '../lib/maps.js';
import { VERSION } from '../lib/package-info.js';
import { planChanges } from './directory/choose-run.js';
import { readJournal } from './directory/journal.js';
import type { DrawEntry, StepEntry } from './directory/journal-entries.js';
import { type RunEntry, readManifest } from './directory/manifest.js';
import { behindLink } from './directory/output-file.js';
import { lockDirectory, runPaths } from './directory/run-directory.js';
import { DrawRunner, repliesOf } from './draw-runner.js';
import { jobId } from './job-id.js';
import { emptySummary, type RunSummary } from './tally.js';
import { plannerOf } from './top-up.js';

export interface ReplayOptions {
  /** The directory of the recorded run. */
  source: string;
  output: string;
  /** If given, these must be what was recorded. */
  seed?: string;
  language?: string;
  signal?: AbortSignal;
  onNotice(message: string): void;
}

type Place = [offset: number, length: number];
/** By slot, where a run's accepted draw stands in the journal: its own entry, then those of its steps. */
type Accepted = Map<number, Place[]>;

/** Rebuilds a directory's records from its journal, byte for byte. On any difference, nothing is written. */
export async function* replayRecipe<Item extends GeneratedRecord>(
  recipe: Recipe<Item>,
  options: ReplayOptions,
): AsyncGenerator<Item, RunSummary> {
  const source = runPaths(options.source, recipe.name);
  const target = runPaths(options.output, recipe.name);
  const runs = readManifest(source.manifest);
  checkReplay(runs, source.journal, options, recipe.name);
  const unlock = lockDirectory(options.output);
  const journal = openSync(source.journal, 'r');
  const file = new AtomicFile(behindLink(target.records));
  try {
    if (statSync(target.records, { throwIfNoEntry: false })?.size) {
      throw new InputError({ file: target.records, message: 'has records already. Replay into an empty --output.' });
    }
    let total = 0;
    let copied = 0;
    const acceptedByRun = indexAccepted(source.journal);
    for (const run of runs) {
      const accepted: Accepted = acceptedByRun.get(run.id) ?? new Map();
      for (const slot of run.unwritten ?? []) accepted.delete(slot);
      if (run.records_before > total) {
        const lines = copyLines(source.records, total, run.records_before, file);
        options.onNotice(`Copied ${lines} lines that no recorded run wrote.`);
        copied += lines;
        total += lines;
      } else if (run.records_before < total) {
        options.onNotice('Lines were deleted from the recorded file between its runs. The replay has them all.');
      }
      if (run.state === 'finished' && accepted.size < run.count) {
        throw new RunError(
          `${source.journal} holds ${accepted.size} of the run's ${run.count} replies. Restore the whole file.`,
        );
      }
      const version = run.commands.find((command) => command.version !== VERSION)?.version;
      if (version && planChanges(run, { settings: run.settings, inputs: recipe.inputs }).length > 0) {
        throw new RunError(
          `The run was recorded by version ${version}, and this is ${VERSION}. Replay it with that version, or record it again.`,
        );
      }
      const planner = plannerOf(recipe, run, run.settings);
      for (const slot of Float64Array.from(accepted.keys()).sort()) {
        const [entry, ...steps] = accepted
          .get(slot)!
          .map((place) => JSON.parse(readBytesAt(journal, ...place).toString()));
        const { record, line } = await rebuild(planner.slot(slot), run, entry, steps, recipe);
        const revised = planner.revise?.(line, slot, (other) => accepted.has(other));
        file.write(revised ? encodeLine(revised) : line);
        yield revised ?? record;
        if (++total % 1024 === 0) await nextTurn(undefined, { signal: options.signal });
      }
    }
    mkdirSync(target.state, { recursive: true });
    copyFileSync(source.journal, target.journal);
    copyFileSync(source.manifest, target.manifest);
    file.commit();
    if (runs.at(-1)!.state === 'unfinished') options.onNotice('The recorded run is unfinished, and so is its replay.');
    const done = total - copied;
    return { ...emptySummary(target.records, runs.at(-1)!.seed), target: done, done, total, accepted: done };
  } finally {
    file.discard();
    closeSync(journal);
    unlock();
  }
}

function checkReplay(runs: RunEntry[], journal: string, { source, seed, language }: ReplayOptions, name: string): void {
  if (runs.length === 0 || !existsSync(journal)) {
    const message = `holds no recorded run. --replay needs the --output directory of one, with its ${name}.run folder.`;
    throw new InputError({ file: source, message });
  }
  const check = (flag: string, given: string | undefined, recorded: string[]): void => {
    if (given === undefined || recorded.includes(given)) return;
    throw new InputError(
      `${flag} ${given} would change the prompts: the run was recorded with ${recorded[0]}. Leave ${flag} out.`,
    );
  };
  check(
    '--seed',
    seed,
    runs.map((run) => run.seed),
  );
  check(
    '--language',
    language,
    runs.map((run) => run.settings.language),
  );
}

/** Copies the records numbered `from` up to `to`, such as the Python tool's, which have no replies to be rebuilt from. */
function copyLines(path: string, from: number, to: number, file: AtomicFile): number {
  let index = 0;
  let start = 0;
  let end = Infinity;
  for (const { offset } of readLines(path)) {
    if (index === from && from > 0) start = offset;
    if (index === to) {
      end = offset;
      break;
    }
    index += 1;
  }
  if (index < to) throw new RunError(`${path} has lost lines that no recorded run wrote. Restore the whole file.`);
  const descriptor = openSync(path, 'r');
  try {
    end = Math.min(end, statSync(path).size);
    for (let at = start; at < end; at += MEGABYTE)
      file.write(readBytesAt(descriptor, at, Math.min(MEGABYTE, end - at)));
  } finally {
    closeSync(descriptor);
  }
  return to - from;
}

function indexAccepted(journal: string): Map<string, Accepted> {
  const byRun = new Map<string, Accepted>();
  const openSteps = new Map<string, Place[]>();
  for (const { entry, line } of readJournal(journal)) {
    if (entry.type === 'deleted') byRun.get(entry.run)?.delete(entry.slot);
    if (entry.type !== 'draw' && entry.type !== 'step') continue;
    const draw = jobId(entry, 0);
    const place: Place = [line.offset, line.bytes.length];
    if (entry.type === 'step') {
      entryOf(openSteps, draw, () => []).splice(entry.step, Infinity, place);
      continue;
    }
    const accepted = entryOf(byRun, entry.run, () => new Map());
    if (entry.problems) accepted.delete(entry.slot);
    else accepted.set(entry.slot, [place, ...(openSteps.get(draw) ?? [])]);
    openSteps.delete(draw);
  }
  return byRun;
}

async function rebuild<Item extends GeneratedRecord>(
  slot: Slot<Item>,
  run: RunEntry,
  entry: DrawEntry,
  steps: readonly StepEntry[],
  { inputs }: Recipe<Item>,
): Promise<{ record: Item; line: Buffer }> {
  const fail = (what: string): never => {
    const cause =
      planChanges(run, { settings: run.settings, inputs }).join('; ') ||
      'a file in libraries/prompts, the checks in config.yaml or the version differs';
    throw new RunError(
      `Cannot replay slot ${entry.slot}: ${what} since the run was recorded (${cause}). ` +
        `Use the prompts, pools and version (${entry.version}) of that run, or record it again.`,
    );
  };
  if (steps.length < (entry.steps ?? 0))
    throw new RunError(`The journal lacks replies of slot ${entry.slot}. Restore the whole file.`);
  const runner = new DrawRunner(slot, run, entry);
  const replies = repliesOf(entry, steps);
  if (replies.length === 0) await runner.draft();
  else if (!(await runner.start(replies)) || !runner.verdict) fail('its prompt has changed');
  const verdict = runner.verdict!;
  if ('problems' in verdict) return fail(`the verdict on its reply has changed to ${verdict.problems[0]?.code}`);
  const line = Buffer.from(encodeLine(verdict.record));
  if (shortHash(line) !== entry.record) fail('its record has changed');
  return { record: verdict.record, line };
}
