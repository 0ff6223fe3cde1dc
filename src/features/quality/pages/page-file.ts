import { statSync } from 'node:fs';
import { join } from 'node:path';
import { atPath, InputError } from '../../../lib/errors.js';
import { guardInputs } from '../../../runtime/outputs/protected-files.js';
import type { Workspace } from '../../../runtime/workspace.js';

/** Where the page about the `files` at `path` goes. Null if none is wanted. */
export function pageFile(
  path: string,
  files: readonly string[],
  { output, force }: { output?: string | false; force?: boolean },
  { local }: Workspace,
): string | null {
  if (output === false) return null;
  const given = local(output ?? path);
  const stats = atPath(given, () => statSync(given, { throwIfNoEntry: false }));
  if (stats?.isDirectory() || /[/\\]$/.test(output ?? '')) return join(given, 'report.html');
  if (output === undefined) return `${given.replace(/\.jsonl$/i, '')}.report.html`;
  guardInputs(files, [given]);
  // Not even a split or an export of our own should give way to a page.
  if (!stats || force || /\.html?$/i.test(given)) return given;
  throw new InputError({
    file: given,
    message: 'exists, and is not an HTML file. Give --output a name ending in .html.',
  });
}
