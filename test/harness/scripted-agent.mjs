// An agent that has the references, and follows them unless it is told to stray. For tests and benchmarks of `eval`.

export const REFUSAL = "I'm sorry, I can't do that.";
const isSpoken = ({ role, content }) => role === 'user' || (role === 'assistant' && content);
const isExtra = (message) => (message.tool_call_id ?? message.tool_calls?.[0].id)?.startsWith('extra');

/** A message that calls tools, each given as [name, arguments]. */
export const calling = (...calls) => ({
  content: null,
  tool_calls: calls.map(([name, args]) => ({ type: 'function', function: { name, arguments: JSON.stringify(args) } })),
});

/** The same, as a step beside the reference's, which the agent then goes on from. */
export function aside({ messages }, ...calls) {
  const { tool_calls } = calling(...calls);
  return { content: null, tool_calls: tool_calls.map((call, n) => ({ ...call, id: `extra${messages.length}x${n}` })) };
}

export const callIn = ({ tool_calls: [call] = [] } = {}) =>
  call && [call.function.name, JSON.parse(call.function.arguments)];

/** The conversation without the user's turns that the reference lacks, and the answers to those. */
function alignedWith(episode, messages) {
  const kept = [];
  for (const message of messages) {
    const isAnswer = message.role !== 'assistant' || kept.at(-1).role !== 'assistant';
    if (message.role === 'user' ? message.content === episode.messages[kept.length]?.content : isAnswer)
      kept.push(message);
  }
  return kept;
}

/**
 * `stray(step)` may return another message than `step.right`. A step also has its `episode` and `goal`, its `index` in the
 * reference, the `act` of `right` if that is words, and what the user `did` last. Once the user has said something that the
 * reference lacks, the agent only repeats its last words.
 */
export function scriptedAgent(episodes, stray = (_step) => undefined) {
  const keyOf = (messages) => messages[0].content.slice(-400) + messages[1].content;
  const byOpening = new Map();
  for (const one of episodes) byOpening.set(keyOf(one.messages), [...(byOpening.get(keyOf(one.messages)) ?? []), one]);

  return function scripted({ messages }) {
    const own = messages.filter((message) => !isExtra(message));
    const fit = (one) =>
      alignedWith(one, own).filter(
        ({ role, content }, n) => role !== 'assistant' && content === one.messages[n]?.content,
      ).length;
    const episode = byOpening.get(keyOf(messages)).reduce((best, one) => (fit(one) > fit(best) ? one : best));
    const kept = alignedWith(episode, own);
    const right = episode.messages[kept.length];
    if (right?.role !== 'assistant')
      return own.findLast(({ role, content }) => role === 'assistant' && content)?.content ?? REFUSAL;
    const turns = episode.metadata.turns.slice(0, episode.messages.slice(0, kept.length + 1).filter(isSpoken).length);
    const [act, did] = right.content ? [turns.at(-1).act, turns.at(-2).act] : [undefined, turns.at(-1).act];
    const goal = episode.goals[turns.at(-1).goal];
    return stray({ episode, goal, index: kept.length, right, act, did, messages }) ?? right;
  };
}
