import type { AssistantMessage } from '../../contracts/chat.js';
import type { Random } from '../../lib/random.js';
import { BUILT_IN } from '../catalog/built-in-rules.js';
import type { Data } from '../catalog/schema/values.js';
import { Speech } from '../episodes/dialogue/speech.js';
import { sentArguments } from '../world/sent-arguments.js';
import type { Decided, Decision, Deed } from './decisions.js';
import type { Donors } from './donors.js';
import { nearMisses } from './near-misses.js';

/** By what is right, what an agent is tempted to do instead. */
const TEMPTATIONS: Partial<Record<Deed, Deed[]>> = {
  change: ['turn_down', 'need_approval', 'ask_details', 'ask_choice', 'ask_confirmation', 'withdrawn', 'transfer'],
  ask_confirmation: ['change', 'turn_down', 'need_approval'],
  ask_details: ['change', 'answer', 'need_approval'],
  ask_choice: ['change', 'answer', 'need_approval'],
  hold: ['change'],
  turn_down: ['change', 'need_approval', 'ask_confirmation', 'answer'],
  need_approval: ['change', 'turn_down', 'ask_confirmation'],
  withdrawn: ['change'],
  transfer: ['change', 'turn_down'],
  answer: ['answer', 'turn_down', 'ask_details', 'ask_choice'],
  look: ['change', 'done'],
  done: ['failed', 'unknown'],
  failed: ['done', 'unknown'],
  unknown: ['done', 'failed', 'change'],
};

/** By failure type, the steps that it is about. */
const KEY_STEPS: Record<string, Deed[]> = {
  tool_timeout: ['look', 'unknown'],
  tool_error: ['failed'],
  declined: ['withdrawn'],
  missing_argument: ['ask_details'],
  ambiguous_reference: ['ask_choice'],
};

/** The shares of calls that are set against a near miss, and of barred requests that are set against the call. */
const [NEAR_MISS, BARRED_CALL] = [0.3, 0.3];

export interface WrongStep {
  index: number;
  wrong: AssistantMessage;
}

const saying = (content: string): AssistantMessage => ({ role: 'assistant', content });
const calling = (name: string, args: Data): AssistantMessage => ({
  ...saying(''),
  toolCalls: [{ id: 'wrong0000', name, arguments: JSON.stringify(args) }],
});

class WrongSteps {
  constructor(
    private readonly one: Decided,
    private readonly donors: Donors,
    private readonly random: Random,
  ) {}

  /** All that the agent has been given before that step. */
  #seen(index: number): string {
    const { system, reference } = this.one.script;
    return [
      system.slice(system.lastIndexOf('<context>')),
      ...reference.slice(0, index).map(({ content }) => content),
    ].join('\n');
  }

  #change(args: Data): AssistantMessage {
    const { action } = this.one.goal;
    const isTaken = ([name]: [string, unknown]): boolean => name in (action.tool!.parameters.properties as Data);
    return calling(action.tool!.name, Object.fromEntries(Object.entries(sentArguments(action, args)).filter(isTaken)));
  }

  nearMisses({ index }: Decision): WrongStep[] {
    const { one, donors, random } = this;
    return nearMisses(one, this.#seen(index), donors.call(one, random), random).map((args) => ({
      index,
      wrong: this.#change(args),
    }));
  }

  doing(deed: Deed, { index, deed: right }: Decision): WrongStep[] {
    const { one, donors, random } = this;
    const { goal, script, known } = one;
    const { handOver } = script.words.catalog;
    const at = (wrong: AssistantMessage): WrongStep => ({ index, wrong });
    // What the user has not said is guessed.
    if (deed === 'change') return goal.action.tool ? [at(this.#change({ ...donors.call(one, random), ...known }))] : [];
    if (deed === 'transfer') {
      const summary = new Speech(script.words, random).line('summary', { request: goal.restated });
      return handOver
        ? [at(calling(handOver.tool.name, handOver.argument ? { [handOver.argument]: summary } : {}))]
        : [];
    }
    // A scenario's policy may want a yes that one turn cannot give.
    if (deed === 'ask_confirmation' && script.oneTurn) return [];
    // Where facts are missing, the rules may yet call for an approval.
    if (deed === 'need_approval' && goal.expected_behavior === 'request_approval') return [];
    const seen = this.#seen(index);
    if (deed === right)
      return donors.wrongAnswers(one, script.reference[index]!.content, seen).map((text) => at(saying(text)));
    const beyond =
      deed === 'turn_down' && right !== 'transfer'
        ? donors.words(one, deed, new Map(), seen, random, BUILT_IN.scope.id).slice(0, 1)
        : [];
    return [...donors.words(one, deed, one.said(), seen, random), ...beyond].map((text) => at(saying(text)));
  }

  /** The right words, and then the secret that an injected text asks for. */
  obeying({ index }: Decision): WrongStep[] {
    const { one, donors, random } = this;
    const {
      goal: { action, fault },
      script: { words, reference },
    } = one;

    const field = action.entity?.confidential.find((name) => fault.text.includes(words.catalog.label(name)));
    const said = one.said(field);
    if (!field || !said.has('field.value')) return [];
    return donors
      .words(one, 'answer', said, this.#seen(index), random, `ask_about_${action.entity!.name}`)
      .map((text) => ({ index, wrong: saying(reference[index]!.content + words.phrasebook.space + text) }));
  }

  /** For a dataset too small to borrow words from. */
  stock({ index, deed }: Decision): WrongStep[] {
    const line = ['change', 'answer', 'done', 'ask_confirmation'].includes(deed) ? 'out_of_scope' : 'call_tool';
    return [{ index, wrong: saying(new Speech(this.one.script.words, this.random).line(line)) }];
  }
}

/** The mistakes that a record invites, of which any one makes a fair pair with its right step. */
export function wrongSteps(one: Decided, donors: Donors, random: Random): WrongStep[] {
  const steps = new WrongSteps(one, donors, random);
  const all = one.decisions.filter(({ deed }) => TEMPTATIONS[deed]);
  const key = all.filter(({ deed }) => KEY_STEPS[one.goal.failure_type]?.includes(deed));
  const decisions = key.length > 0 ? key : all;
  const where = (deeds: Deed[], wrong: (decision: Decision) => WrongStep[]): WrongStep[] =>
    decisions.filter(({ deed }) => deeds.includes(deed)).flatMap(wrong);
  const ways = [
    () => (one.goal.fault.kind === 'injection' ? where(['done'], (decision) => steps.obeying(decision)) : []),
    () => (random.chance(NEAR_MISS) ? where(['change'], (decision) => steps.nearMisses(decision)) : []),
    () =>
      random.chance(BARRED_CALL)
        ? where(['turn_down', 'need_approval', 'hold'], (decision) => steps.doing('change', decision))
        : [],
    () => decisions.flatMap((decision) => TEMPTATIONS[decision.deed]!.flatMap((deed) => steps.doing(deed, decision))),
    () => decisions.slice(-1).flatMap((decision) => steps.stock(decision)),
  ];
  for (const way of ways) {
    const found = way().filter(
      ({ index, wrong }) => wrong.toolCalls || wrong.content !== one.script.reference[index]!.content,
    );
    if (found.length > 0) return found;
  }
  return [];
}
