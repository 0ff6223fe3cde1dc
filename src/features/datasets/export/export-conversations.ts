import type { CatalogUse, StoredRecord } from '../../../domain/kinds/record-kind.js';
import type { Policy } from '../../../domain/world/policy.js';
import { encodeLine } from '../../../lib/files/jsonl.js';
import { problemOnLine } from '../../../lib/input/validate.js';
import { policiesFor } from '../../../runtime/catalogs.js';
import type { Workspace } from '../../../runtime/workspace.js';
import type { ConversationFormat } from './conversation.js';
import { exampleOf } from './conversation.js';
import type { Encode } from './write-parts.js';

/** Makes a function that turns records into lines of training examples. A merged file may draw on several catalogs. */
export function conversationChunks(
  use: CatalogUse<StoredRecord>,
  format: ConversationFormat,
  workspace: Workspace,
  catalog: string | undefined,
): Encode {
  const policyOf = policiesFor(use, workspace, catalog);
  return function* (rows, onSkip) {
    for (const row of rows) {
      const { record, file, line } = row;
      const policy = (): Policy => policyOf(row);
      const example = exampleOf(
        record.id,
        use.conversation(record, policy, problemOnLine(file, line), workspace.notice),
        format,
      );
      if (example) yield encodeLine(example);
      else onSkip();
    }
  };
}
