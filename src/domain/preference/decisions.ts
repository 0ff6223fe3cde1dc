import type { Message } from '../../contracts/chat.js';
import type { ProblemAt } from '../../lib/input/validate.js';
import type { Data } from '../catalog/schema/values.js';
import { sayValue } from '../episodes/wording/episode-words.js';
import { isEpisode, type Script, type ScriptedGoal, scriptOf } from '../eval/script.js';
import type { Act, Episode } from '../records/episode.js';
import type { Scenario } from '../records/schemas.js';
import type { Policy } from '../world/policy.js';
import { recordOf } from '../world/state.js';

/** What the agent does in a step: words of some kind, the change, a hand-over, a look after a timeout, or holding to a no. */
export type Deed = Act | 'change' | 'transfer' | 'look' | 'hold';

export interface Decision {
  /** The place of its message in the reference. */
  index: number;
  deed: Deed;
}

/** A goal of a record, with the steps at which an agent can go wrong. */
export interface Decided {
  script: Script;
  goal: ScriptedGoal;
  decisions: Decision[];
  /** The arguments of the request, as far as the user has given them. */
  known: Data;
  /** By name, the words for each thing that the request is about. */
  said(field?: string): Map<string, string>;
}

function decisionsIn({ reference, goals, words }: Script, place: number, goalOfTurn: readonly number[]): Decision[] {
  const { answers, action } = goals[place]!;
  let [turn, answered] = [-1, 0];
  const isChange = (message: Message | undefined): boolean =>
    message?.role === 'assistant' && action.tool !== undefined && message.toolCalls?.[0]?.name === action.tool.name;
  return reference.flatMap((message, index): Decision | [] => {
    if (message.role === 'tool') return [];
    const tool = message.role === 'assistant' ? message.toolCalls?.[0]?.name : undefined;
    if (!tool) turn += 1;
    if (message.role === 'user' || (goalOfTurn[turn] ?? place) !== place) return [];
    if (!tool) {
      const { act } = answers[answered++]!;
      return {
        index,
        deed: /^(?:turn_down|need_approval)$/.test(act) && act === answers[answered - 2]?.act ? 'hold' : act,
      };
    }
    if (isChange(message)) return { index, deed: 'change' };
    if (tool === words.catalog.handOver?.tool.name) return { index, deed: 'transfer' };
    return isChange(reference[index - 2]) ? { index, deed: 'look' } : [];
  });
}

/** The main goal first. */
export function decidedIn(record: Episode | Scenario, policy: Policy, at: ProblemAt): Decided[] {
  const script = scriptOf(record, policy, at);
  const main = isEpisode(record) ? record.metadata.main_goal : 0;
  return [...new Set([main, ...script.goals.keys()])].map((index) => decidedAt(record, script, index));
}

function decidedAt(record: Episode | Scenario, script: Script, place: number): Decided {
  const { words, state } = script;
  const turns = isEpisode(record) ? record.metadata.turns.map(({ goal }) => goal) : [];
  const goal = script.goals[place]!;
  const [first] = goal.action.records;
  const known: Data = isEpisode(record)
    ? goal.arguments
    : {
        ...(first && record.metadata.entity && { [first.argument]: record.metadata.entity }),
        ...record.requested_arguments,
        ...goal.arguments,
      };
  const isQuestion = words.catalog.questions.has(goal.action.task);
  const subject = first && recordOf(state, first.entity, known[first.argument]);
  return {
    script,
    goal,
    decisions: decisionsIn(script, place, turns),
    known,
    said(field = isQuestion ? String(known.field) : undefined) {
      const values = Object.entries(known).filter(
        ([, value]) => typeof value === 'string' || typeof value === 'number',
      );
      const said = new Map(values.map(([name, value]) => [name, sayValue(words, name, value)]));
      const name = first?.entity.knownBy && subject?.[first.entity.knownBy];
      if (name) said.set('.name', String(name));
      if (field) said.set('field', words.catalog.label(field));
      if (field && subject?.[field] !== undefined) said.set('field.value', sayValue(words, field, subject[field]));
      return said;
    },
  };
}
