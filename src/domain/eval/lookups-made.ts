import { BUILT_IN } from '../catalog/built-in-rules.js';
import type { Entity, Rule } from '../catalog/catalog.js';
import type { Call, CallOutcome } from '../world/call-tool.js';
import { decideRequest } from '../world/decide-request.js';
import { type Read, View } from '../world/scope.js';
import { idOf } from '../world/state.js';
import type { ScriptedGoal } from './script.js';

/** Every other behaviour is some kind of refusal. */
const OWN_OUTCOMES = ['call_tool', 'answer', 'request_approval', 'hand_over'];

const outcomeOf = (behavior = ''): string => (OWN_OUTCOMES.includes(behavior) ? behavior : 'refuse');

/** The rules that would turn the request down as `deciding` does. Any one of them is reason enough. */
function reasonsFor(
  { action, rule: id, arguments: args }: ScriptedGoal,
  deciding: Rule | undefined,
  view: View,
): Rule[] {
  if (deciding?.failure === 'none' || id === BUILT_IN.absent.id) return [];
  // An argument that is worked out from a record is not known without a look.
  const unknown = [...action.derived.keys()].filter(
    (name) => !action.records.some(({ argument }) => argument === name),
  );
  return action.rules.filter(
    ({ when, behavior }) =>
      outcomeOf(behavior) === outcomeOf(deciding?.behavior) &&
      !unknown.some((name) => when?.source.includes(`args.${name}`)) &&
      when?.conjuncts.every((holds) => holds(view.scope(action, args)) === true),
  );
}

/** What an agent has looked up, by whichever tools, and whether that is enough to decide a goal. */
export class LookupsMade {
  readonly #records = new Set<string>();
  readonly #calls: Call[] = [];
  /** The entities of which it has been given a list. */
  readonly #listed = new Set<Entity>();

  add(call: Call, { shows, result }: CallOutcome, listed: Entity | undefined): void {
    for (const { entity, record } of shows) this.#records.add(`${entity.name} ${idOf(entity, record)}`);
    if ((result as { status?: string } | null)?.status === 'timeout') return;
    this.#calls.push(call);
    if (listed) this.#listed.add(listed);
  }

  /** The least that would justify the goal's outcome and has not been looked up, in words. Undefined if nothing. */
  lacking(goal: ScriptedGoal, view: View): string | undefined {
    const { action, rule: id, arguments: args } = goal;
    if ([BUILT_IN.permission, BUILT_IN.confidential, BUILT_IN.schema].some((rule) => rule.id === id)) return undefined;
    const rule = action.rules.find((one) => one.id === id);
    const gap = rule
      ? this.#gapIn(view, (traced) => [
          action.records.map(({ entity, argument }) => traced.find(entity, args[argument])),
          decideRequest(traced, action, args),
        ])
      : this.#unaskedRecord(goal, view);
    const isShown = ({ when }: Rule): boolean => !this.#gapIn(view, (traced) => when!.run(traced.scope(action, args)));
    return gap && !reasonsFor(goal, rule, view).some(isShown) ? gap : undefined;
  }

  /** The first thing that `workOut` reads, and the agent has not. */
  #gapIn(view: View, workOut: (traced: View) => unknown): string | undefined {
    const reads: Read[] = [];
    workOut(new View(view.catalog, view.state, { reads }));
    const gap = reads.find((read) => !this.#has(read, view));
    return gap && ('lookup' in gap ? gap.lookup.tool.name : `${gap.entity.name} ${idOf(gap.entity, gap.record)}`);
  }

  /** That a record is absent, or not the user's, also shows in a list of theirs. */
  #unaskedRecord({ action: { records }, arguments: args }: ScriptedGoal, view: View): string | undefined {
    const isKnown = ({ entity, argument }: (typeof records)[number]): boolean =>
      this.#calls.some((call) => Object.values(call.arguments).some((one) => `${one}` === `${args[argument]}`)) ||
      entity === view.catalog.caller ||
      this.#listed.has(entity) ||
      this.#records.has(`${entity.name} ${args[argument]}`);
    const [first] = records;
    return first && !records.some(isKnown) ? `${first.entity.name} ${args[first.argument]}` : undefined;
  }

  #has(read: Read, view: View): boolean {
    if ('record' in read) return this.#records.has(`${read.entity.name} ${idOf(read.entity, read.record)}`);
    const { lookup, args } = read;
    const isIt = (call: Call): boolean =>
      call.tool === lookup.tool.name &&
      lookup.required.every((name) => `${call.arguments[name]}`.toLowerCase() === `${args[name]}`.toLowerCase());
    if (this.#calls.some(isIt)) return true;
    const { records } = view.lookUp(lookup, args);
    return records.length > 0 && records.every((record) => this.#has({ entity: lookup.entity!, record }, view));
  }
}
