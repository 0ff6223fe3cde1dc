import { randomBytes, randomInt } from 'node:crypto';
import type { GeneratedRecord, PlanSettings, Recipe } from '../../contracts/recipe.js';
import type { Counter } from '../../lib/counter.js';
import { InputError } from '../../lib/errors.js';
import { isMap } from '../../lib/input/validate.js';
import { VERSION } from '../../lib/package-info.js';
import { topUpFor } from '../top-up.js';
import type { DirectoryState } from './directory-state.js';
import { lostSlots, unwrittenSlots } from './history.js';
import type { RunEntry } from './manifest.js';

/** The records of a file that count toward a total. Finding out may take a pass over it. */
export interface UsableRecords {
  /** How many of its records do not count. */
  rejected(): number;
  /** The others, by `Draw.stratum`. */
  strata(): Counter;
}

/** What the user asked for. */
export interface RunRequest {
  /** How many records to add, or the new target of an unfinished run. */
  count?: number;
  /** How many records the file is to have. Takes the place of `count`. */
  total?: number;
  /** With `total`, for a dataset. */
  usable?: UsableRecords;
  /** The count of a new run when neither is given. */
  defaultCount: number;
  seed?: string;
  /** Leave an unfinished run as it is and start another. */
  newRun?: boolean;
}

export interface PlanIdentity {
  settings: PlanSettings;
  inputs: Readonly<Record<string, string>>;
}

export interface ChosenRun {
  run: RunEntry;
  /** The runs before it, which stay in the manifest. */
  earlier: RunEntry[];
  resumed: boolean;
  /** The version that began the resumed run, if an upgrade has changed its plan. */
  upgradedFrom?: string;
}

/** What differs between a run and the present plan, in words. */
export function planChanges(run: RunEntry, { settings, inputs }: PlanIdentity): string[] {
  const differing = (before: object, after: object): [string, string | undefined, string | undefined][] =>
    Object.keys({ ...before, ...after })
      .map((key): [string, string, string] => [
        key,
        JSON.stringify(Reflect.get(before, key)),
        JSON.stringify(Reflect.get(after, key)),
      ])
      .filter(([, was, is]) => was !== is);
  return [
    ...differing(run.settings, settings).map(([key, was, is]) => `${key} was ${was} and is now ${is}`),
    ...differing(run.inputs, inputs).map(([key]) => `the ${key} changed`),
  ];
}

/** `settings` with only the keys that `before` has too, at any depth. */
function knownTo(before: unknown, settings: unknown): unknown {
  if (!isMap(before) || !isMap(settings) || Object.keys(before).length === 0) return settings;
  return Object.fromEntries(Object.keys(before).map((key) => [key, knownTo(before[key], settings[key])]));
}

/** What the user has changed. Across an upgrade, new settings and other hashes of the inputs are the upgrade's doing. */
function changesByUser(run: RunEntry, plan: PlanIdentity): string[] {
  if (run.commands.at(-1)?.version === VERSION) return planChanges(run, plan);
  return planChanges(run, { settings: knownTo(run.settings, plan.settings) as PlanSettings, inputs: run.inputs });
}

/** How many more slots a run must fill to use all the replies that it has paid for. */
function slotsUpToLastPaid(run: RunEntry, { history, scan }: DirectoryState): number {
  let slots = 0;
  for (let slot = run.first_slot, left = history?.paidSlots.size ?? 0; left > 0 && slot < run.end_slot; slot++) {
    if (!scan.lines.has(slot)) slots += 1;
    if (history?.paidSlots.has(slot)) left -= 1;
  }
  return slots;
}

/** Decides whether a command resumes the directory's last run or starts another, and with which seed and slots. */
export function chooseRun(state: DirectoryState, request: RunRequest, plan: Recipe<GeneratedRecord>): ChosenRun {
  const { runs, scan, history } = state;
  const { records, lines: lastLines } = scan;
  const usable = records - (request.usable?.rejected() ?? 0);
  const last = runs.at(-1);
  const changes = last ? changesByUser(last, plan) : [];
  if (last && request.seed !== undefined && request.seed !== last.seed) {
    changes.unshift(`the seed was ${last.seed} and is now ${request.seed}`);
  }
  const isBinding = history && (lastLines.count > 0 || history.tickets.length > 0);
  // A run with no records binds nothing, but the same command should not pay again for the replies that it has.
  const hasReplies =
    lostSlots(history).length > 0 || [...(history?.slots.values() ?? [])].some(({ steps }) => steps.length > 0);
  const unfinished = isBinding || (hasReplies && changes.length === 0) ? last : undefined;

  if (unfinished && !request.newRun) {
    if (changes.length > 0) {
      throw new InputError(
        `The output holds an unfinished run (${lastLines.count} of ${unfinished.count} records), and ${changes.join('; ')}. ` +
          'Undo the change to finish that run, or pass --new-run to keep its records and start afresh.',
      );
    }
    const upgradedFrom = planChanges(unfinished, plan).length > 0 ? unfinished.commands.at(-1)?.version : undefined;
    if (upgradedFrom && history?.paidSlots.size) {
      throw new InputError(
        `The output holds a batch that version ${upgradedFrom} sent, and this version plans other records for its slots, so its replies would get wrong labels. ` +
          `Collect or cancel it with ${upgradedFrom} first. Nothing was changed.`,
      );
    }
    const asked =
      request.total === undefined ? (request.count ?? unfinished.count) : request.total - usable + lastLines.count;
    const count = Math.max(asked, lastLines.count + slotsUpToLastPaid(unfinished, state));
    const end_slot = Math.max(unfinished.end_slot, unfinished.first_slot + count);
    const run = { ...unfinished, settings: { ...plan.settings }, inputs: plan.inputs, count, end_slot };
    return { run, earlier: runs.slice(0, -1), resumed: true, upgradedFrom };
  }

  const unclaimed = history?.tickets.find((ticket) => ticket.unclaimed)?.unclaimed;
  if (unclaimed) throw new InputError(unclaimed);
  // Runs with nothing in the file are forgotten, so that the same seed starts from the same slot.
  const kept = records === 0 ? [] : history && !unfinished ? runs.slice(0, -1) : runs;
  const earlier = kept.map(
    (run): RunEntry =>
      run === unfinished ? { ...run, state: 'abandoned', unwritten: unwrittenSlots(history, lastLines.has) } : run,
  );
  const seed =
    request.seed ?? (request.newRun ? undefined : (earlier.at(-1)?.seed ?? scan.lastSeed)) ?? String(randomInt(1e9));
  const usedUpTo = earlier
    .filter((run) => run.seed === seed && run.state === 'finished')
    .map((run) => run.first_slot + run.count);
  const firstSlot = Math.max(scan.nextSlots.get(seed) ?? 0, ...usedUpTo);
  const count =
    request.total === undefined ? (request.count ?? request.defaultCount) : Math.max(0, request.total - usable);
  const run: RunEntry = {
    id: randomBytes(6).toString('hex'),
    seed,
    state: 'unfinished',
    count,
    first_slot: firstSlot,
    end_slot: firstSlot + count,
    records_before: records,
    settings: { ...plan.settings },
    inputs: plan.inputs,
    commands: [],
  };
  const slotsUsed = [...scan.nextSlots.values()].reduce((sum, next) => sum + next, 0);
  if (request.usable && count > 0 && usable < Math.max(records, slotsUsed))
    run.top_up = topUpFor(plan, run, request.usable.strata());
  return { run, earlier, resumed: false };
}

/** The slots that a run has yet to fill, in rising order. */
export function* pendingSlots(run: RunEntry, filled: number, isFilled: (slot: number) => boolean): Generator<number> {
  for (let slot = run.first_slot, left = run.count - filled; left > 0; slot++) {
    if (isFilled(slot)) continue;
    left -= 1;
    yield slot;
  }
}
