import { existsSync } from 'node:fs';
import { z } from 'zod';
import { writeAtomically } from '../../lib/files/atomic-file.js';
import { readJson } from '../../lib/input/document.js';
import { validate } from '../../lib/input/validate.js';
import { FORMAT } from '../../lib/package-info.js';

const runSchema = z.object({
  id: z.string(),
  seed: z.string(),
  /** `abandoned`: left unfinished by --new-run. */
  state: z.enum(['unfinished', 'finished', 'abandoned']),
  /** How many records the run is to have. */
  count: z.int(),
  first_slot: z.int(),
  /** One past the highest slot that the run may have filled. */
  end_slot: z.int(),
  /** How many records the file held when the run began. */
  records_before: z.int(),
  /** Slots whose accepted reply is in the journal, but whose line is not in the file. */
  unwritten: z.array(z.int()).optional(),
  /** For a run that replaces records which were left out: how many it is to have of each stratum. */
  top_up: z.record(z.string(), z.int()).optional(),
  settings: z.looseObject({ language: z.string() }),
  /** Hashes of the pools or the catalog. */
  inputs: z.record(z.string(), z.string()),
  /** Each command that worked on the run: its version, and the settings that may change between commands. */
  commands: z.array(z.looseObject({ version: z.string() })),
});
export type RunEntry = z.infer<typeof runSchema>;

const manifestSchema = z.object({
  format: z.literal(FORMAT, 'was written by a later intent-creator. Upgrade to open it.'),
  runs: z.array(runSchema),
});

/** The runs that wrote to a file, oldest first. */
export function readManifest(file: string): RunEntry[] {
  if (!existsSync(file)) return [];
  const { value, at } = readJson(file);
  return validate(manifestSchema, value, at).runs;
}

export function writeManifest(file: string, runs: readonly RunEntry[]): void {
  writeAtomically(file, `${JSON.stringify({ format: FORMAT, runs }, null, 2)}\n`);
}
