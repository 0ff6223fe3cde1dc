import type { AuditFigures } from '../../../domain/audit/audit-results.js';
import type { Measurements } from './measurements.js';

/** A judge that confirms more decoys than this is too easy to please. */
const LENIENT = 0.2;

export function lenientJudge({ decoys_confirmed: { rate } }: AuditFigures): string | false {
  return (
    (rate ?? 0) > LENIENT &&
    `The judge confirmed ${Math.round(100 * rate!)}% of the decoys, so its yes means little. Audit with a stronger model.`
  );
}

/** What a reader must know so as not to misread the figures: what is missing, and what is in doubt. */
export function notesOn(measured: Measurements): string[] {
  const { diversity, audit, review } = measured;
  const notes = [
    !measured.yield && 'No yield: there is no run journal beside the records.',
    !!measured.yield?.replies_without_usage &&
      `${measured.yield.replies_without_usage} replies came without usage, so tokens and cost are lower bounds.`,
    ...measured.notes,
    !diversity.vendi &&
      'No Vendi score: it needs embeddings. Pass --embedding-model or --embedding-local. The other figures of diversity are lexical.',

    !!audit?.stale &&
      `The audit is stale: the records have changed since, and ${audit.outdated} of its verdicts no longer apply. Run audit again.`,
    !!audit && lenientJudge(audit),
    !!review?.unmatched && `${review.unmatched} reviews are of records that are no longer here, and are left out.`,
  ];
  return notes.filter((note) => note !== false);
}
