import { existsSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { type Source, SPLIT_NAMES, type SplitName } from '../../../domain/records/source.js';
import { InputError } from '../../../lib/errors.js';
import type { Workspace } from '../../../runtime/workspace.js';
import { type ExportFormat, extensionOf } from './formats.js';

export const DEFAULT_DIRECTORY = 'exports';

/** Where an export goes. */
export interface ExportTargets {
  /** The one file, or the folder. */
  output: string;
  /** The folder in which the files, or the folder of workspaces, are put. */
  directory: string;
  /** One file, or one for each split. */
  files: { path: string; split: SplitName | null }[];
  /** The files of the splits that the source lacks. Those of an earlier export would overlap with the new ones. */
  absent?: string[];
  /** The dataset card of an `hf` folder. */
  card?: string;
}

const namesFolder = (given: string | undefined, place: string): boolean =>
  given === undefined || /[\\/]$/.test(given) || (existsSync(place) && statSync(place).isDirectory());

/** Where the export of one file goes. */
export function exportFile(
  source: string,
  format: ExportFormat,
  given: string | undefined,
  { local }: Workspace,
): string {
  const place = local(given ?? DEFAULT_DIRECTORY);
  return namesFolder(given, place) ? join(place, basename(source, extname(source)) + extensionOf(format)) : place;
}

/** Works out the files to write. */
export function exportTargets(
  source: Source,
  format: ExportFormat,
  given: string | undefined,
  workspace: Workspace,
): ExportTargets {
  const { local } = workspace;
  const extension = extensionOf(format);
  const inFolder = (folder: string, splits: readonly SplitName[]): ExportTargets['files'] =>
    splits.map((split) => ({ path: join(folder, split + extension), split }));
  if (format === 'hf') {
    const output = local(given ?? join(DEFAULT_DIRECTORY, `${source.kind.name}-hf`));
    return {
      output,
      directory: output,
      files: inFolder(join(output, 'data'), SPLIT_NAMES),
      card: join(output, 'README.md'),
    };
  }
  const place = local(
    given ?? (format === 'llamafactory' ? join(DEFAULT_DIRECTORY, `${source.kind.name}-${format}`) : DEFAULT_DIRECTORY),
  );
  if (format === 'llamafactory' && !source.splits)
    return { output: place, directory: place, files: [{ path: join(place, `train${extension}`), split: null }] };
  if (source.splits) {
    if (namesFolder(given, place) || !/^\.(?:jsonl?|csv|parquet)$/i.test(extname(place))) {
      const lacking = SPLIT_NAMES.filter((split) => !source.splits!.includes(split));
      const absent = inFolder(place, lacking).map(({ path }) => path);
      return { output: place, directory: place, files: inFolder(place, source.splits), absent };
    }
    const message = `names one file, which would mix the splits of ${source.directory}. Give --output a directory, or export just ${source.file}.`;
    throw new InputError({ file: place, message });
  }
  const output = exportFile(source.file, format, given, workspace);
  return { output, directory: dirname(output), files: [{ path: output, split: null }] };
}
