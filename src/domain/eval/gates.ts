import { type Bounds, type Gated, gateChecker } from '../../lib/gates.js';
import type { EvalSummary } from './summary.js';

const FIGURES = {
  pass_rate: ({ pass_rate }: EvalSummary) => pass_rate.rate,
  all_trials: ({ all_trials }: EvalSummary) => all_trials.rate,
  pair_rate: ({ pair_rate }: EvalSummary) => pair_rate.rate,
};
export type EvalBounds = Bounds<keyof typeof FIGURES>;

export const evalGates = (bounds: EvalBounds): ((summary: EvalSummary) => Gated) =>
  gateChecker(FIGURES, FIGURES, bounds);
