import { dirname } from 'node:path';
import { z } from 'zod';
import type { Message } from '../../../contracts/chat.js';
import { type EvalResult, evalResultSchema } from '../../../domain/eval/result.js';
import type { Conversation } from '../../../domain/kinds/record-kind.js';
import { toMessages } from '../../../domain/records/chat-messages.js';
import { InputError } from '../../../lib/errors.js';
import { encodeLine } from '../../../lib/files/jsonl.js';
import { shortHash } from '../../../lib/hash.js';
import { numberOf } from '../../../lib/maps.js';
import { checkedFlag } from '../../../runtime/checked-flag.js';
import { readResults, readVerdicts, resultsFile } from '../../../runtime/eval-results.js';
import { OutputFolder, type OutputOptions } from '../../../runtime/outputs/output-folder.js';
import { openWorkspace, type WorkspaceOptions } from '../../../runtime/workspace.js';
import { CONVERSATION_FORMATS, type ConversationFormat, exampleOf } from './conversation.js';
import { exportFile } from './export-targets.js';

export interface EvalExportOptions extends WorkspaceOptions, OutputOptions {
  format: ConversationFormat;
  /** A file or a directory. Defaults to `exports`. */
  output?: string;
}

export interface EvalExportSummary {
  format: ConversationFormat;
  output: string;
  /** Conversations in the eval, and lines written. */
  read: number;
  records: number;
}

/** Calls are numbered, so that two conversations that begin alike have the same ids. */
function messagesOf({ episode, messages }: EvalResult): Message[] {
  const numbers = new Map<string, number>();
  return toMessages(messages, (id) => shortHash(`${episode} ${numberOf(numbers, id)}`));
}

function conversationOf(pass: EvalResult, failure?: EvalResult): Conversation {
  const [request, ...right] = messagesOf(pass);
  return {
    system: pass.messages[0]!.content ?? '',
    tools: pass.tools.map((tool) => tool.function),
    prompt: [request!],
    right,
    preference: () => [right, messagesOf(failure!).slice(1, failure!.wrong_step)],
  };
}

/** One that fumbled a call on the way has passed, and is no model to learn from. */
const isClean = ({ passed, metadata }: Pick<EvalResult, 'passed' | 'metadata'>): boolean =>
  passed && metadata.malformed_calls === 0;

/** `mixed` are the episodes that both passed and failed. */
function* examplesIn(
  file: string,
  format: ConversationFormat,
  mixed: ReadonlySet<string>,
): Generator<object | undefined> {
  const written = new Set<string>();
  /** By episode, a result that waits for one of the other kind. */
  const waiting = new Map<string, EvalResult>();
  for (const result of readResults(file, evalResultSchema)) {
    const { episode, trial, passed } = result;
    if (passed && !isClean(result)) continue;
    if (format !== 'preference') {
      const isNew = passed && written.size < written.add(shortHash(episode + JSON.stringify(messagesOf(result)))).size;
      if (isNew) yield exampleOf(`${episode}-${trial}`, conversationOf(result), format);
      continue;
    }
    // A reply that was cut off or empty left nothing to compare.
    if (!mixed.has(episode) || written.has(episode) || (!passed && ['cut_off', 'empty_reply'].includes(result.failure)))
      continue;
    const other = waiting.get(episode);
    if (!other) waiting.set(episode, result);
    if (!other || other.passed === passed) continue;
    written.add(episode);
    waiting.delete(episode);
    yield exampleOf(episode, passed ? conversationOf(result, other) : conversationOf(other, result), format);
  }
}

/** Writes an eval's passing conversations as fine-tuning data or, for `preference`, each beside a failure of the same record. */
export async function exportEval(path: string, options: EvalExportOptions): Promise<EvalExportSummary> {
  const workspace = openWorkspace(options);
  const format = checkedFlag('--format', z.enum(CONVERSATION_FORMATS), options.format);
  const file = resultsFile(path, workspace);
  const verdicts = readVerdicts(file);
  const passing = new Set(verdicts.filter(isClean).map(({ episode }) => episode));
  if (passing.size === 0) throw new InputError({ file, message: 'holds no conversation that passed.' });
  const mixed = new Set(verdicts.flatMap(({ episode, passed }) => (!passed && passing.has(episode) ? episode : [])));
  if (format === 'preference' && mixed.size === 0)
    throw new InputError({
      file,
      message: 'holds no record that both passed and failed. Evaluate with --trials 4, say.',
    });
  const output = exportFile(file, format, options.output, workspace);
  const folder = new OutputFolder(dirname(output), { command: 'export', inputs: [file], outputs: [output] }, options);
  let records = 0;
  function* lines(): Generator<string> {
    for (const example of examplesIn(file, format, mixed)) {
      if (!example) continue;
      records += 1;
      yield encodeLine(example);
    }
  }
  await folder.write([[output, lines()]]);
  return { format, output, read: verdicts.length, records };
}
