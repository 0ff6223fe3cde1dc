import { ownBackend } from '../../backends/own-backend.js';
import type { ChatBackend } from '../../contracts/backend.js';
import { UNKNOWN_USAGE } from '../../contracts/executor.js';
import { toChatMessages, toChatTools } from '../../domain/records/chat-messages.js';
import { messageOf } from '../../lib/errors.js';
import type { RunOptions } from '../../runtime/run-options.js';
import { type AgentMessage, type Observation, readAgentMessage } from './environment.js';

/** An agent as a function: given the conversation so far, it returns its next message. */
export type Agent = (observation: Observation, signal: AbortSignal) => AgentMessage | Promise<AgentMessage>;

/** The function as a backend. Other roles go to `others`, if that is a backend of the user's own. */
export function agentBackend(agent: Agent, model: string, others: RunOptions['backend']): ChatBackend {
  const rest = typeof others === 'object' ? ownBackend(others) : undefined;
  return {
    name: 'function',
    model,
    async chat(request, signal) {
      const { role, system, messages, tools = [] } = request;
      if (role !== 'agent')
        return (
          rest?.chat(request, signal) ?? {
            ok: false,
            kind: 'fatal',
            message: `The ${role} needs a model. Give it one under roles.${role} in the config, or pass a backend.`,
          }
        );
      try {
        const { content, toolCalls } = readAgentMessage(
          await agent({ messages: toChatMessages(system, messages), tools: toChatTools(tools) }, signal),
        );
        return { ok: true, text: content, toolCalls, finish: 'stop', usage: UNKNOWN_USAGE };
      } catch (error) {
        return {
          ok: false,
          kind: signal.aborted ? 'transient' : 'fatal',
          message: `The agent threw: ${messageOf(error)}`,
        };
      }
    },
  };
}
