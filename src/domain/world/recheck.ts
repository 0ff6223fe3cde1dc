import { InputError } from '../../lib/errors.js';
import { ModuleNotLoaded } from './scope.js';

/** A stored record, worked out again from the catalog. */
export interface Recheck {
  /** The rules give the stored behaviour, by the stored rule. */
  rule: boolean;
  /** The stored calls fit their tools and the request, and run in the sandbox. Null with no call. */
  execution: boolean | null;
  /** What the agent says and does agrees with the behaviour, and nothing confidential or foreign is shown. */
  policy: boolean;
  /** The record was made under another version of the rules. */
  stale: boolean;
  /** What is wrong, in words. */
  problems: string[];
}

export function failedRecheck(stale: boolean, hasCall: boolean, problem: string): Recheck {
  return { rule: false, execution: hasCall ? false : null, policy: false, stale, problems: [problem] };
}

/** A record on which an expression cannot be worked out fails, and stops nothing. */
export function recheckOrFail(stale: boolean, hasCall: boolean, recheck: () => Omit<Recheck, 'stale'>): Recheck {
  try {
    return { ...recheck(), stale };
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof ModuleNotLoaded) throw error;
    return failedRecheck(stale, hasCall, `the record lacks what the catalog reads at ${error.problems[0]!.field}`);
  }
}
