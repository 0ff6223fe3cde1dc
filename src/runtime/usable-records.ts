import { existsSync } from 'node:fs';
import { RECORD_KINDS } from '../domain/kinds/record-kinds.js';
import { readRows } from '../domain/records/read-rows.js';
import { rejectedIds } from '../domain/records/review-files.js';
import type { UsableRecords } from '../engine/directory/choose-run.js';
import { runPaths } from '../engine/directory/run-directory.js';
import { Counter } from '../lib/counter.js';
import { once } from '../lib/maps.js';

/** What --total counts in an output directory. Undefined for a recipe whose records are no dataset. */
export function usableRecords(output: string, name: string, languages: string): UsableRecords | undefined {
  const kind = RECORD_KINDS.find((one) => one.name === name);
  const file = runPaths(output, name).records;
  if (!kind || !existsSync(file)) return undefined;
  const ids = rejectedIds(file);
  const count = once(() => {
    const found = { rejected: 0, strata: new Counter() };
    for (const { id, record, language } of readRows([file], kind)) {
      if (ids.has(id)) found.rejected += 1;
      else found.strata.add(`${language || languages.split(',')[0]} ${kind.stratum(record)}`);
    }
    return found;
  });
  return { rejected: () => (ids.size > 0 ? count().rejected : 0), strata: () => count().strata };
}
