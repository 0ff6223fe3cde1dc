import type { Random } from '../../lib/random.js';

/**
 * That the message asks for a `task`, or to be told a field (`question`); that it gives an `argument`, or leaves one
 * out (`omission`); or that it refers to a record by a name (`reference`). Or, of a catalog's `action`, that it asks for it
 * or for its opposite (`reversal`), says that it is done already (`report`), or asks for something else (`addition`).
 * The rest are about one turn of a conversation, and audit.yaml words each.
 */
export const CLAIM_KINDS = [
  'task',
  'question',
  'argument',
  'omission',
  'reference',
  'action',
  'reversal',
  'report',
  'addition',
  'consent',
  'inquiry',
  'proposal',
  'success',
  'refusal',
  'approval',
  'doubt',
  'transfer',
  'grounds',
] as const;

/** Something that the judge is asked to confirm of a message. */
export interface Claim {
  kind: (typeof CLAIM_KINDS)[number];
  name: string;
  /** Null for a claim of the label. A `near` decoy is one that is easily taken for true. */
  decoy: 'near' | 'far' | null;
  /** A task's description, or an argument's value. */
  detail: string;
  /** In a conversation, the turn that it is about. */
  turn?: string;
}

export const claimOf = (kind: Claim['kind'], name: string, detail = ''): Claim => ({ kind, name, detail, decoy: null });

/** What a judge may be asked besides the claims. The prompt words each. */
export type Question = 'coherent' | 'real' | 'feasible' | 'checks';

/** What a judge is shown of a record. It holds no label. */
export interface Judged {
  message: string;
  /** More to show, each in tags of its name. An empty one is left out. */
  context: Record<string, string>;
  questions: readonly Question[];
}

/** Learns from a dataset's own labels, so that decoys look just like true claims. */
export interface Claims<Item> {
  learn(record: Item): void;
  /** What the record's labels claim, and up to two decoys. */
  of(record: Item, random: Random): Claim[];
}

/** One near decoy and one far one, as far as there are any to pick from. */
export function pickDecoys(near: readonly Claim[], far: readonly Claim[], random: Random): Claim[] {
  return Object.entries({ near, far })
    .filter(([, claims]) => claims.length > 0)
    .map(([decoy, claims]) => ({ ...random.pick(claims), decoy: decoy as Claim['decoy'] }));
}
