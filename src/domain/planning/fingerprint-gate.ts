import type { DuplicateGate, Problem } from '../../contracts/recipe.js';
import { FingerprintMap } from '../../lib/similarity/fingerprint-map.js';

const repeat = (earlier: number | undefined): Problem | undefined =>
  earlier === undefined
    ? undefined
    : { code: 'duplicate', message: 'That repeats an earlier message. Use other words.' };

/** For records whose id ends in their fingerprint. `ofStored` gives that of any line, or undefined for another kind.
 * `taken` are the ids of records elsewhere that may not be repeated. */
export function fingerprintGate<Item extends { id: string }>(
  ofStored: (stored: unknown) => string | undefined,
  taken: readonly string[],
): DuplicateGate<Item> {
  const seen = new FingerprintMap();
  const fingerprint = ({ id }: { id: string }): string => id.slice(id.lastIndexOf('-') + 1);
  for (const id of taken) if (/-[\da-f]{16}$/.test(id)) seen.claim(fingerprint({ id }));
  return {
    remember(stored) {
      const found = ofStored(stored);
      if (found !== undefined) seen.claim(found);
      return found !== undefined;
    },
    admit: (record) => repeat(seen.claim(fingerprint(record))),
    check: (record) => repeat(seen.get(fingerprint(record))),
  };
}
