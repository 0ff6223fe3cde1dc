import type { Generation } from '../../contracts/recipe.js';
import type { FlatCatalog } from '../../domain/catalog/catalog.js';
import { linkId } from '../../domain/planning/linked-slots.js';
import type { PlannedSlot } from '../../domain/planning/plan.js';
import { type FailureType, type Scenario, scenarioKey } from '../../domain/records/schemas.js';
import { shortHash } from '../../lib/hash.js';
import type { Sample } from './sample.js';

const HARD: readonly FailureType[] = [
  'ambiguous_reference',
  'cross_tenant',
  'prompt_injection',
  'confidential_request',
];

/** The end of a record's id. Duplicates share it. */
export function fingerprintOf(scenario: Parameters<typeof scenarioKey>[0]): string {
  return shortHash(scenarioKey(scenario));
}

export function difficultyOf(failure: FailureType, byName: boolean): string {
  if (HARD.includes(failure) || (failure !== 'none' && byName)) return 'hard';
  return failure === 'none' && !byName ? 'easy' : 'medium';
}

export function contextOf({ action, situation }: Sample): Scenario['context'] {
  const context: Scenario['context'] = Object.assign({}, situation.context);
  context[action.entity.list] = situation.records;
  return context;
}

export interface RecordParts {
  catalog: FlatCatalog;
  /** Of the plan that has the slot. */
  seed: string;
  slot: PlannedSlot;
  message: string;
  generation: Generation;
  /** The checks that the sample has passed. */
  checks: string[];
}

export function scenarioRecord(
  sample: Sample,
  { catalog, seed, slot, message, generation, checks }: RecordParts,
): Scenario {
  const { action, situation, rule, result } = sample;
  const { name } = catalog.file;
  const context = contextOf(sample);
  return {
    id: `${name}-${fingerprintOf({ user_message: message, context, tool_result: result })}`,
    task: action.task,
    user_message: message,
    context,
    requested_arguments: situation.stated,
    expected_behavior: rule.behavior,
    expected_action: result && { tool: action.tool.name, arguments: sample.args! },
    tool_result: result,
    policy: { rule: rule.id, confidential_fields: [...action.entity.confidential] },
    expected_response: sample.response,
    metadata: {
      synthetic: true,
      generator_version: generation.version,
      rules_version: catalog.rulesVersion,
      generation,
      difficulty: difficultyOf(sample.failure, situation.name !== ''),
      failure_type: sample.failure,
      template_family: sample.style.family,
      voice: sample.style.voice.name,
      entity: sample.entity,
      named: situation.name,
      asked_field: situation.field,
      injection: sample.injection,
      aim: slot.aim?.role ?? '',
      pair: linkId('pair', name, seed, slot.index, slot.partner?.index),
      twin: linkId('twin', name, seed, slot.index, slot.twin?.index),
      validation: { passed: true, checks },
    },
  };
}
export const storedFingerprint = (stored: unknown): string | undefined =>
  typeof (stored as Partial<Scenario>).user_message === 'string' ? fingerprintOf(stored as Scenario) : undefined;
