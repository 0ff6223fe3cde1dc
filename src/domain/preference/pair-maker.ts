import type { Message } from '../../contracts/chat.js';
import { Random } from '../../lib/random.js';
import { tokenHashes } from '../../lib/text/tokens.js';
import type { Decided } from './decisions.js';
import { Donors } from './donors.js';
import { type WrongStep, wrongSteps } from './wrong-steps.js';

/** Most main goals are hard ones, so the others are needed to have as many calls on the right side as on the wrong one. */
const ANY_GOAL = 0.6;

function wordsOf(message: Message): Set<number> {
  const calls = message.role === 'assistant' ? (message.toolCalls ?? []) : [];
  return new Set(tokenHashes([message.content, ...calls.map((call) => `${call.name} ${call.arguments}`)].join(' ')));
}

/** Picks a wrong step for each record, so that over all of them no word tells the right side from the wrong one. */
export class PairMaker {
  readonly #donors = new Donors();
  /** By word, how much more often it has been on the right side. */
  readonly #lead = new Map<number, number>();

  learn(goals: readonly Decided[]): void {
    for (const one of goals) this.#donors.learn(one);
  }

  /** `goals` are those of one record, the main one first. */
  pick(goals: readonly Decided[]): WrongStep | undefined {
    const one = goals[0]!;
    const random = new Random('wrong', one.script.id);
    const open = random.chance(ANY_GOAL) ? goals : [one];
    const weighed = random.shuffled(open.flatMap((goal) => wrongSteps(goal, this.#donors, random))).map((step) => {
      const [right, wrong] = [one.script.reference[step.index]!, step.wrong].map(wordsOf) as [Set<number>, Set<number>];
      const changes = [...right, ...wrong]
        .map((word) => [word, Number(right.has(word)) - Number(wrong.has(word))] as const)
        .filter(([, by]) => by);
      const harm =
        changes.reduce((sum, [word, by]) => sum + by * (this.#lead.get(word) ?? 0), 0) / Math.sqrt(changes.length || 1);
      return { step, changes, harm };
    });
    const [best] = weighed.sort((a, b) => a.harm - b.harm);
    // Most ids and amounts occur once, and are forgotten.
    if (this.#lead.size > 200_000)
      for (const [word, lead] of this.#lead) if (Math.abs(lead) <= 2) this.#lead.delete(word);
    for (const [word, by] of best?.changes ?? []) this.#lead.set(word, (this.#lead.get(word) ?? 0) + by);
    return best?.step;
  }
}
