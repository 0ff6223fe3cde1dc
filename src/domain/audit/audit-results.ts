import { entryOf } from '../../lib/maps.js';
import { type Estimate, estimate } from '../../lib/rate.js';
import { hideSensitive } from '../../lib/text/hide-sensitive.js';
import type { Question } from '../judging/claims.js';
import { type Citation, cite, MOST_CITED } from '../records/citation.js';
import type { Row } from '../records/row.js';
import { type AuditVerdict, DatasetHash } from './verdict.js';

/** A model's verdicts on a sample. They are that model's opinion, not ground truth. */
export interface AuditFigures {
  labelled_by: 'model';
  judges: string[];
  /** How many records the figures rest on. */
  judged: number;
  /** Of the labels' claims, such as that a task is asked for, those that the judge confirmed. */
  labels_confirmed: Estimate;
  /** The records with every claim confirmed. */
  records_confirmed: Estimate;
  /** Of claims that the labels do not make, those that the judge confirmed all the same. Lower is better. */
  decoys_confirmed: Estimate;
  /** The same for the hard decoys alone: a task of the same domain, or another value of an argument. */
  near_decoys_confirmed: Estimate;
  /** Records that are neither garbled nor contrived. */
  coherent: Estimate;
  /** Intents that read as one real need. */
  real: Estimate;
  /** Intents whose agent has every input. */
  feasible: Estimate;
  /** Intents whose checks are all right. */
  checks: Estimate;
}

export interface AuditReport extends AuditFigures {
  /** The dataset has changed since, so the sample may no longer stand for it. */
  stale: boolean;
  /** Verdicts on records that have since been edited or removed. They are left out of the figures. */
  outdated: number;
  /** The first records that the judge found fault with. */
  doubts: (Citation & { faults: string[]; note: string })[];
}

export function auditFigures(verdicts: readonly AuditVerdict[]): AuditFigures {
  const answers = (wanted: (decoy: string | null) => boolean): boolean[][] =>
    verdicts.map(({ claims }) => claims.filter(({ decoy }) => wanted(decoy)).map(({ confirmed }) => confirmed));
  const rate = (question: Question): Estimate =>
    estimate(verdicts.map(({ [question]: answer }) => (answer === null ? [] : [answer])));
  const labels = answers((decoy) => decoy === null).filter((group) => group.length > 0);
  return {
    labelled_by: 'model',
    judges: [...new Set(verdicts.map(({ metadata }) => metadata.generation.model))],
    judged: verdicts.length,
    labels_confirmed: estimate(labels),
    records_confirmed: estimate(labels.map((group) => [group.every(Boolean)])),
    decoys_confirmed: estimate(answers((decoy) => decoy !== null)),
    near_decoys_confirmed: estimate(answers((decoy) => decoy === 'near')),
    coherent: rate('coherent'),
    real: rate('real'),
    feasible: rate('feasible'),
    checks: rate('checks'),
  };
}

const DENIED: Record<string, string> = {
  task: 'not asked for',
  question: 'not asked about',
  argument: 'not stated as labelled',
  omission: 'stated after all',
  reference: 'not named',
};

export function faultsOf({ claims, coherent, real, feasible, checks }: AuditVerdict): string[] {
  return [
    ...claims
      .filter(({ decoy, confirmed }) => !decoy && !confirmed)
      .map(({ kind, name }) => `${name || kind}: ${DENIED[kind] ?? 'not as labelled'}`),
    ...(coherent ? [] : ['not coherent']),
    ...(real === false ? ['not one real need'] : []),
    ...(feasible === false ? ['lacks an input'] : []),
    ...(checks === false ? ['a check is wrong'] : []),
  ];
}

/** Matches stored verdicts with the rows as they stream by, so that none speaks for a record that has changed. */
export class AuditResults {
  readonly #waiting = new Map<string, AuditVerdict[]>();
  readonly #stored: number;
  readonly #auditedHash: string | undefined;
  readonly #hash = new DatasetHash();
  readonly #current: AuditVerdict[] = [];
  readonly #doubts: AuditReport['doubts'] = [];

  /** `auditedHash` is the `DatasetHash` at the time of the audit. */
  constructor(verdicts: readonly AuditVerdict[], auditedHash: string | undefined) {
    for (const verdict of verdicts) entryOf(this.#waiting, verdict.record_hash, () => []).push(verdict);
    this.#stored = verdicts.length;
    this.#auditedHash = auditedHash;
  }

  add(row: Row): void {
    const verdict = this.#waiting.get(this.#hash.add(row))?.pop();
    if (!verdict) return;
    this.#current.push(verdict);
    const faults = faultsOf(verdict);
    if (faults.length > 0 && this.#doubts.length < MOST_CITED) {
      this.#doubts.push({ ...cite(row), faults, note: hideSensitive(verdict.note) });
    }
  }

  result(): AuditReport {
    const outdated = this.#stored - this.#current.length;
    const stale = this.#hash.value !== this.#auditedHash;
    return { ...auditFigures(this.#current), stale, outdated, doubts: this.#doubts };
  }
}
