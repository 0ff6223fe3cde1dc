import { type Citation, cite, MOST_CITED } from '../../../domain/records/citation.js';
import type { Review } from '../../../domain/records/reviews.js';
import type { Row } from '../../../domain/records/row.js';
import { entryOf } from '../../../lib/maps.js';
import { type Estimate, stratifiedEstimate } from '../../../lib/rate.js';
import { percent, whole } from '../../../lib/text/format.js';
import { hideSensitive } from '../../../lib/text/hide-sensitive.js';

export interface ReviewReport {
  accepted: number;
  rejected: number;
  /** The share of the dataset that would be accepted: each stratum of the sample counts by its size in the dataset. */
  accept_rate: Estimate;
  /** The share of the dataset that is in strata with no decision yet, and so is not in that rate. */
  unseen: number;
  by_label: Record<string, Estimate>;
  /** Reviews of records that are no longer in the dataset. They count for nothing else. */
  unmatched: number;
  /** The first records that were rejected or commented on. */
  notes: (Citation & Pick<Review, 'decision' | 'comment'>)[];
}

export function describeAcceptance({ accept_rate: { rate, interval, count, of }, unseen }: ReviewReport): string {
  if (!interval) return 'No record is decided yet.';
  const base =
    unseen > 0 ? `the kinds of record that were seen, which are ${percent(1 - unseen)} of the dataset` : 'the dataset';
  const advice = interval[1] - interval[0] > 0.3 ? ' Review more records for a closer figure.' : '';
  return `${percent(rate)} of ${base} (95% interval ${percent(interval[0])} to ${percent(interval[1])}), weighted from ${whole(count)} accepted of ${whole(of)}.${advice}`;
}

/** Matches stored reviews with the rows as they stream by. */
export class ReviewResults {
  readonly #waiting: Map<string, Review>;
  readonly #strata = new Map<string, { label: string; size: number; answers: boolean[] }>();
  readonly #notes: ReviewReport['notes'] = [];

  constructor(reviews: ReadonlyMap<string, Review>) {
    this.#waiting = new Map(reviews);
  }

  add(row: Row): void {
    const stratum = entryOf(this.#strata, row.kind.stratum(row.record), () => ({
      label: row.label,
      size: 0,
      answers: [],
    }));
    stratum.size += 1;
    const review = this.#waiting.get(row.id);
    if (!review) return;
    this.#waiting.delete(row.id);
    const { decision, comment } = review;
    if (decision !== 'undecided') stratum.answers.push(decision === 'accept');
    if ((decision === 'reject' || comment) && this.#notes.length < MOST_CITED) {
      this.#notes.push({ ...cite(row), decision, comment: hideSensitive(comment) });
    }
  }

  result(): ReviewReport {
    const strata = [...this.#strata.values()];
    const decided = strata.filter(({ answers }) => answers.length > 0);
    const sizeOf = (some: typeof strata): number => some.reduce((sum, { size }) => sum + size, 0);
    const rate = stratifiedEstimate(decided);
    return {
      accepted: rate.count,
      rejected: rate.of - rate.count,
      accept_rate: rate,
      unseen: 1 - sizeOf(decided) / sizeOf(strata),
      by_label: Object.fromEntries(
        decided.map(({ label }) => [label, stratifiedEstimate(decided.filter((one) => one.label === label))]),
      ),
      unmatched: this.#waiting.size,
      notes: this.#notes,
    };
  }
}
