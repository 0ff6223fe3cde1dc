import { shortHash } from '../../lib/hash.js';
import { toMessages } from '../records/chat-messages.js';
import { type Episode, mainGoal } from '../records/episode.js';
import type { Conversation } from './record-kind.js';

/** An episode has its own policy and tools. Call ids become hashes, of which a chat template may take the first nine digits. */
export function episodeConversation(episode: Episode): Conversation {
  const { id, messages, tools, metadata } = episode;
  const { task, expected_behavior, rule, failure_type } = mainGoal(episode);
  return {
    id,
    labels: { task, expected_behavior, rule, failure_type, pair: metadata.pair },
    system: messages[0]!.content ?? '',
    tools: tools.map((tool) => tool.function),
    messages: toMessages(messages, (call) => shortHash(id + call)),
  };
}
