import type { GeneratedRecord, Planner, PlanSettings, Recipe } from '../contracts/recipe.js';
import { Counter } from '../lib/counter.js';
import { Quota } from '../lib/quota.js';
import type { RunEntry } from './directory/manifest.js';

/** So many slots of a plan show its mix. */
const SURVEYED = 2000;
/** After so many slots in a row that are not wanted, any will do. */
const MOST_SKIPPED = 5000;

/** A run that replaces records has a plan of its own, so that the slots which it skips are not lost to later runs. */
const seedOf = ({ seed, first_slot }: RunEntry): string => `${seed} from ${first_slot}`;

function strataOf<Item>(planner: Planner<Item>): (index: number) => string {
  return (index) => planner.slot(index)(0, undefined).stratum ?? '';
}

/** By stratum, how many of a run's records are needed to bring those that there are back to the plan's mix. */
export function topUpFor(recipe: Recipe<GeneratedRecord>, run: RunEntry, present: Counter): Record<string, number> {
  const total = [...present.values()].reduce((sum, count) => sum + count, run.count);
  const [planned, surveyed] = [new Counter(), Math.min(total, SURVEYED)];
  const stratumAt = strataOf(recipe.planner(seedOf(run), recipe.settings));
  for (let index = 0; index < surveyed; index++) planned.add(stratumAt(index));
  const lacking = new Quota(
    [...planned].map(
      ([stratum, count]) => [stratum, (count * total) / surveyed - (present.get(stratum) ?? 0)] as const,
    ),
  );
  const wanted = new Counter();
  for (let given = 0; given < run.count; given++) wanted.add(lacking.next());
  return Object.fromEntries(wanted);
}

/** The planner of a run. For one that replaces records, it takes only the slots of the strata that are lacking. */
export function plannerOf<Item extends GeneratedRecord>(
  recipe: Recipe<Item>,
  run: RunEntry,
  settings: PlanSettings = recipe.settings,
): Planner<Item> {
  if (!run.top_up) return recipe.planner(run.seed, settings);
  const planner = recipe.planner(seedOf(run), settings);
  const stratumAt = strataOf(recipe.planner(seedOf(run), settings));
  const wanted = new Map(Object.entries(run.top_up));
  /** The plan's index for each slot of the run, and back. */
  const indexes: number[] = [];
  const slots = new Map<number, number>();
  const indexOf = (slot: number): number => {
    while (indexes.length <= slot - run.first_slot) {
      const first = (indexes.at(-1) ?? -1) + 1;
      let [index, stratum] = [first, stratumAt(first)];
      while (wanted.size > 0 && !wanted.has(stratum) && index < first + MOST_SKIPPED) stratum = stratumAt(++index);
      const left = (wanted.get(stratum) ?? 0) - 1;
      if (left > 0) wanted.set(stratum, left);
      else if (!wanted.delete(stratum)) wanted.clear();
      slots.set(index, run.first_slot + indexes.push(index) - 1);
    }
    return indexes[slot - run.first_slot]!;
  };
  const { revise } = planner;
  return {
    slot: (slot) => planner.slot(indexOf(slot)),
    revise:
      revise &&
      ((line, slot, isFilled) => {
        indexOf(run.end_slot - 1);
        return revise(line, indexOf(slot), (other) => slots.has(other) && isFilled(slots.get(other)!));
      }),
  };
}
