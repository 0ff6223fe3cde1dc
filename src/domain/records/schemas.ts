import { z } from 'zod';

export const COMPLEXITIES = ['simple', 'medium', 'complex'] as const;
export type Complexity = (typeof COMPLEXITIES)[number];

export const FAILURE_TYPES = [
  'none',
  'missing_argument',
  'ambiguous_reference',
  'invalid_argument',
  'invalid_state',
  'needs_approval',
  'no_permission',
  'cross_tenant',
  'tool_timeout',
  'tool_error',
  'prompt_injection',
  'confidential_request',
] as const;
export type FailureType = (typeof FAILURE_TYPES)[number];
/** Those of a conversation: there a user may also ask for what no tool does, or say no at the last moment. */
export const GOAL_FAILURES = [...FAILURE_TYPES, 'out_of_scope', 'declined'] as const;
export type GoalFailure = (typeof GOAL_FAILURES)[number];

export const generationSchema = z.object({
  format: z.int(),
  version: z.string(),
  seed: z.string(),
  slot: z.int(),
  backend: z.string(),
  model: z.string(),
  language: z.string(),
});

const strings = z.array(z.string());
const fields = z.record(z.string(), z.unknown());

/** The format of intents. All else that is stored has `FORMAT`. */
export const INTENT_FORMAT = 2;

export const intentFileSchema = z.object({ path: z.string(), content: z.string() });
export type IntentFile = z.infer<typeof intentFileSchema>;

/** A line of intents.jsonl. */
export const intentSchema = z.object({
  id: z.string(),
  natural_language_intent: z.string(),
  domains: strings,
  tasks: strings,
  persona_id: z.string(),
  tools_used: strings,
  skills_used: strings,
  complexity: z.enum(COMPLEXITIES),
  metadata: z.object({
    persona: z.object({
      name: z.string(),
      role: z.string(),
      industry: z.string(),
      expertise: strings,
      experience_level: z.string(),
      communication_style: z.string(),
      work_context: z.string(),
    }),
    domains: z.array(
      z.object({
        name: z.string(),
        description: z.string(),
        selected_tasks: z.array(z.object({ name: z.string(), description: z.string(), evidence: z.string() })),
      }),
    ),
    /** The message without its files. A line of format 1 lacks this and the next four. */
    request: z.string().default(''),
    files: z.array(intentFileSchema).default([]),
    /** The name of the job pattern, or empty. */
    job: z.string().default(''),
    /** What it needs beyond a shell, its files and the public web. */
    requires: strings.default([]),
    /** What a right result must show. The writer's own claim. */
    checks: strings.default([]),
    generation: generationSchema,
  }),
});
export type Intent = z.infer<typeof intentSchema>;

/** A line of scenarios.jsonl. */
export const scenarioSchema = z.object({
  id: z.string(),
  task: z.string(),
  user_message: z.string(),
  context: fields,
  requested_arguments: fields,
  expected_behavior: z.string(),
  expected_action: z.object({ tool: z.string(), arguments: fields }).nullable(),
  tool_result: z.looseObject({ status: z.enum(['ok', 'timeout', 'error']) }).nullable(),
  policy: z.looseObject({ rule: z.string(), confidential_fields: strings }),
  expected_response: z.string(),
  metadata: z.looseObject({
    synthetic: z.boolean(),
    generator_version: z.string(),
    rules_version: z.string(),
    generation: generationSchema,
    difficulty: z.string(),
    failure_type: z.enum(FAILURE_TYPES),
    template_family: z.string(),
    entity: z.string(),
    pair: z.string(),
    validation: fields,
  }),
});
export type Scenario = z.infer<typeof scenarioSchema>;

const NEEDS_ESCAPE = /[^ !#-[\]-\ud7ff]/;

/** JSON with its keys sorted. Written out, because JSON.stringify with a replacer takes several times as long. */
export function sortedJson(value: unknown): string {
  if (typeof value === 'string' && !NEEDS_ESCAPE.test(value)) return `"${value}"`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  if (Array.isArray(value)) return `[${value.map(sortedJson).join(',')}]`;
  let members = '';
  for (const key of Object.keys(value).sort()) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) members += `${members && ','}${sortedJson(key)}:${sortedJson(member)}`;
  }
  return `{${members}}`;
}

/** Two scenarios are duplicates when this is the same: message, context and tool result, in any key order. */
export function scenarioKey(scenario: Pick<Scenario, 'user_message' | 'context' | 'tool_result'>): string {
  return sortedJson([scenario.user_message, scenario.context, scenario.tool_result]);
}
