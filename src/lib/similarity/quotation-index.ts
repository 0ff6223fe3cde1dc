import { entryOf } from '../maps.js';
import { wordCount } from '../text/tokens.js';
import { shingleHashes } from './sketch.js';

/** A text of fewer words stands in many others by chance. Up to the second number, it must stand there whole. */
const [FEWEST_WORDS, FEWEST_TO_VARY] = [5, 13];
/** A text is filed under so many of its rarest runs, and looked at closely if a third of those turn up. */
const MARKERS = 24;
const COUNT_BITS = 22;

export const isQuotable = (text: string): boolean => wordCount(text) >= FEWEST_WORDS;

/** A text may be quoted inside JSON, or inside a string of code. */
const unescaped = (text: string): string =>
  text.replace(/\\+(?:u([\da-f]{4})|[nrt])/gi, (_, code) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : ' ',
  );

export interface Quotation {
  key: number;
  /** The share of its runs of three tokens that were found. */
  share: number;
}

/** Finds which of a set of texts stand inside a longer one, perhaps a little edited. */
export class QuotationIndex {
  readonly #texts: { runs: Int32Array; markers: number; least: number }[];
  readonly #byMarker = new Map<number, number[]>();

  /** `least` is the share of a text that must be found. */
  constructor(texts: readonly string[], least: number) {
    const counts = new Uint32Array(2 ** COUNT_BITS);
    const bin = (run: number): number => run >>> (32 - COUNT_BITS);
    this.#texts = texts.map((text) => {
      const words = wordCount(text);
      const runs = Int32Array.from(new Set(isQuotable(text) ? shingleHashes(unescaped(text)) : []));
      for (const run of runs) counts[bin(run)]! += 1;
      return { runs, markers: Math.min(MARKERS, runs.length), least: words < FEWEST_TO_VARY ? 1 : least };
    });
    for (const [key, { runs }] of this.#texts.entries()) {
      runs.sort((a, b) => counts[bin(a)]! - counts[bin(b)]! || a - b);
      for (const run of runs.subarray(0, MARKERS)) entryOf(this.#byMarker, run, () => []).push(key);
    }
  }

  /** The one of which most stands in `text`. */
  quotedIn(text: string): Quotation | undefined {
    const own = new Set(shingleHashes(unescaped(text)));
    const hits = new Map<number, number>();
    for (const run of own) for (const key of this.#byMarker.get(run) ?? []) hits.set(key, (hits.get(key) ?? 0) + 1);
    let best: Quotation | undefined;
    for (const [key, count] of hits) {
      const { runs, markers, least } = this.#texts[key]!;
      if (3 * count < markers) continue;
      const share = runs.reduce((found, run) => found + Number(own.has(run)), 0) / runs.length;
      if (share >= least && share > (best?.share ?? 0)) best = { key, share };
    }
    return best;
  }
}
