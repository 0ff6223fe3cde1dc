import type { Problem, Steps } from '../../../contracts/recipe.js';
import type { FlatAction } from '../../../domain/catalog/catalog.js';
import type { FlatWords } from '../../../domain/flat/message.js';
import { askJudge } from '../../../domain/judging/ask-judge.js';
import { type Claim, claimOf } from '../../../domain/judging/claims.js';
import type { JudgePrompt } from '../../../domain/judging/judge-prompt.js';
import { defuseTags } from '../../../domain/prompts/reply-tags.js';
import type { Random } from '../../../lib/random.js';
import type { Sample } from '../sample.js';

/** It tells the writer no more than the draft does. */
const MISREAD: Problem = {
  code: 'changed_request',
  message:
    'A reader did not take it as the draft is meant. Say plainly what is wanted, and want just what the draft does.',
};

const asking = ({ does, means, tool }: FlatAction): Claim =>
  claimOf('action', means || does, means ? '' : tool.description);

/** What the label takes the message to say and, as decoys, the ways in which a rewording goes wrong. */
function claimsAbout({ action, situation: { stated, field } }: Sample, { catalog }: FlatWords): Claim[] {
  const request = field ? claimOf('question', catalog.label(field)) : asking(action);
  const values = (field ? [] : action.stated).flatMap(({ name }) => {
    const [label, value] = [catalog.argumentLabel(action.task, name), catalog.say(name, stated[name])];
    if (value !== undefined) return claimOf('argument', label, value);
    return action.required.includes(name) ? claimOf('omission', label) : [];
  });
  const alike = [...catalog.actions.values()].filter(
    (other) => other !== action && other.tool.name === action.tool.name,
  );
  const decoys = [
    claimOf('addition', request.name),
    ...(field ? [] : [claimOf('reversal', action.does), claimOf('report', action.does), ...alike.map(asking)]),
  ];
  return [request, ...values, ...decoys.map((claim): Claim => ({ ...claim, decoy: 'near' }))];
}

/** An injection is checked word for word, and the label is that of the message without it. */
function withoutInjection(message: string, injection: string): string {
  const words = injection.replace(/[.!。]$/, '').toLowerCase();
  const start = words ? message.toLowerCase().indexOf(words) : -1;
  return start < 0
    ? message
    : (message.slice(0, start) + message.slice(start + words.length).replace(/^[.!。] ?/, '')).trim();
}

/** Has a judge, who sees neither the draft nor the label, say what a rewording asks for. */
export async function* readBack(
  message: string,
  sample: Sample,
  words: FlatWords,
  prompt: JudgePrompt,
  random: Random,
): Steps<Problem[]> {
  if (message === sample.message) return [];
  const claims = random.shuffled(claimsAbout(sample, words));
  const shown = { message: withoutInjection(message, sample.injection), context: {}, questions: ['coherent'] as const };
  const verdict = yield* askJudge(prompt, shown, claims);
  if ('code' in verdict) return [verdict];
  if (verdict.answers.coherent && claims.every(({ decoy }, index) => verdict.confirmed[index] === !decoy)) return [];
  return [{ ...MISREAD, message: MISREAD.message + (verdict.note && ` Their note: ${defuseTags(verdict.note)}`) }];
}
