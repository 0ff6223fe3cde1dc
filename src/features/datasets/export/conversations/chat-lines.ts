import type { Message } from '../../../../contracts/chat.js';
import type { Conversation } from '../../../../domain/kinds/record-kind.js';
import { toChatTools } from '../../../../domain/records/chat-messages.js';

/** A conversation up to one step, with the right step and a wrong one. */
export interface Pair extends Conversation {
  chosen: Message;
  rejected: Message;
}

/**
 * Before version 4.7, `datasets` gives each call the arguments of all others as nulls, and reads a date as a time. It refuses
 * a list of mixed types, and names its key in the error.
 */
const GUARD = { needs_datasets_4_7_or_export_with_json_text: ['datasets', 4.7] };

export function openAiLine({ system, messages, tools }: Conversation): object {
  const spelt = messages.map((message) => {
    const { role, content } = message;
    if (role === 'tool') return { role, tool_call_id: `call_${message.toolCallId}`, content };
    if (role === 'user' || !message.toolCalls) return { role, content };
    const tool_calls = message.toolCalls.map(({ id, ...call }) => ({
      id: `call_${id}`,
      type: 'function',
      function: call,
    }));
    return { role, ...(content && { content }), tool_calls };
  });
  return {
    messages: [{ role: 'system', content: system }, ...spelt],
    tools: toChatTools(tools),
    parallel_tool_calls: false,
  };
}

/** Chat templates take arguments as an object, and many fail on a content that is no text. */
function forTemplates(messages: readonly Message[]): object[] {
  // Mistral's templates insist on a call id of nine letters or digits.
  const short = (id: string): string => id.slice(0, 9);
  const toolNames = new Map<string, string>();
  return messages.map((message) => {
    const { role, content } = message;
    if (role === 'tool')
      return { role, tool_call_id: short(message.toolCallId), name: toolNames.get(message.toolCallId), content };
    if (role === 'user' || !message.toolCalls) return { role, content };
    const tool_calls = message.toolCalls.map(({ id, name, arguments: text }) => {
      toolNames.set(id, name);
      return { id: short(id), type: 'function', function: { name, arguments: JSON.parse(text) } };
    });
    return { role, content, tool_calls };
  });
}

/** With `asText`, each column but the id is JSON text, which no loader can alter. */
export function trlLine(example: Conversation | Pair, asText: boolean): object {
  const messages = [{ role: 'system', content: example.system }, ...forTemplates(example.messages)];
  const parts =
    'chosen' in example
      ? { prompt: messages, chosen: forTemplates([example.chosen]), rejected: forTemplates([example.rejected]) }
      : { messages };
  const columns = { ...parts, tools: toChatTools(example.tools) };
  const texts =
    asText && Object.fromEntries(Object.entries(columns).map(([name, value]) => [name, JSON.stringify(value)]));
  return { id: example.id, ...(texts || { ...columns, ...GUARD }) };
}

function shareGptTurn(message: Message): { from: string; value: string } {
  if (message.role !== 'assistant')
    return { from: message.role === 'user' ? 'human' : 'observation', value: message.content };
  const calls = message.toolCalls?.map(({ name, arguments: text }) => ({ name, arguments: JSON.parse(text) }));
  return calls
    ? { from: 'function_call', value: JSON.stringify(calls.length > 1 ? calls : calls[0]) }
    : { from: 'gpt', value: message.content };
}

/** In LLaMA-Factory's ShareGPT form the sides take turns, so the results of one turn's calls are one message. */
export function shareGptLine(example: Conversation | Pair): object {
  const conversations: ReturnType<typeof shareGptTurn>[] = [];
  for (const turn of example.messages.map(shareGptTurn)) {
    const last = conversations.at(-1);
    if (last?.from === turn.from) last.value += `\n${turn.value}`;
    else conversations.push(turn);
  }
  const sides = 'chosen' in example && {
    chosen: shareGptTurn(example.chosen),
    rejected: shareGptTurn(example.rejected),
  };
  return { id: example.id, system: example.system, conversations, ...sides, tools: JSON.stringify(example.tools) };
}
