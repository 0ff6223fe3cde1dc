import { InputError } from '../../lib/errors.js';
import { NeighbourIndex, type Probe, probeOf } from '../../lib/similarity/neighbour-index.js';
import { QuotationIndex } from '../../lib/similarity/quotation-index.js';
import { shingleHashes } from '../../lib/similarity/sketch.js';
import type { Row } from '../records/row.js';
import type { Drop } from '../records/row-table.js';
import { type HeldOutText, heldOutTexts } from './held-out-texts.js';

/** Texts that the data must stay clear of. */
export class HeldOut {
  readonly texts: readonly HeldOutText[];
  readonly #near: NeighbourIndex;
  readonly #quotations: QuotationIndex;

  constructor(files: readonly string[], threshold: number, field?: string) {
    this.texts = files.flatMap((file) => [...heldOutTexts(file, field)]);
    if (this.texts.length === 0) throw new InputError({ file: files[0], message: 'holds no texts.' });
    this.#near = new NeighbourIndex(threshold, (key) => shingleHashes(this.texts[key]!.text));
    for (const [key, { text }] of this.texts.entries()) this.#near.add(probeOf(text), key);
    this.#quotations = new QuotationIndex(
      this.texts.map(({ text }) => text),
      threshold,
    );
  }

  /** Why a row must go, if its text is near a held-out one, or it quotes one anywhere. */
  objection({ text, kind, record }: Row, probe: Probe = probeOf(text)): Drop | undefined {
    const near = this.#near.nearest(probe);
    if (near) return { reason: 'held_out', of: this.texts[near.key], similarity: near.similarity };
    const quoted = this.#quotations.quotedIn(kind.freeText(record));
    return quoted && { reason: 'held_out', of: this.texts[quoted.key], similarity: quoted.share };
  }
}
