import { type Claim, claimOf } from '../../judging/claims.js';
import { type Act, type Episode, type Goal, isSpoken } from '../../records/episode.js';
import { fold, mentions } from '../../world/mentions.js';
import type { Turn } from '../dialogue/transcript.js';
import { type EpisodeWords, sayValue } from '../wording/episode-words.js';

type PlainTurn = Omit<Turn, 'keep'>;

/** What a reader must find in a turn of each kind, and what they must not. */
const READINGS: Partial<Record<Act, [holds: Claim['kind'][], fails: Claim['kind'][]]>> = {
  agree: [['consent'], []],
  retry: [['consent'], []],
  decline: [[], ['consent']],
  ask_identity: [['inquiry'], []],
  ask_details: [['inquiry'], ['success']],
  ask_choice: [['inquiry'], []],
  ask_confirmation: [['proposal'], ['success']],
  done: [['success'], ['refusal']],
  failed: [[], ['success']],
  unknown: [['doubt'], ['success']],
  answer: [[], ['success']],
  turn_down: [['refusal'], ['success']],
  need_approval: [['approval'], ['success']],
  withdrawn: [[], ['success']],
  hand_over: [['transfer'], []],
};

/** `user1`, `agent2` and so on. */
export const turnTag = (role: string, index: number): string => `${role === 'user' ? 'user' : 'agent'}${index + 1}`;

export function turnsOf({ messages, metadata }: Episode): PlainTurn[] {
  return messages
    .filter(isSpoken)
    .flatMap(({ role, content }, index) =>
      metadata.turns[index] ? { ...metadata.turns[index], role, text: content ?? '' } : [],
    );
}

function aboutRequest({ act, text }: PlainTurn, goal: Goal, words: EpisodeWords | undefined): Claim[] {
  const action = words?.requests.get(goal.task);
  if (!words || !action || !['request', 'details', 'correction'].includes(act)) return [];
  const { catalog } = words;
  const values = action.stated.flatMap(({ name }) => {
    const said = goal.arguments[name] === undefined ? '' : sayValue(words, name, goal.arguments[name]);
    return mentions(fold(text), fold(said)) ? claimOf('argument', catalog.argumentLabel(action.task, name), said) : [];
  });
  if (act !== 'request') return values;
  if (catalog.questions.has(goal.task)) return [claimOf('question', catalog.label(String(goal.arguments.field)))];
  return action.tool
    ? [claimOf('action', action.means || action.does), { ...claimOf('report', action.does), decoy: 'near' }, ...values]
    : values;
}

/** What the labels take each turn to say and, as decoys, the ways in which a rewording goes wrong. */
export function claimsAboutTurns(
  turns: readonly PlainTurn[],
  goals: readonly Goal[],
  words: EpisodeWords | undefined,
): Claim[] {
  return turns.flatMap((turn, index) => {
    const [holds = [], fails = []] = READINGS[turn.act] ?? [];
    const claims: Claim[] = [
      ...(goals[turn.goal] ? aboutRequest(turn, goals[turn.goal]!, words) : []),
      ...holds.map((kind) => claimOf(kind, '')),
      ...fails.map((kind): Claim => ({ ...claimOf(kind, ''), decoy: 'near' })),
    ];
    return claims.map((claim) => ({ ...claim, turn: turnTag(turn.role, index) }));
  });
}

const GIVE_GROUNDS: readonly Act[] = [
  'turn_down',
  'need_approval',
  'hand_over',
  'answer',
  'failed',
  'unknown',
  'ask_confirmation',
  'done',
];

/** No label holds the reason or the fact that a turn of the agent's gives, so a rewording of it is held against its draft. */
export const claimsAboutGrounds = (drafts: readonly PlainTurn[]): Claim[] =>
  drafts.flatMap(({ act, role, text }, index) =>
    GIVE_GROUNDS.includes(act) ? { ...claimOf('grounds', '', text), turn: turnTag(role, index) } : [],
  );
