import { FingerprintMap } from '../../lib/similarity/fingerprint-map.js';
import { NeighbourIndex, probeOf } from '../../lib/similarity/neighbour-index.js';
import { shingleHashes } from '../../lib/similarity/sketch.js';
import { duplicateKey, type Row } from '../records/row.js';
import type { Drop, RowTable } from '../records/row-table.js';
import type { HeldOut } from './held-out.js';

export interface DuplicateSettings {
  /** The Jaccard index from which two intents are near duplicates. */
  threshold: number;
  heldOut: HeldOut | undefined;
}

/** Keeps the first of each set of duplicates among `rows`, which come with their indexes in `table`. */
export function dropDuplicates(
  rows: Iterable<[number, Row]>,
  table: RowTable,
  { threshold, heldOut }: DuplicateSettings,
): void {
  const exact = new FingerprintMap();
  const near = new NeighbourIndex(threshold, (index) => shingleHashes(table.row(index).text));

  function objection(index: number, row: Row): Drop | undefined {
    const first = exact.claim(duplicateKey(row), index);
    // A copy of a dropped row goes for the same reason, so that the list cites only what was kept.
    if (first !== undefined) return table.drops.get(first) ?? { reason: 'exact', of: first, similarity: 1 };
    if (row.kind.exactOnly) return heldOut?.objection(row);
    const probe = probeOf(row.text);
    const leak = heldOut?.objection(row, probe);
    if (leak) return leak;
    const twin = near.nearest(probe);
    if (twin) return { reason: 'near', of: twin.key, similarity: twin.similarity };
    near.add(probe, index);
    return undefined;
  }

  for (const [index, row] of rows) {
    const why = objection(index, row);
    if (why) table.drop(index, why);
    else table.claimId(index, row);
  }
}
