import { entryOf } from '../../../lib/maps.js';
import type { Random } from '../../../lib/random.js';
import { BUILT_IN } from '../../catalog/built-in-rules.js';
import type { Action, Rule } from '../../catalog/catalog.js';
import type { Comparison } from '../../catalog/cel/expression.js';
import type { Data } from '../../catalog/schema/values.js';
import { rulesInOrder } from '../../world/decide-request.js';
import { idOf, recordOf, rowsOf, type State, withField, withRecord } from '../../world/state.js';
import { aimedValue, scaleOf } from './aim-value.js';
import { type Case, caseOf, type Draft, differingBinds, isClear, type Pinned, pinned } from './case.js';
import { drawState, type Materials } from './draw-state.js';
import { type Fact, type FactKind, namesBehind, requestFacts } from './facts.js';

const AIMED = 0.5;
/** A step that leads away from the rule is kept this often, since a rule may need two facts to change at once. */
const DETOUR = 0.04;
const [STARTS, CALLERS] = [24, 3];
const NEAR_THRESHOLD = 0.45;
/** The share of pairs on a number or a date that are moved up to the threshold, one step apart. */
const TIGHT_SHARE = 0.6;

/** What can be changed to make a rule hold or fail. */
interface Levers {
  kinds: FactKind[];
  comparisons: Comparison[];
}

/** Which facts a search may change: all, those that show as one value, or only what the user chooses. */
export type Freedom = 'all' | 'single' | 'request';

/** A case that calls the tool, and one that differs from it in one fact and does not. */
export type Contrast = [calls: Case, fails: Case];

/** Finds cases of one action for a given rule, by changing one fact at a time and keeping what leads towards it. */
export class CaseSearch {
  readonly action: Action;
  readonly #materials: Materials;
  readonly #world: readonly FactKind[];
  readonly #order: Rule[];
  readonly #levers = new Map<Rule | undefined, Map<Freedom, Levers>>();

  constructor(action: Action, materials: Materials, world: readonly FactKind[]) {
    this.action = action;
    this.#materials = materials;
    this.#world = world;
    this.#order = rulesInOrder(action);
  }

  caseOf(draft: Draft, random: Random): Case | undefined {
    return caseOf(this.#materials, this.action, draft, random);
  }

  /** Any case, in that state or else in a new one. */
  any(random: Random, given?: State): Case | undefined {
    const { caller } = this.#materials.catalog;
    let state = given;
    for (let tries = 0; tries < (given ? CALLERS : STARTS); tries++) {
      // Another caller may have something to pick from, and costs far less than another world.
      if (!given && caller && tries % CALLERS > 0)
        state = { ...state!, caller: idOf(caller, random.pick(rowsOf(state!, caller))) };
      else if (!given) state = drawState(this.#materials, random);
      const found = this.caseOf({ state: state!, choices: {} }, random);
      if (found) return found;
    }
    return undefined;
  }

  /** A case that `rule` decides, in a new world. */
  find(rule: Rule, steps: number, random: Random): Case | undefined {
    const spoilt = rule === BUILT_IN.absent || rule === BUILT_IN.tenant;
    const start = this.any(random);
    const found = start && this.climb(start, spoilt ? this.usualRule(random) : rule, steps, 'all', random);
    if (!found) return undefined;
    if (spoilt) return this.#spoil(found, rule, random);
    return random.chance(NEAR_THRESHOLD)
      ? this.#keeping(found, this.#step(found, this.#leversOf(undefined, 'single'), 1, random))
      : found;
  }

  /** A rule that grants the request or, if none does, the last. */
  usualRule(random: Random): Rule {
    return (
      random.pick(this.action.rules.filter(({ behavior }) => behavior === 'call_tool')) ?? this.action.rules.at(-1)!
    );
  }

  /** From `start` to a case that `rule` decides. Each fact that is changed on the way is added to `changed`. */
  climb(start: Case, rule: Rule, steps: number, freedom: Freedom, random: Random, changed?: Fact[]): Case | undefined {
    const goal = this.#order.indexOf(rule);
    const placeOf = (one: Case): number => (one.rule ? this.#order.indexOf(one.rule) : Infinity);
    const progress = (one: Case): number => {
      if (placeOf(one) < goal) return placeOf(one);
      const parts = rule.when?.conjuncts ?? [];
      return (
        goal +
        (one.rule === rule ? 1 : rule.guard ? 0 : parts.filter((holds) => holds(one.scope)).length / (parts.length + 1))
      );
    };
    let [here, best] = [start, progress(start)];
    for (let step = 0; ; step++) {
      if (here.rule === rule && isClear(here)) return here;
      if (step === steps) return undefined;
      const inTheWay = here.rule === rule ? undefined : placeOf(here) < goal || !rule.when ? here.rule : rule;
      const levers = this.#leversOf(inTheWay, freedom);
      if (levers.kinds.length === 0) return undefined;
      const stray =
        inTheWay === rule && this.#isGuard(rule)
          ? { ...levers, kinds: [...levers.kinds, ...requestFacts(this.action, true)] }
          : levers;
      const [next, fact] = this.#step(here, stray, AIMED, random) ?? [];
      if (!next) continue;
      const score = progress(next);
      if (score < best && !random.chance(DETOUR)) continue;
      [here, best] = [next, score];
      changed?.push(fact!);
    }
  }

  /** A case with many facts drawn afresh, under whatever rule that leads to or, with `keep`, under the same. */
  shake(start: Case, steps: number, keep: boolean, random: Random): Case {
    const levers = {
      kinds: [...this.#world, ...requestFacts(this.action)],
      comparisons: this.#leversOf(undefined, 'all').comparisons,
    };
    let here = start;
    for (let step = 0; step < steps; step++) {
      const moved = this.#step(here, random.chance(0.5) ? levers : this.#leversOf(undefined, 'all'), AIMED, random);
      here = keep ? this.#keeping(here, moved) : (moved?.[0] ?? here);
    }
    return here;
  }

  /** The pair for a case that does not call the tool. Its second half is decided by the same rule. */
  contrast(failing: Case, steps: number, random: Random): Contrast | undefined {
    const rule = failing.rule!;
    const start = this.caseOf({ state: failing.state, choices: pinned(failing) }, random)!;
    if (rule === BUILT_IN.absent || rule === BUILT_IN.tenant) {
      const calls = this.unspoilt(start, random);
      return calls?.rule?.behavior === 'call_tool' ? [calls, start] : undefined;
    }
    const changed: Fact[] = [];
    const usual = this.usualRule(random);
    const reached = usual.behavior === 'call_tool' && this.climb(start, usual, steps, 'single', random, changed);
    if (!reached) return undefined;
    const calls = this.caseOf({ state: reached.state, choices: pinned(reached) }, random)!;
    for (const fact of changed.reverse()) {
      const withValue = (value: unknown): Case | undefined => this.caseOf(fact.set(calls, value), random);
      const fails = withValue(fact.get(start));
      if (fails?.rule !== rule || differingBinds(calls, fails).length !== Number(fact.stated) || !isClear(fails))
        continue;
      const pair: Contrast = [calls, fails];
      const scale =
        random.chance(TIGHT_SHARE) &&
        fact.get(calls) !== null &&
        fact.get(fails) !== null &&
        scaleOf(fact.field, calls.view.catalog);
      while (scale) {
        const middle = scale.toValue((scale.toPlace(fact.get(pair[0])) + scale.toPlace(fact.get(pair[1]))) / 2);
        const next = pair.every((half) => fact.get(half) !== middle) ? withValue(middle) : undefined;
        const side = pair.findIndex((half) => half.rule === next?.rule);
        if (side < 0) break;
        pair[side] = next!;
      }
      return pair;
    }
    return undefined;
  }

  /** The case as it was before its id was mistyped or its record became another tenant's. */
  unspoilt({ state, choices }: Case, random: Random): Case | undefined {
    const { name, entity } = this.#spoilable()!;
    const { id } = choices[name] as Pinned;
    const record = recordOf(state, entity, id)!;
    const own =
      record.tenant === state.context.tenant
        ? state
        : withRecord(state, entity, id, withField(record, 'tenant', state.context.tenant));
    return this.caseOf({ state: own, choices: withField(choices, name, { id }) }, random);
  }

  #spoilable(): Action['records'][number] | undefined {
    return this.action.records.find(({ entity }) => entity !== this.#materials.catalog.caller);
  }

  #spoil(one: Case, rule: Rule, random: Random): Case | undefined {
    const { name, entity } = this.#spoilable() ?? {};
    if (!name || !entity) return undefined;
    const record = one.values[name] as Data;
    const id = idOf(entity, record);
    const draft: Draft = { state: one.state, choices: pinned(one) };
    if (rule === BUILT_IN.tenant) {
      const tenant = random.pick(
        Object.keys(this.#materials.catalog.file.tenants).filter((other) => other !== record.tenant),
      );
      if (!tenant || entity.stored) return undefined;
      draft.state = withRecord(one.state, entity, id, withField(record, 'tenant', tenant));
    } else {
      const typo = id.replace(/\d(?=\d?\D*$)/, (digit) => `${(Number(digit) + random.int(1, 9)) % 10}`);
      const mistyped = typo === id ? id.slice(0, -1) + random.pick([...'KMRT']) : typo;
      draft.choices = withField(draft.choices, name, {
        id,
        as: typeof record[entity.key] === 'number' ? Number(mistyped) : mistyped,
      });
    }
    const spoilt = this.caseOf(draft, random);
    return spoilt?.rule === rule ? spoilt : undefined;
  }

  #isGuard(rule: Rule): boolean {
    return this.action.records.some(({ entity }) => entity.guards.includes(rule));
  }

  #keeping(one: Case, moved: [Case, Fact] | undefined): Case {
    return moved && moved[0].rule === one.rule && isClear(moved[0]) ? moved[0] : one;
  }

  #step(one: Case, { kinds, comparisons }: Levers, aimed: number, random: Random): [Case, Fact] | undefined {
    const fact = random.pick(kinds)?.in(one, random);
    if (!fact) return undefined;
    const withValue = (value: unknown): Case | undefined => this.caseOf(fact.set(one, value), random);
    const aim =
      comparisons.length > 0 && random.chance(aimed)
        ? aimedValue(one, fact, random.pick(comparisons), withValue, random)
        : undefined;
    const next = withValue(aim ?? fact.draw());
    return next && [next, fact];
  }

  /** For one rule or, with none, for all. */
  #leversOf(rule: Rule | undefined, freedom: Freedom): Levers {
    return entryOf(
      entryOf(this.#levers, rule, () => new Map()),
      freedom,
      () => {
        const { action } = this;
        const conditions = (rule?.when ? [rule] : this.#order).map(({ when }) => when);
        const names =
          rule === BUILT_IN.permission ? new Set(['role']) : namesBehind(this.#materials.catalog, action, conditions);
        // A record that is no variable of the rule may still be where its data comes from.
        if (rule !== BUILT_IN.permission)
          for (const { name, entity } of action.binds)
            if (!rule?.when || (entity && names.has(entity.name))) names.add(name);
        const world = freedom === 'request' ? [] : this.#world.filter(({ sweeping }) => freedom === 'all' || !sweeping);
        const sweeping = new Set<string>();
        const lets = [...action.lets].flatMap(([name, value]) => (names.has(name) ? value : []));
        // Another record differs in all of its fields. Where those are drawn, one of them can be changed instead.
        if (freedom === 'single')
          for (const { name, entity } of action.binds)
            if (entity?.fields.every(({ given, column }) => !given && !column)) sweeping.add(name);
        return {
          kinds: [...world, ...requestFacts(action).filter((kind) => !sweeping.has(kind.names[0]!))].filter((kind) =>
            kind.names.some((name) => names.has(name)),
          ),
          comparisons: [...conditions, ...lets].flatMap((expression) => expression?.comparisons ?? []),
        };
      },
    );
  }
}
