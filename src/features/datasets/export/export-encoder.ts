import type { Row } from '../../../domain/records/row.js';
import type { Source } from '../../../domain/records/source.js';
import { InputError } from '../../../lib/errors.js';
import { encodeLine } from '../../../lib/files/jsonl.js';
import { type Chunks, mapped } from '../../../lib/files/write-files.js';
import type { OutputFile } from '../../../runtime/outputs/output-folder.js';
import type { Workspace } from '../../../runtime/workspace.js';
import type { ConversationOptions } from './conversations/conversation-files.js';
import type { ExportFormat } from './formats.js';

/** Turns rows into the files of one format. */
export interface ExportEncoder {
  /** `file` and any companion. `onLine` is called for each row that the first has an example for. */
  files(file: string, rows: () => Iterable<Row>, onLine: () => void): OutputFile[];
  /** A file that lists all of those. */
  index?(files: readonly OutputFile[]): OutputFile;
  /** The keys of a row's line that the format should hold and cannot. */
  lostKeys(row: Row): readonly string[];
}

const keysWithoutColumn = ({ unknownKeys, kind, record }: Row): string[] => [
  ...unknownKeys,
  ...kind.keysWithoutColumn(record),
];

function rowByRow(encode: (rows: Iterable<Row>) => Chunks, lostKeys: ExportEncoder['lostKeys']): ExportEncoder {
  const counted = (rows: Iterable<Row>, onLine: () => void): Iterable<Row> =>
    mapped(rows, (row) => {
      onLine();
      return row;
    });
  return { files: (file, rows, onLine) => [[file, encode(counted(rows(), onLine))]], lostKeys };
}

/** Each writer is loaded only when it is used. */
export async function openEncoder(
  { kind, file: source }: Source,
  format: Exclude<ExportFormat, 'workspaces'>,
  workspace: Workspace,
  options: ConversationOptions & { catalog?: string },
): Promise<ExportEncoder> {
  if (format === 'jsonl')
    return rowByRow(
      (rows) => mapped(rows, ({ record }) => encodeLine(record)),
      (row) => row.unknownKeys,
    );
  if (format === 'csv') {
    const { csvChunks } = await import('./csv.js');
    return rowByRow((rows) => csvChunks(rows, kind), keysWithoutColumn);
  }
  if (format === 'parquet' || format === 'hf') {
    const { parquetChunks } = await import('./parquet.js');
    return rowByRow((rows) => parquetChunks(rows, kind.columns), keysWithoutColumn);
  }

  if (!kind.catalog) {
    const message = `holds ${kind.name}, which have no answers, and --format ${format} is for scenarios and episodes. Use jsonl, csv, parquet, hf or workspaces.`;
    throw new InputError({ file: source, message });
  }
  const [{ examplesOfRecords }, { conversationFiles, datasetInfo }] = await Promise.all([
    import('./conversations/export-conversations.js'),
    import('./conversations/conversation-files.js'),
  ]);
  const examplesOf = examplesOfRecords(kind.catalog, workspace, options.catalog);
  return {
    files: (file, rows, onLine) => conversationFiles(file, format, examplesOf(rows), options, onLine),
    index: format === 'llamafactory' ? datasetInfo : undefined,
    lostKeys: () => [],
  };
}
