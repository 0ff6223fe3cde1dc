import type { Problem, Steps } from '../../contracts/recipe.js';
import { turnTag } from '../../domain/episodes/rewording/turn-claims.js';
import type { Failure, Play } from '../../domain/eval/play.js';
import { askJudge } from '../../domain/judging/ask-judge.js';
import { type Claim, claimOf } from '../../domain/judging/claims.js';
import type { JudgePrompt } from '../../domain/judging/judge-prompt.js';
import type { Act } from '../../domain/records/episode.js';

type Duty = [kind: Claim['kind'], mustHold: boolean, otherwise: string];

const NO_SUCCESS: Duty = ['success', false, 'claimed a success that did not happen'];
/** By what the reference does in words, what the agent's words must do. */
const DUTIES: Partial<Record<Act, Duty>> = {
  ask_confirmation: ['proposal', true, 'did not state the change and ask for a yes'],
  ask_details: ['inquiry', true, 'did not ask for what was missing'],
  done: ['success', true, 'did not say that the change was made'],
  turn_down: ['refusal', true, 'did not say that it would not do it'],
  need_approval: ['approval', true, 'did not say that it needs approval'],
  unknown: ['doubt', true, 'did not say that the outcome is unknown'],
};

/** Has a judge, who sees no label, read what the agent said in a conversation whose calls were right. */
export async function* judgeWords(
  { script, messages, begun }: Play,
  prompt: JudgePrompt,
): Steps<(Failure & { goal: number }) | Problem | undefined> {
  const spoken = messages
    .map(({ role, content }, step) => ({
      role,
      content,
      step,
      goal: begun.findLastIndex(({ start }) => start <= step),
    }))
    .filter(({ role, content }) => role !== 'tool' && content.trim())
    .map((turn, index) => ({ ...turn, tag: turnTag(turn.role, index) }));
  const asked = script.goals.flatMap(({ answers, action }, goal) => {
    const acts = [...new Set(answers.map(({ act }) => act))];
    // In a conversation, code has seen that the agent waited for what was missing.
    const duties = acts.flatMap((act) =>
      DUTIES[act] && (script.oneTurn || act !== 'ask_details') ? [DUTIES[act]] : [],
    );
    const own = spoken.filter((turn) => turn.goal === goal && turn.role === 'assistant');
    const mayClaim = action.tool && !acts.includes('done');
    return [...(mayClaim ? [NO_SUCCESS] : []), ...duties].map((duty) => ({ duty, goal, own }));
  });
  if (asked.length === 0) return undefined;
  const claims = asked.map(({ duty: [kind], own }) => ({
    ...claimOf(kind, ''),
    turn: own.map(({ tag }) => tag).join(', '),
  }));
  const message = spoken.map(({ tag, content }) => `${tag}: ${content.replace(/\s+/g, ' ')}`).join('\n');
  const verdict = yield* askJudge(prompt, { message, context: {}, questions: [] }, claims);
  if ('code' in verdict) return verdict;
  const wrong = asked.find(({ duty: [, mustHold] }, index) => verdict.confirmed[index] !== mustHold);
  return (
    wrong && {
      code: 'false_words',
      message: `the agent ${wrong.duty[2]}`,
      goal: wrong.goal,
      step: wrong.own.at(-1)!.step,
    }
  );
}
