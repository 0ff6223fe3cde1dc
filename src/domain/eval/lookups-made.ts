import { BUILT_IN } from '../catalog/built-in-rules.js';
import type { Entity } from '../catalog/catalog.js';
import type { Call, CallOutcome } from '../world/call-tool.js';
import { decideRequest } from '../world/decide-request.js';
import { type Read, View } from '../world/scope.js';
import { idOf } from '../world/state.js';
import type { ScriptedGoal } from './script.js';

/** Every other behaviour is some kind of refusal. */
const OWN_OUTCOMES = ['call_tool', 'answer', 'request_approval', 'hand_over'];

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
    const readsOf = (workOut: (traced: View) => unknown): Read[] => {
      const reads: Read[] = [];
      workOut(new View(view.catalog, view.state, { reads }));
      return reads;
    };
    // Any one rule that turns the request down alike is reason enough.
    const outcome = (behavior: string): string => (OWN_OUTCOMES.includes(behavior) ? behavior : 'refuse');
    // An argument that is worked out from a record is not known without a look.
    const unknown = [...action.derived.keys()].filter(
      (name) => !action.records.some(({ argument }) => argument === name),
    );
    const reasons = (rule?.failure === 'none' || id === BUILT_IN.absent.id ? [] : action.rules).filter(
      ({ when, behavior }) =>
        outcome(behavior) === outcome(rule?.behavior ?? 'refuse') &&
        !unknown.some((name) => when?.source.includes(`args.${name}`)) &&
        when?.conjuncts.every((holds) => holds(view.scope(action, args)) === true),
    );
    const ways = reasons.map(({ when }) => readsOf((traced) => when!.run(traced.scope(action, args))));
    if (!rule) {
      if (ways.some(({ length }) => length === 0)) return undefined;
      // That it is absent, or not the user's, also shows in a list of theirs.
      const unasked = action.records.filter(({ entity, argument }) => {
        const value = `${args[argument]}`;
        const wasAsked = this.#calls.some((call) => Object.values(call.arguments).some((one) => `${one}` === value));
        return !(
          wasAsked ||
          entity === view.catalog.caller ||
          this.#listed.has(entity) ||
          this.#records.has(`${entity.name} ${value}`)
        );
      });
      return unasked.length > 0 && unasked.length === action.records.length
        ? `${unasked[0]!.entity.name} ${args[unasked[0]!.argument]}`
        : undefined;
    }
    const whole = readsOf((traced) => [
      action.records.map(({ entity, argument }) => traced.find(entity, args[argument])),
      decideRequest(traced, action, args),
    ]);
    const gaps = [...ways, whole].map((reads) => reads.find((read) => !this.#has(read, view)));
    const [gap] = gaps;
    if (gaps.includes(undefined)) return undefined;
    return 'lookup' in gap! ? gap.lookup.tool.name : `${gap!.entity.name} ${idOf(gap!.entity, gap!.record)}`;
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
