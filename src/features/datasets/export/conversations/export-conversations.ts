import type { CatalogUse, Conversation, StoredRecord } from '../../../../domain/kinds/record-kind.js';
import { type Decided, decidedIn } from '../../../../domain/preference/decisions.js';
import { PairMaker } from '../../../../domain/preference/pair-maker.js';
import type { Episode } from '../../../../domain/records/episode.js';
import type { Row } from '../../../../domain/records/row.js';
import type { Scenario } from '../../../../domain/records/schemas.js';
import { mapped } from '../../../../lib/files/write-files.js';
import { problemOnLine } from '../../../../lib/input/validate.js';
import { policiesFor } from '../../../../runtime/catalogs.js';
import type { Workspace } from '../../../../runtime/workspace.js';
import type { Pair } from './chat-lines.js';
import type { Examples } from './conversation-files.js';

/** So many records are read ahead, to have words to borrow for the first of them. */
const READ_AHEAD = 500;

function* pairsOf(records: Iterable<readonly [Conversation, Decided[]]>): Generator<Pair> {
  const maker = new PairMaker();
  const waiting: (readonly [Conversation, Decided[]])[] = [];
  function* pairUntil(left: number): Generator<Pair> {
    while (waiting.length > left) {
      const [conversation, decided] = waiting.shift()!;
      const step = maker.pick(decided);
      const { messages } = conversation;
      if (step)
        yield {
          ...conversation,
          messages: messages.slice(0, step.index),
          chosen: messages[step.index]!,
          rejected: step.wrong,
        };
    }
  }
  for (const record of records) {
    maker.learn(record[1]);
    waiting.push(record);
    yield* pairUntil(READ_AHEAD);
  }
  yield* pairUntil(0);
}

/** Makes a function that turns records into training examples. A merged file may draw on several catalogs. */
export function examplesOfRecords(
  use: CatalogUse<StoredRecord>,
  workspace: Workspace,
  catalog: string | undefined,
): (rows: () => Iterable<Row>) => Examples {
  const policyOf = policiesFor(use, workspace, catalog);
  const conversationOf = (row: Row): Conversation =>
    use.conversation(row.record, () => policyOf(row), problemOnLine(row.file, row.line), workspace.notice);
  const decidedOf = (row: Row): Decided[] =>
    decidedIn(row.record as Episode | Scenario, policyOf(row), problemOnLine(row.file, row.line));
  return (rows) => ({
    conversations: () => mapped(rows(), conversationOf),
    pairs: () => pairsOf(mapped(rows(), (row) => [conversationOf(row), decidedOf(row)] as const)),
  });
}
