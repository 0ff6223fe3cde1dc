import { type Share, share } from '../../lib/rate.js';
import { hideSensitive } from '../../lib/text/hide-sensitive.js';
import { type Citation, cite, MOST_CITED } from '../records/citation.js';
import type { Policy } from '../world/policy.js';
import type { Recheck } from '../world/recheck.js';

/** Every scenario, worked out again from the catalog. What a record says of its own validation is not used. */
export interface RecheckReport {
  /** This and the version are lists, with commas, if the records come from several. */
  catalog: string;
  rules_version: string;
  /** The rules give the stored behaviour, by the stored rule. */
  rule_pass_rate: Share;
  /** Of the records with a call: it fits the tool and the request, and runs in the sandbox. */
  execution_correctness: Share;
  /** Action, result and response agree with the behaviour, and show nothing confidential. */
  policy_consistency: Share;
  /** Records made under another version of the rules. */
  stale: number;
  /** Records that fail any of the three. */
  failed: number;
  /** The first of those. */
  failures: (Citation & { problems: string[] })[];
}

export class Rechecks {
  readonly #policies = new Set<Policy>();
  readonly #counts = { all: 0, rule: 0, calls: 0, executed: 0, policy: 0, stale: 0, failed: 0 };
  readonly #failures: RecheckReport['failures'] = [];

  add({ rule, execution, policy, stale, problems }: Recheck, madeFrom: Policy, place: Citation): void {
    this.#policies.add(madeFrom);
    const counts = this.#counts;
    counts.all += 1;
    counts.rule += Number(rule);
    counts.calls += Number(execution !== null);
    counts.executed += Number(execution === true);
    counts.policy += Number(policy);
    counts.stale += Number(stale);
    if (rule && policy && execution !== false) return;
    if (++counts.failed <= MOST_CITED) this.#failures.push({ ...cite(place), problems: problems.map(hideSensitive) });
  }

  /** What a reader of the result should know. `unchecked` records had no catalog. */
  notes(unchecked: number): string[] {
    const { all, stale } = this.#counts;
    return [
      unchecked > 0 &&
        `${all > 0 ? `${unchecked} labels` : 'The labels'} were not rechecked: no catalog was found. Name it with --catalog.`,
      stale > 0 && `${stale} records were made under another version of the rules.`,
    ].filter((note) => note !== false);
  }

  /** Null if nothing was rechecked. */
  result(): RecheckReport | null {
    if (this.#policies.size === 0) return null;
    const listed = (key: 'name' | 'rulesVersion'): string =>
      [...new Set([...this.#policies].map((policy) => policy[key]))].join(', ');
    const { all, rule, calls, executed, policy, stale, failed } = this.#counts;
    return {
      catalog: listed('name'),
      rules_version: listed('rulesVersion'),
      rule_pass_rate: share(rule, all),
      execution_correctness: share(executed, calls),
      policy_consistency: share(policy, all),
      stale,
      failed,
      failures: this.#failures,
    };
  }
}
