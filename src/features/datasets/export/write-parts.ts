import type { Row } from '../../../domain/records/row.js';
import type { RowTable } from '../../../domain/records/row-table.js';
import type { SplitName } from '../../../domain/records/source.js';
import { mapped } from '../../../lib/files/write-files.js';
import type { OutputFile, OutputFolder } from '../../../runtime/outputs/output-folder.js';
import type { DatasetCard } from './dataset-card.js';
import type { ExportEncoder } from './export-encoder.js';

/** One file of an export. */
export interface Part {
  file: string;
  split: SplitName | null;
  /** Indexes in the table. */
  rows: readonly number[];
}

export interface WrittenPart extends Omit<Part, 'rows'> {
  records: number;
}

/**
 * Writes the parts and any card, and removes an earlier export's files among the other `outputs`. `datasets` cannot load a
 * split with no rows, so that has no file.
 */
export async function writeParts(
  table: RowTable,
  parts: readonly Part[],
  encoder: ExportEncoder,
  folder: OutputFolder,
  outputs: readonly string[],
  card: DatasetCard | undefined,
): Promise<WrittenPart[]> {
  const filled = parts.filter(({ rows }) => rows.length > 0);
  const written = filled.map(({ file, split }) => ({ file, split, records: 0 }));
  const rowsOf = (part: Part): Iterable<Row> =>
    mapped(part.rows, (index) => {
      const row = table.finalRow(index);
      card?.count(part, row);
      return row;
    });
  const files = filled.flatMap((part, place) =>
    encoder.files(
      part.file,
      () => rowsOf(part),
      () => written[place]!.records++,
    ),
  );
  if (encoder.index) files.push(encoder.index(files));
  if (card) files.push(card.output());
  const absent = outputs.filter((path) => !files.some(([file]) => file === path));
  await folder.write([...files, ...absent.map((file): OutputFile => [file, undefined])]);
  return written;
}
