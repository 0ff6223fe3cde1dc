import { z } from 'zod';
import type { AssistantMessage } from '../../contracts/chat.js';
import { CodeUser } from '../../domain/eval/code-user.js';
import { Play } from '../../domain/eval/play.js';
import type { FailureCode } from '../../domain/eval/result.js';
import { toChatMessages, toChatTools } from '../../domain/records/chat-messages.js';
import type { ChatMessage, Episode } from '../../domain/records/episode.js';
import { InputError } from '../../lib/errors.js';
import { problemAtField, validate } from '../../lib/input/validate.js';
import { openWorkspace, type WorkspaceOptions } from '../../runtime/workspace.js';
import { type EvalSet, openEvalSet, type SetOptions } from './eval-set.js';

const agentMessageSchema = z.object({
  content: z.string().nullish(),
  tool_calls: z
    .array(
      z.object({
        id: z.string().nullish(),
        function: z.object({
          name: z.string(),
          arguments: z.union([z.string(), z.record(z.string(), z.unknown())]).nullish(),
        }),
      }),
    )
    .nullish(),
});
/** An assistant's message in OpenAI's format, or just its text. Arguments may be an object, and ids may be left out. */
export type AgentMessage = z.input<typeof agentMessageSchema> | string;

export function readAgentMessage(message: AgentMessage): AssistantMessage {
  if (typeof message === 'object' && message !== null && !('content' in message || 'tool_calls' in message))
    throw new InputError(
      "The agent's message has neither content nor tool_calls. Await it, and of a completion give choices[0].message.",
    );
  const { content, tool_calls } = validate(
    agentMessageSchema,
    typeof message === 'string' ? { content: message } : message,
    (path, text) => problemAtField(["the agent's message", ...path], text),
  );
  const toolCalls = tool_calls?.map(({ id, function: { name, arguments: given } }) => ({
    id: id ?? '',
    name,
    arguments: typeof given === 'string' ? given : JSON.stringify(given ?? {}),
  }));
  return { role: 'assistant', content: content ?? '', toolCalls: toolCalls?.length ? toolCalls : undefined };
}

/** All that an agent may know, in OpenAI's format. */
export interface Observation {
  messages: ChatMessage[];
  /** Frozen. */
  tools: Episode['tools'];
}

export interface Step extends Observation {
  done: boolean;
  /** 1 when the conversation has ended and passed, and else 0. */
  reward: number;
  /** Why it failed, once it has. It names no right answer. */
  failure: FailureCode | null;
}

/** Episodes or scenarios for reinforcement learning, with the user and the grader of `eval`. */
export class Environment {
  readonly #set: EvalSet;
  #play: Play | undefined;
  #user: CodeUser | undefined;

  constructor(set: EvalSet) {
    this.#set = set;
  }

  /** How many records it has. */
  get size(): number {
    return this.#set.size;
  }

  /** Another environment on the same records, for a conversation that runs at the same time. */
  fork(): Environment {
    return new Environment(this.#set);
  }

  /** Begins the record with that index, from 0. */
  reset(index = 0): Observation {
    if (!Number.isInteger(index) || index < 0 || index >= this.size)
      throw new InputError(`reset takes an index from 0 to ${this.size - 1}, not ${index}.`);
    this.#play = new Play(this.#set.script(index));
    this.#user = new CodeUser(this.#play);

    return this.#observe(this.#play);
  }

  /** Takes the agent's message, runs its calls or has the user answer, and returns the whole conversation so far. */
  step(message: AgentMessage): Step {
    const play = this.#play;
    if (play?.turn !== 'agent') throw new InputError('No conversation is under way. Call reset first.');
    play.agent(readAgentMessage(message));
    const { turn } = play as Play;
    if (turn === 'user') play.user(this.#user!.move());
    const done = (play as Play).turn === 'nobody';
    return { ...this.#observe(play), done, reward: Number(done && !play.failure), failure: play.failure?.code ?? null };
  }

  #observe({ script, messages }: Play): Observation {
    return { messages: toChatMessages(script.system, messages), tools: toChatTools(script.tools) };
  }
}

/** `path` is a run directory or a JSONL file of episodes or scenarios. */
export function openEnvironment(path: string, options: WorkspaceOptions & SetOptions = {}): Environment {
  return new Environment(openEvalSet(path, openWorkspace(options), options));
}
