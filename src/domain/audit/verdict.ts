import { createHash } from 'node:crypto';
import { z } from 'zod';
import { shortHash } from '../../lib/hash.js';
import { FORMAT } from '../../lib/package-info.js';
import { CLAIM_KINDS } from '../judging/claims.js';
import type { Row } from '../records/row.js';
import { generationSchema } from '../records/schemas.js';

const claimSchema = z.object({
  kind: z.enum(CLAIM_KINDS),
  name: z.string(),
  /** Null for a claim of the label. A `near` decoy is one that is easily taken for true. */
  decoy: z.enum(['near', 'far']).nullable(),
  confirmed: z.boolean(),
});

export const auditVerdictSchema = z.object({
  format: z.literal(FORMAT, 'is of a later intent-creator. Upgrade to read it.'),
  /** The id of the record that was judged. */
  id: z.string(),
  /** A hash of its text and labels, by which an edit is noticed. */
  record_hash: z.string(),
  labelled_by: z.literal('model'),
  claims: z.array(claimSchema),
  /** It is neither garbled nor contrived. */
  coherent: z.boolean(),
  /** It reads as one real need, with no padding. This and the next two are null where they were not asked. */
  real: z.boolean().nullable().default(null),
  /** The agent has every input. */
  feasible: z.boolean().nullable(),
  /** Its checks are right. */
  checks: z.boolean().nullable().default(null),
  note: z.string(),
  metadata: z.object({
    generation: generationSchema,
  }),
});
/** A line of audit.jsonl. */
export type AuditVerdict = z.infer<typeof auditVerdictSchema>;

/** Covers all that a verdict is about, and not how the line is spelt. */
export function recordHash(row: Row): string {
  return shortHash(JSON.stringify([row.id, row.label, row.kind.judgedLabels(row.record)]) + row.text);
}

/** A hash of all the records of a dataset, in order. */
export class DatasetHash {
  readonly #hash = createHash('sha256');

  /** Returns the row's own hash. */
  add(row: Row): string {
    const own = recordHash(row);
    this.#hash.update(own);
    return own;
  }

  get value(): string {
    return this.#hash.copy().digest('hex').slice(0, 16);
  }
}

export const AUDIT_NAME = 'audit';
