import { join } from 'node:path';
import { type Review, readReviews } from './reviews.js';

export const REVIEWS_NAME = 'reviews.jsonl';

/** The folder beside a records file that keeps one kind of note on it: `intents.review` for `intents.jsonl`. */
export function folderBeside(recordsFile: string, kind: 'run' | 'audit' | 'review' | 'eval'): string {
  return `${recordsFile.replace(/\.jsonl$/i, '')}.${kind}`;
}

/** Where the decisions on a records file are kept. `review --output` saves them here as well. */
export function reviewsFile(recordsFile: string): string {
  return join(folderBeside(recordsFile, 'review'), REVIEWS_NAME);
}

/** The ids of the records whose latest review is a rejection. */
export function rejectedIds(recordsFile: string): Set<string> {
  const reviews = [...readReviews(reviewsFile(recordsFile)).values()];
  return new Set(reviews.filter(({ decision }) => decision === 'reject').map(({ id }) => id));
}

/** The latest review of each record in these files, by id. */
export function reviewsOf(recordsFiles: readonly string[]): Map<string, Review> {
  return new Map(recordsFiles.flatMap((file) => [...readReviews(reviewsFile(file))]));
}
