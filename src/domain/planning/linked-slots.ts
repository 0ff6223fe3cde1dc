import type { GeneratedRecord, Planner } from '../../contracts/recipe.js';
import { shortHash } from '../../lib/hash.js';
import type { Aim } from './aim.js';

/** The id that two slots share, or empty if there is no second. */
export function linkId(kind: 'pair' | 'twin', name: string, seed: string, slot: number, other?: number): string {
  return other === undefined ? '' : `${kind}-${shortHash(`${name} ${seed} ${Math.min(slot, other)}`)}`;
}

/** The record of a line with these links, which stand side by side in its metadata. Undefined if it has them already. */
export function relinked<Item extends GeneratedRecord>(line: Buffer, links: Record<string, string>): Item | undefined {
  if (line.lastIndexOf(JSON.stringify(links).slice(1, -1)) >= 0) return undefined;
  const record: Item = JSON.parse(line.toString());
  Object.assign(record.metadata, links);
  return record;
}

/** Languages take turns, each with a plan of its own, so that the halves of a pair share theirs. */
export function inTurns<Item>(
  seed: string,
  { language: languages, aim }: { language: string; aim?: Aim },
  plannerIn: (seed: string, language: string) => Required<Planner<Item>>,
): Planner<Item> {
  // With the seed of the set that was evaluated, an aimed run would draw that set's facts again.
  const own = aim ? `${seed} ${shortHash(JSON.stringify(aim))}` : seed;
  const planners = languages
    .split(',')
    .map((language, turn) => plannerIn(turn === 0 ? own : `${own} ${language}`, language));
  const { length } = planners;
  return {
    slot: (index) => planners[index % length]!.slot(Math.floor(index / length)),
    revise: (line, index, isFilled) =>
      planners[index % length]!.revise(line, Math.floor(index / length), (other) =>
        isFilled(other * length + (index % length)),
      ),
  };
}
