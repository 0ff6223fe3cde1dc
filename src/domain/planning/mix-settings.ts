import { z } from 'zod';
import { nearest } from '../../lib/input/nearest.js';
import { FAILURE_TYPES, GOAL_FAILURES, type GoalFailure } from '../records/schemas.js';

/** Shares by failure type or by rule id. */
export type Mix = Partial<Record<string, number>>;

const share = z.number('must be a number from 0 to 1.').min(0).max(1);
const weight = z.number('must be a number, 0 or more.').min(0).max(1e6);
const someAboveZero = (weights: object): boolean => Object.values(weights).some((value) => value > 0);

function sharesSchema(types: readonly GoalFailure[]) {
  const mix = z
    .record(z.string(), weight)
    .superRefine((shares, context) => {
      // Any other key may be a rule, which only the catalog can tell.
      for (const key of Object.keys(shares)) {
        const meant = nearest(key, types);
        if (meant && meant !== key)
          context.addIssue({ code: 'custom', path: [key], message: `is not a failure type. Did you mean "${meant}"?` });
      }
    })
    .refine(someAboveZero, 'must give some failure type a share above 0.') as z.ZodType<Mix, Mix>;
  return z.strictObject({ mix: mix.nullable(), default_mix: mix, pairs: share, questions: share, aimed: share });
}

/** The `scenarios` section of config.yaml. */
export const scenariosSchema = sharesSchema(FAILURE_TYPES);

/** The `episodes` section. */
export const episodesSchema = sharesSchema(GOAL_FAILURES).extend({
  goals: z
    .array(weight)
    .min(1)
    .max(4, 'must be at most four shares: for one, two, three and four goals.')
    .refine(someAboveZero, 'must have a share above 0.'),
});

export type MixSettings = z.output<typeof scenariosSchema>;
