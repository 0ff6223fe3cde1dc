import type { Row } from '../../../domain/records/row.js';
import type { Source } from '../../../domain/records/source.js';
import { InputError } from '../../../lib/errors.js';
import { encodeLine } from '../../../lib/files/jsonl.js';
import { mapped } from '../../../lib/files/write-files.js';
import type { Workspace } from '../../../runtime/workspace.js';
import type { ExportFormat } from './formats.js';
import type { Encode } from './write-parts.js';

/** Turns rows into the bytes of one format. */
export interface ExportEncoder {
  chunks: Encode;
  /** The keys of a row's line that the format should hold and cannot. */
  lostKeys(row: Row): readonly string[];
}

const keysWithoutColumn = ({ unknownKeys, kind, record }: Row): string[] => [
  ...unknownKeys,
  ...kind.keysWithoutColumn(record),
];

/** Each writer is loaded only when it is used. */
export async function openEncoder(
  source: Source,
  format: Exclude<ExportFormat, 'workspaces'>,
  workspace: Workspace,
  catalog: string | undefined,
): Promise<ExportEncoder> {
  const { kind } = source;
  if (format === 'jsonl') {
    return { chunks: (rows) => mapped(rows, ({ record }) => encodeLine(record)), lostKeys: (row) => row.unknownKeys };
  }
  if (format === 'csv') {
    const { csvChunks } = await import('./csv.js');
    return { chunks: (rows) => csvChunks(rows, kind), lostKeys: keysWithoutColumn };
  }
  if (format === 'parquet' || format === 'hf') {
    const { parquetChunks } = await import('./parquet.js');
    return { chunks: (rows) => parquetChunks(rows, kind.columns), lostKeys: keysWithoutColumn };
  }

  if (!kind.catalog) {
    const message = `holds ${kind.name}, which have no answers, and --format ${format} is for scenarios and episodes. Use jsonl, csv, parquet, hf or workspaces.`;
    throw new InputError({ file: source.file, message });
  }
  const { conversationChunks } = await import('./export-conversations.js');
  return { chunks: conversationChunks(kind.catalog, format, workspace, catalog), lostKeys: () => [] };
}
