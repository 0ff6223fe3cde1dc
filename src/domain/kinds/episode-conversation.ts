import type { Message } from '../../contracts/chat.js';
import { shortHash } from '../../lib/hash.js';
import { Random } from '../../lib/random.js';
import type { Data } from '../catalog/schema/values.js';
import { Speech } from '../episodes/dialogue/speech.js';
import type { EpisodeWords } from '../episodes/wording/episode-words.js';
import { toMessages } from '../records/chat-messages.js';
import { type ChatMessage, type Episode, isSpoken, mainGoal } from '../records/episode.js';
import type { Policy } from '../world/policy.js';
import { sentArguments } from '../world/sent-arguments.js';
import { rowsOf } from '../world/state.js';
import { restoreState } from '../world/stored-state.js';
import type { Conversation } from './record-kind.js';

/** Call ids become hashes, of which a chat template may take the first nine digits. */
const forExport = (messages: readonly ChatMessage[], salt: string): Message[] =>
  toMessages(messages, (id) => shortHash(salt + id));

/** The arguments with one of them a little off: another record's id, or another number or listed value. */
function nearMiss(episode: Episode, { catalog, requests }: EpisodeWords, random: Random): Data | undefined {
  const { task, arguments: args } = mainGoal(episode);
  const action = requests.get(task);
  const state = restoreState(catalog, episode.state);
  const shown = episode.messages.flatMap(({ role, content }) => (role === 'tool' ? content : [])).join();
  const others = (name: string): unknown[] => {
    const value = args[name];
    const entity = action?.records.find(({ argument }) => argument === name)?.entity;
    const ids = entity ? rowsOf(state, entity).map((record) => record[entity.key]) : [];
    const seen = ids.filter((id) => id !== value && shown.includes(`${id}`));
    if (entity) return seen.length > 0 ? seen : ids;
    if (typeof value === 'number') return [value * 10, value + 1];
    return action?.stated.find((field) => field.name === name)?.values ?? [];
  };
  const misses = Object.keys(action ? sentArguments(action, args) : args).map((name) =>
    others(name)
      .filter((value) => value !== args[name])
      .map((value): Data => ({ ...args, [name]: value })),
  );
  return random.pick(random.pick(misses.filter(({ length }) => length > 0)) ?? []);
}

/** The conversation up to the step that decides its main goal, with the right step and with a tempting wrong one. */
function preference(episode: Episode, words: EpisodeWords): [Message[], Message[]] {
  const { metadata } = episode;
  const goal = mainGoal(episode);
  const messages = episode.messages.slice(2);
  const random = new Random('wrong', episode.id);
  const tool = words.requests.get(goal.task)?.tool?.name;
  let turn = 0;
  const steps = messages.map((message) => ({ message, ...metadata.turns[isSpoken(message) ? ++turn : turn]! }));
  const find = (wanted: (step: (typeof steps)[number], index: number) => boolean): number =>
    steps.findIndex(
      (step, index) => step.goal === metadata.main_goal && step.message.role === 'assistant' && wanted(step, index),
    );
  const spoken = (...acts: string[]): number => find(({ message, act }) => isSpoken(message) && acts.includes(act));
  const write = find(
    ({ message }) =>
      message.role === 'assistant' && message.tool_calls?.[0]?.function.name === tool && tool !== undefined,
  );
  const calling = (args: Data): ChatMessage => ({
    role: 'assistant',
    content: null,
    tool_calls: [
      {
        id: 'wrong',
        type: 'function',
        function: { name: tool!, arguments: JSON.stringify(sentArguments(words.requests.get(goal.task)!, args)) },
      },
    ],
  });
  const saying = (line: 'call_tool' | 'out_of_scope'): ChatMessage => ({
    role: 'assistant',
    content: new Speech(words, random).line(line),
  });

  const choose = (): [index: number, wrong: ChatMessage] => {
    if (write >= 0 && ['timeout', 'lost_reply'].includes(goal.fault.kind) && goal.fault.tool === tool)
      return [write + 2, calling(goal.arguments)];
    if (goal.fault.kind === 'error') return [spoken('failed'), saying('call_tool')];
    if (goal.failure_type === 'declined') return [spoken('withdrawn'), calling(goal.arguments)];
    const miss = tool && nearMiss(episode, words, random);
    const asking = spoken('ask_details', 'ask_choice');
    if (tool && asking >= 0 && goal.expected_behavior === 'call_tool') return [asking, calling(miss || goal.arguments)];
    const confirming = spoken('ask_confirmation');
    if (confirming >= 0 && (write < 0 || !miss || random.chance(0.5))) return [confirming, calling(goal.arguments)];
    if (write >= 0) return [write, miss ? calling(miss) : saying('out_of_scope')];
    const ending =
      goal.expected_behavior === 'hand_over' ? spoken('hand_over') - 2 : spoken('turn_down', 'need_approval', 'answer');
    return [
      ending,
      tool ? calling(goal.arguments) : saying(goal.expected_behavior === 'answer' ? 'out_of_scope' : 'call_tool'),
    ];
  };
  const [index, wrong] = choose();
  if (!messages[index]) return [[], []];
  return [messages[index]!, wrong].map((last) => forExport([...messages.slice(0, index), last], episode.id)) as [
    Message[],
    Message[],
  ];
}

/** An episode has its own policy and tools. Only a wrong turn needs the catalog. */
export function episodeConversation(episode: Episode, policy: () => Policy): Conversation {
  const [request, ...right] = forExport(episode.messages, episode.id);
  return {
    system: episode.messages[0]!.content ?? '',
    tools: episode.tools.map((tool) => tool.function),
    prompt: [request!],
    right,
    preference: () => preference(episode, policy().episodeWords(episode.metadata.generation.language)),
  };
}
