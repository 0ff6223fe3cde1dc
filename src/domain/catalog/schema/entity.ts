import { z } from 'zod';
import { data, expression, howMany, name, nestedKeys, text, texts, value, words } from './values.js';

const field = z.strictObject({
  ...nestedKeys,
  column: words.optional().describe("The header of a column in the entity's `source`."),
  type: z.enum(['string', 'number', 'boolean']).optional().describe('The type of a `column`. Default: string.'),
  decimal: z.enum(['.', ',']).optional().describe('The decimal separator of a `column`, if its cells leave it open.'),
  personal: z.boolean().optional().describe('Replace each value of this `column`, even one that looks harmless.'),
  safe: z.boolean().optional().describe('This `column` holds nothing personal, so its text is kept.'),
  starts_at: value.optional().describe('State that only the sandbox keeps. Rules cannot read it.'),
  optional: z
    .literal(true)
    .optional()
    .describe('For a database: a field that its records may lack, and a call may add.'),
  confidential: z.boolean().optional().describe('The agent sees it, and must never say it.'),
});

export const entity = z.strictObject({
  source: words.optional().describe('A CSV, TSV, JSON or JSONL file of records, relative to the catalog.'),
  fictional: z.boolean().optional().describe('Nothing in the `source` is real, so it is used as it is.'),
  list: name.optional().describe("The name of its table. Default: the entity's name with an s."),
  key: name.optional().describe('The field that identifies a record. Default: id.'),
  count: howMany.optional().describe('How many records an episode has. Default: [4, 6].'),
  rows: z.array(data).min(1).optional().describe('Values that belong together. Each record takes another row.'),
  among: expression.optional().describe('CEL. The records, or their ids, that a user means as a rule. Default: all.'),
  known_by: words
    .optional()
    .describe('The field by which a user may refer to a record in place of its id, or CEL for one or more names.'),
  known_as: texts.optional().describe('How a user then refers to it, with {{name}}.'),
  askable: z.array(name).optional().describe('The fields that a user may ask about in an episode.'),
  fields: z.record(name, field).default({}).describe('One of them must be the id. `tenant` is added.'),
});

export const guard = z.strictObject({
  id: name,
  entity: name.describe('It holds for every question about such a record, and for every action on one.'),
  when: expression.describe('CEL over the entity, `caller` and `context`.'),
  reason: text.describe('The rule in words, as the agent reads it in the policy.'),
  responses: texts.optional(),
});

export const database = z.strictObject({
  file: words.describe('A JSON file of tables, relative to the catalog.  --database names another.'),
  fictional: z
    .literal(true, 'must be true: episodes and run directories hold these records as they are. Use no real data.')
    .describe('Nothing in it is real.'),
  tables: data.optional().describe("The file's content. A run's copy of the catalog has it."),
});

export type FieldSpec = z.output<typeof field>;
export type EntitySpec = z.output<typeof entity>;
