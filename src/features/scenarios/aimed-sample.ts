import { faultOfScenario } from '../../domain/eval/script.js';
import { traitsOf } from '../../domain/eval/traits.js';
import { scopeOf } from '../../domain/flat/decide.js';
import { closestDraft } from '../../domain/planning/aim.js';
import type { PlannedSlot } from '../../domain/planning/plan.js';
import { makeSample, type Sample, type World } from './sample.js';
import type { SpaceCell } from './sampling/space.js';

function traitsOfSample({
  action,
  situation,
  matches,
  args,
  rule,
  failure,
  message,
  result,
  injection,
}: Sample): string[] {
  const call = result && { tool: action.tool.name, arguments: args! };
  return traitsOf({
    action,
    rule: rule.id,
    failure_type: failure,
    scope: args && scopeOf(action, situation.context, matches[0]!, situation.stated),
    args: args ?? (situation.field ? { [action.idArgument]: matches[0]?.id } : {}),
    fault: faultOfScenario({
      expected_action: call,
      tool_result: result,
      user_message: message,
      metadata: { injection },
    }),
    turns: [{ act: 'request', text: message }],
  });
}

/** A draw of a slot. One that is aimed, and its partner, come from the stream that fits the target best. */
export function sampleFor(world: World, seed: string, slot: PlannedSlot<SpaceCell>, draw: number): Sample {
  const target = slot.aim?.role === 'partner' ? slot.partner! : slot;
  if (!target.aim) return makeSample(world, seed, slot, draw);
  const fitting = closestDraft(
    target.aim.traits,
    (tries) => `${seed} ${tries}`,
    (own) => traitsOfSample(makeSample(world, own, target, target.partner ? 0 : draw)),
  );
  return makeSample(world, fitting, slot, draw);
}
