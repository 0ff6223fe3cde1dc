import type { Problem, Steps } from '../../../contracts/recipe.js';
import type { Random } from '../../../lib/random.js';
import type { Language } from '../../../lib/text/language.js';
import { findPersonalData } from '../../../lib/text/personal-data.js';
import { askJudge } from '../../judging/ask-judge.js';
import type { JudgePrompt } from '../../judging/judge-prompt.js';
import { defuseTags, extractRequest } from '../../prompts/reply-tags.js';
import type { Goal } from '../../records/episode.js';
import { lostOrAddedValues } from '../../wording/kept-values.js';
import { fold, mentions } from '../../world/mentions.js';
import type { Turn } from '../dialogue/transcript.js';
import type { EpisodeWords } from '../wording/episode-words.js';
import { claimsAboutGrounds, claimsAboutTurns, turnTag } from './turn-claims.js';

const TURN = /<((?:user|agent)\d+)>([\s\S]*?)<\/\1>/g;
const MOST_PROBLEMS = 6;

export const draftOf = (turns: readonly Turn[]): string =>
  `\n${turns.map(({ role, text }, index) => `<${turnTag(role, index)}>${text}</${turnTag(role, index)}>\n`).join('')}`;

export const phrasesToKeep = (turns: readonly Turn[]): string[] =>
  turns.flatMap(({ role, keep }, index) => (keep.length > 0 ? `${turnTag(role, index)}: ${keep.join(' | ')}` : []));

/** Words that would change a turn's meaning if they were added to it. */
function phrasesToAvoid(
  turns: readonly Turn[],
  index: number,
  goals: readonly Goal[],
  { catalog, phrasebook, talk, requests }: EpisodeWords,
): string[] {
  const { role, act, goal } = turns[index]!;
  const heard = turns.slice(0, index).flatMap(({ keep }) => keep);
  const unheard = turns.slice(index + 1).flatMap(({ keep }) => keep.filter((phrase) => !heard.includes(phrase)));
  const stated = requests.get(goals[goal]!.task)!.stated;
  const otherValues = stated.flatMap(({ name, values = [] }) =>
    values.map((value) => catalog.say(name, value)!).filter((said) => !heard.includes(said)),
  );
  const isRequest = role === 'user' && ['request', 'details', 'correction'].includes(act);
  const ofRequests = [
    ...phrasebook.riskyWords,
    ...(stated.some(({ celType }) => celType === 'double') ? phrasebook.wholeWords : []),
  ];
  return [...unheard, ...otherValues, ...talk.riskyWords, ...(isRequest ? ofRequests : [])];
}

function turnProblems(reworded: string, turn: Turn, avoid: readonly string[], { phrasebook }: EpisodeWords): Problem[] {
  const [text, draft] = [fold(reworded), fold(turn.text)];
  if (text.length > 2 * draft.length + 200)
    return [{ code: 'too_long', message: 'Keep it about as long as the draft.' }];
  const problems = lostOrAddedValues(text, draft, turn.keep, avoid);
  const add = (code: string, message: string): number => problems.push({ code, message });
  if (!/[\p{L}\d]/u.test(text) || /<\/?(?:draft|request|user\d|agent\d)/.test(text))
    add('stray_tags', 'Write the words of the turn alone, with no tags inside it.');
  if (findPersonalData(reworded).length > findPersonalData(turn.text).length)
    add('personal_data', 'Add no email address or phone number.');
  if (['failed', 'unknown'].includes(turn.act) && !phrasebook.failureWords.some((word) => mentions(text, word)))
    add('lost_failure', `Say plainly that it did not work, with words such as "${phrasebook.failureWords[0]}".`);
  return problems;
}

/** A model's words for each turn, or why they cannot stand for the draft's. */
export function readTurns(
  reply: string,
  turns: readonly Turn[],
  goals: readonly Goal[],
  words: EpisodeWords,
  language: Language,
): { texts: string[] } | { problems: Problem[] } {
  const body = extractRequest(reply);
  if (typeof body !== 'string') return { problems: [body] };
  const found = [...body.matchAll(TURN)];
  const tags = turns.map(({ role }, index) => turnTag(role, index));
  if (found.map(([, tag]) => tag).join() !== tags.join())
    return {
      problems: [
        {
          code: 'lost_turn',
          message: `Write exactly these turns, in order, each in its own tags: ${tags.join(', ')}.`,
        },
      ],
    };
  const texts = found.map(([, , text]) => text!.trim());
  const problems = turns.flatMap((turn, index) =>
    texts[index] === turn.text
      ? []
      : turnProblems(texts[index]!, turn, phrasesToAvoid(turns, index, goals, words), words).map(
          ({ code, message }) => ({ code, message: `${tags[index]}: ${message}` }),
        ),
  );
  if (!language.matches(texts.join('\n')) && language.matches(turns.map(({ text }) => text).join('\n')))
    problems.push({ code: 'wrong_language', message: `Write in ${language.name}.` });
  return problems.length > 0 ? { problems: problems.slice(0, MOST_PROBLEMS) } : { texts };
}

/** Has a judge, who sees neither the draft nor the labels, say what each reworded turn does. */
export async function* readBackTurns(
  texts: readonly string[],
  turns: readonly Turn[],
  goals: readonly Goal[],
  words: EpisodeWords,
  prompt: JudgePrompt,
  random: Random,
): Steps<Problem[]> {
  if (turns.every(({ text }, index) => text === texts[index])) return [];
  const claims = random.shuffled([...claimsAboutTurns(turns, goals, words), ...claimsAboutGrounds(turns)]);
  const message = turns
    .map(({ role }, index) => `${turnTag(role, index)}: ${texts[index]!.replace(/\s+/g, ' ')}`)
    .join('\n');
  const verdict = yield* askJudge(prompt, { message, context: {}, questions: ['coherent'] }, claims);
  if ('code' in verdict) return [verdict];
  const misread = new Set(
    claims.flatMap(({ decoy, turn }, index) => (verdict.confirmed[index] === !decoy ? [] : turn)),
  );
  if (verdict.answers.coherent && misread.size === 0) return [];
  const note = verdict.note && ` Their note: ${defuseTags(verdict.note)}`;
  return [
    {
      code: 'changed_meaning',
      message: `A reader did not take ${[...misread].join(', ') || 'it'} as the draft is meant. Say plainly just what the draft does.${note}`,
    },
  ];
}
