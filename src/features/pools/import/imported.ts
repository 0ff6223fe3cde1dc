import type { Skill, Tool } from '../../../domain/pools/schemas.js';
import type { InputProblem } from '../../../lib/errors.js';
import { shortHash } from '../../../lib/hash.js';
import type { ProblemAt } from '../../../lib/input/validate.js';

/** What a file adds to a pool. */
export interface Imported<Entry> {
  added: Entry[];
  /** How many of its entries the pool has already, or the file has twice. */
  skipped: number;
  /** The names of those that the pool has with other content. The pool's own are kept. */
  differing: string[];
  /** What the user should know about how the file was read. */
  notes: string[];
}

export interface Found<Entry> {
  entry: Entry;
  at: ProblemAt;
}

const contentOf = (entry: Tool | Skill): string =>
  shortHash(JSON.stringify([entry.description, 'parameters' in entry ? entry.parameters : {}]));

/** Tools and skills are known by their names. */
export function mergeByName<Entry extends Tool | Skill>(
  found: Iterable<Found<Entry>>,
  pool: readonly Entry[],
  problems: InputProblem[],
): Imported<Entry> {
  const imported: Imported<Entry> = { added: [], skipped: 0, differing: [], notes: [] };
  const inPool = new Map(pool.map((entry) => [entry.name, entry]));
  const ids = new Set(pool.map(({ id }) => id));
  const inFile = new Map<string, Entry>();
  for (const { entry, at } of found) {
    const earlier = inFile.get(entry.name);
    const known = earlier ?? inPool.get(entry.name);
    if (!earlier) inFile.set(entry.name, entry);
    if (earlier && contentOf(earlier) !== contentOf(entry)) {
      problems.push(at(['name'], `"${entry.name}" stands twice, with different content. Remove or rename one.`));
    } else if (known) {
      imported.skipped += 1;
      if (!earlier && contentOf(known) !== contentOf(entry)) imported.differing.push(entry.name);
    } else if (ids.size < ids.add(entry.id).size) {
      imported.added.push(entry);
    } else {
      problems.push(at(['id'], `"${entry.id}" is the id of another entry. Change or remove it.`));
    }
  }
  return imported;
}
