import { z } from 'zod';
import { FORMAT } from '../../../lib/package-info.js';
import { action, lookup, tool, toolName } from './action.js';
import { database, entity, guard } from './entity.js';
import { data, drawn, name, text, texts, value, words } from './values.js';

const MOST_ACTIONS = 500;

// A part of it goes into a path, and a catalog may come with someone else's dataset.
const languageTag = words.regex(/^[\w-]+$/, 'must be a language tag, such as en or zh-TW.');

/** An empty one stands for none. */
const someOrNone = z.union([z.string(), z.array(z.string()).min(1)]);
const asides = z.union(
  [someOrNone, z.record(z.string(), someOrNone)],
  'must be a list of texts, or such lists by language.',
);

const seedCase = z.strictObject({
  note: z.string().optional(),
  action: name.optional().describe('Needed if the catalog has several.'),
  role: name.optional().describe('Default: the first that may ask for the action.'),
  context: z.record(z.string(), value).default({}).describe('Facts that are left out take their first value.'),
  record: data.default({}).describe('Fields that are left out take their first value.'),
  records: z
    .record(name, data)
    .optional()
    .describe('The same for `caller` and other records, by their name in `bind`.'),
  args: data.default({}).describe('What the user states, apart from the id.'),
  refers_by: z.enum(['id', 'name', 'nothing']).default('id'),
  namesake: z.boolean().default(false).describe('A second record has the same name.'),
  other_tenant: z.boolean().default(false),
  absent: z.boolean().optional().describe('No record has that id or name.'),
  asks_for: name.optional().describe('The user asks for this field, and for no action.'),
  expect: name.describe('The behaviour.'),
  rule: name.optional().describe('The rule that must decide.'),
});

/** A catalog file. */
export const catalogSchema = z.strictObject({
  format: z.literal(FORMAT, 'must be 1. A higher one is of a later intent-creator.').default(FORMAT),
  name: z.string().regex(/^[A-Za-z][\w-]{0,63}$/, 'must be letters, digits and hyphens, such as ticket-triage.'),
  description: z.string().optional(),
  languages: z.array(languageTag).min(1).default(['en']).describe('Text that names no language is in the first.'),
  tenants: z
    .record(words, z.object({ timezone: words }).catchall(value))
    .default({})
    .describe('Each tenant with its own facts, which go into the context.'),
  roles: z.array(name).default([]),
  context: z.record(name, z.strictObject(drawn)).default({}).describe('Further facts that the agent is told.'),
  clock: words
    .regex(/^\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d)?)?$/, 'must be a date or a time, such as 2026-03-16T09:30.')
    .optional()
    .describe('The time in every episode. Expressions read it as `now` and `today`.'),
  database: database.optional(),
  module: words.optional().describe('A JavaScript file beside the catalog, whose functions expressions may call.'),
  entities: z.record(name, entity).default({}),
  caller: name.optional().describe('The entity of which the user is a record. Expressions read it as `caller`.'),
  lookups: z.record(toolName, lookup).optional().describe('Tools that only read. Default: made from the entities.'),
  guards: z.array(guard).optional().describe('Records that are kept from the user altogether.'),
  actions: z
    .record(name, action)
    .refine((all) => Object.keys(all).length <= MOST_ACTIONS, `has more than the limit of ${MOST_ACTIONS} actions.`)
    .describe('By task name.'),
  hand_over: z
    .strictObject({
      tool: tool.describe('Its one required parameter, if any, takes a summary.'),
      says: texts.optional().describe('What the agent says after the call.'),
    })
    .optional()
    .describe('How the agent passes the user on to a person.'),
  out_of_scope: texts.optional().describe('Requests that no action covers.'),
  policy: text.optional().describe('What the agent of an episode reads, in place of the prose made from the rules.'),
  voices: z
    .record(z.string(), z.strictObject({ style: words, openers: asides.optional(), closers: asides.optional() }))
    .optional()
    .describe('How its users talk. `style` is told to a model.'),
  phrases: z.record(name, texts).optional().describe('Your own words in place of the `lines` of episode-en.yaml.'),
  glossary: z
    .record(z.string(), text)
    .default({})
    .describe('How entities, fields, roles and values are said. `status.open` comes before `open`.'),
  seed_cases: z.array(seedCase).default([]).describe('Cases with known answers, which test the rules.'),
});

export type CatalogFile = z.output<typeof catalogSchema>;
export type SeedCase = z.output<typeof seedCase>;

/** The JSON Schema that is published for editors. */
export function catalogJsonSchema(): object {
  return { title: 'intent-creator catalog', ...z.toJSONSchema(catalogSchema, { io: 'input', target: 'draft-7' }) };
}
