import { isDeepStrictEqual } from 'node:util';
import type { Message, ToolDefinition } from '../../../contracts/chat.js';
import type { Conversation } from '../../../domain/kinds/record-kind.js';

export const CONVERSATION_FORMATS = ['openai', 'trl', 'preference'] as const;
export type ConversationFormat = (typeof CONVERSATION_FORMATS)[number];

/** OpenAI takes arguments as JSON text. Chat templates take an object, and many fail on a content that is no text. */
function spelt(messages: readonly Message[], format: ConversationFormat): object[] {
  const forOpenAi = format === 'openai';
  // Mistral's templates insist on a call id of nine letters or digits.
  const idOf = (id: string): string => (forOpenAi ? `call_${id}` : id.slice(0, 9));
  const toolNames = new Map<string, string>();
  return messages.map((message) => {
    const { role, content } = message;
    if (message.role === 'tool') {
      const { toolCallId } = message;
      return { role, tool_call_id: idOf(toolCallId), ...(!forOpenAi && { name: toolNames.get(toolCallId) }), content };
    }
    if (message.role === 'user' || !message.toolCalls) return { role, content };
    const tool_calls = message.toolCalls.map(({ id, name, arguments: text }) => {
      toolNames.set(id, name);
      return { id: idOf(id), type: 'function', function: { name, arguments: forOpenAi ? text : JSON.parse(text) } };
    });
    return { role, ...((content || !forOpenAi) && { content }), tool_calls };
  });
}

const asFunction = ({ name, description, parameters }: ToolDefinition): object => ({
  type: 'function',
  function: { name, description, parameters },
});

/** A conversation as a training example. Undefined for a preference with no wrong turn. */
export function exampleOf(id: string, conversation: Conversation, format: ConversationFormat): object | undefined {
  const tools = conversation.tools.map(asFunction);
  const given = [{ role: 'system', content: conversation.system }, ...spelt(conversation.prompt, format)];
  if (format !== 'preference') {
    const messages = [...given, ...spelt(conversation.right, format)];
    return format === 'openai' ? { messages, tools, parallel_tool_calls: false } : { id, messages, tools };
  }
  const ways = conversation.preference();
  const [right, wrong] = ways.map((way) => spelt(way, format)) as [object[], object[]];
  if (isDeepStrictEqual(right.slice(0, wrong.length), wrong)) return undefined;
  // Calls that both make, with the same results, are not to be judged.
  let shared = right.findIndex((message, index) => !isDeepStrictEqual(message, wrong[index]));
  while (ways[0][shared]?.role === 'tool') shared -= 1;
  return {
    id,
    prompt: [...given, ...right.slice(0, shared)],
    chosen: right.slice(shared),
    rejected: wrong.slice(shared),
    tools,
  };
}
