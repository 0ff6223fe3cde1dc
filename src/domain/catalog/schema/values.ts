import { z } from 'zod';

export const words = z.string().trim().min(1);
export const name = z
  .string()
  .regex(/^[A-Za-z_]\w{0,63}$/, 'must be letters, digits and underscores, such as max_refund.');
export const value = z.union([z.string(), z.number(), z.boolean()], 'must be text, a number, true or false.');
export const expression = z.union([words, z.boolean(), z.number()], 'must be a CEL expression, written as text.');

export const text = z.union(
  [words, z.record(z.string(), words)],
  'must be text, or text by language: { en: …, zh: … }.',
);
const oneOrMore = z.union([words, z.array(words).min(1)]);
export const texts = z.union(
  [oneOrMore, z.record(z.string(), oneOrMore)],
  'must be text, a list of texts, or such lists by language. Put quotes around text that holds ": " or begins with [ or {.',
);

export const data = z.record(z.string(), z.unknown());
export const howMany = z.union(
  [z.int().min(0).max(100), z.tuple([z.int().min(0).max(100), z.int().min(0).max(100)])],
  'must be a whole number up to 100, or the least and the most, such as [1, 3].',
);

export const drawn = {
  values: z
    .array(
      z.union(
        [z.string(), z.number(), z.boolean(), z.null(), z.record(z.string(), z.string())],
        'must be text, a number, true, false, null, or text by language.',
      ),
    )
    .min(1)
    .optional()
    .describe('One of these. Repeat a value to make it commoner.'),
  range: z.tuple([z.number(), z.number()]).optional().describe('A number from the first to the second.'),
  step: z.number().positive().optional().describe('The smallest difference within `range`. Default: 1.'),
  pattern: words.optional().describe('Text in which each # is a digit, each ? a capital and each * a hex digit.'),
};

/** The ways to draw a value that a record, an argument and a `bind` share. */
export const composed = {
  ...drawn,
  names: z.literal(true).optional().describe("A fictional person's name, in the language of the run."),
  date: z.tuple([z.int(), z.int()]).optional().describe('A date, from so many days after the `clock` to so many.'),
  rows: z.array(data).min(1).optional().describe('One of these sets of values, which belong together.'),
  list: howMany.optional().describe('A list of so many different values, in place of one.'),
};

const related = z.strictObject({
  ...composed,
  ref: name.optional().describe('The id of a record of this entity.'),
  where: expression.optional().describe('CEL. Which records a `ref` may point to, each as `it`.'),
  from: expression.optional().describe('CEL over the fields above it.'),
});
type Nested = z.output<typeof related> & { fields?: Record<string, Nested> };

/** All ways to draw a value, at any depth. */
export const nestedKeys = {
  ...related.shape,
  fields: z
    .record(
      name,
      z.lazy((): z.ZodType<Nested> => nested),
    )
    .optional()
    .describe('A value with fields of its own.'),
};
const nested: z.ZodType<Nested> = z.strictObject(nestedKeys);

export type Value = z.output<typeof value>;
/** A field that is undefined is absent, for CEL and in JSON alike. */
export type Fields = Record<string, Value | undefined>;
/** A record or the arguments of a call, whose values may be lists and nested. */
export type Data = Record<string, unknown>;
/** The values of an expression's variables, where all are flat. */
export type FlatScope = Record<string, Fields>;
