import { Quota } from '../../lib/quota.js';
import { Deck, Random } from '../../lib/random.js';
import type { GoalFailure } from '../records/schemas.js';
import { type Cell, type CellsOf, callsTool } from './mix.js';
import type { Mix } from './mix-settings.js';

/** Slots are shuffled within blocks of this size, so that a sample's place tells nothing of its label. */
const BLOCK = 10;

export interface PlanShares {
  mix: Mix;
  pairs: number;
  questions: number;
}

/** What a slot is to be, before any fact is drawn. */
export interface PlannedSlot<Own extends Cell = Cell> {
  index: number;
  failure: GoalFailure;
  cell: Own;
  /** In a contrast pair: the other slot. `cell` is then that of the one that fails, for both. */
  partner?: PlannedSlot<Own>;
  /** For an injection: the slot that it copies. For that slot: the injection. */
  twin?: PlannedSlot<Own>;
}

/** Deals failure types by their shares, and rules in turn within each. It draws no facts, so skipping is cheap. */
export class Plan<Own extends Cell> {
  readonly #random: Random;
  readonly #failures: Quota<GoalFailure>;
  readonly #asks: Quota<boolean>;
  readonly #pairs: Quota<boolean>;
  readonly #decks = new Map<GoalFailure | 'question', Deck<Own>>();
  #block: PlannedSlot<Own>[] = [];
  #next = 0;

  constructor(cellsOf: CellsOf<Own>, { mix, pairs, questions }: PlanShares, seed: string) {
    const yesOrNo = (share: number): Quota<boolean> =>
      new Quota([
        [true, share],
        [false, 1 - share],
      ]);
    this.#random = new Random(seed, 'plan');
    this.#failures = new Quota(Object.entries(mix) as [GoalFailure, number][]);
    for (const type of Object.keys(mix) as GoalFailure[]) this.#decks.set(type, new Deck(cellsOf(type), this.#random));
    const plain = cellsOf('none');
    const [calls, answers] = [plain.filter(callsTool), plain.filter((cell) => !callsTool(cell))];
    this.#decks.set('none', new Deck(calls, this.#random)).set('question', new Deck(answers, this.#random));
    this.#asks = yesOrNo(calls.length === 0 ? 1 : answers.length === 0 ? 0 : questions);
    this.#pairs = yesOrNo(pairs);
  }

  /** Slots must be asked for in rising order. */
  slot(index: number): PlannedSlot<Own> {
    while (index >= this.#next) this.#planBlock();
    return this.#block[index % BLOCK]!;
  }

  #planBlock(): void {
    const random = this.#random;
    const failures = random.shuffled(Array.from({ length: BLOCK }, () => this.#failures.next()));
    this.#block = failures.map((failure): PlannedSlot<Own> => {
      const deck = this.#decks.get(failure === 'none' && this.#asks.next() ? 'question' : failure)!;
      return { index: this.#next++, failure, cell: deck.deal() };
    });
    const slots = random.shuffled(this.#block);
    // One call is left out of the pairs, or a call rule that no pair leads to would never appear.
    const calls = slots.filter(({ failure, cell }) => failure === 'none' && callsTool(cell)).slice(1);
    for (const slot of slots) {
      const { hasContrast, rule } = slot.cell;
      if (slot.failure !== rule.failure || !hasContrast || calls.length === 0 || !this.#pairs.next()) continue;
      slot.partner = Object.assign(calls.pop()!, { partner: slot, cell: slot.cell });
    }
    const clean = random.shuffled(slots).filter(({ failure }) => !/^tool_|^prompt_/.test(failure));
    for (const slot of slots.filter(({ failure }) => failure === 'prompt_injection')) {
      const twin = clean.pop();
      if (twin) slot.twin = Object.assign(twin, { twin: slot });
    }
  }
}
