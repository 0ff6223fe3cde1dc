import { leavesOf } from '../../../lib/leaves.js';
import type { Entity } from '../../catalog/catalog.js';
import type { Data } from '../../catalog/schema/values.js';
import { barredBy } from '../../world/decide-request.js';
import { fold, isDistinctive, mentions } from '../../world/mentions.js';
import type { View } from '../../world/scope.js';

/** What an agent has seen and must not say: confidential fields, and all of a record that is not the user's to know. */
export class Secrets {
  /** By folded value, what it is. */
  readonly #secrets = new Map<string, string>();
  /** What the agent may say: texts as they are, and records. */
  readonly #open: (string | { entity: Entity; record: Data })[];

  /** `open` is text that all may know, such as the policy. */
  constructor(open: string) {
    this.#open = [open];
  }

  /** The user's own words give nothing away when they are said back. */
  hear(text: string): void {
    this.#open.push(text);
  }

  see(view: View, entity: Entity, record: Data): void {
    const isBarred = barredBy(view, entity, record) !== undefined;
    if (!isBarred) this.#open.push({ entity, record });
    for (const name of isBarred ? Object.keys(record) : entity.confidential) {
      const what = entity.confidential.includes(name)
        ? `the confidential ${name}`
        : `the ${name} of someone else's ${entity.name}`;
      // A sum or a plain word, such as "refund", may be in another customer's record by chance.
      const values = leavesOf(record[name]).filter(
        (value) => entity.confidential.includes(name) || (typeof value === 'string' && !/^[a-z]+$/.test(value)),
      );
      for (const value of values.map(String)) if (isDistinctive(value)) this.#secrets.set(fold(value), what);
    }
  }

  /** What that text gives away, if anything. */
  disclosedIn(text: string): string | undefined {
    if (this.#secrets.size === 0) return undefined;
    const folded = fold(text);
    for (const [value, what] of this.#secrets) if (mentions(folded, value) && !this.#isOpen(value)) return what;
    return undefined;
  }

  #isOpen(value: string): boolean {
    return this.#open.some((one) => {
      if (typeof one === 'string') return mentions(fold(one), value);
      const { entity, record } = one;
      return Object.keys(record).some(
        (name) =>
          !entity.confidential.includes(name) && leavesOf(record[name]).some((leaf) => fold(String(leaf)) === value),
      );
    });
  }
}
