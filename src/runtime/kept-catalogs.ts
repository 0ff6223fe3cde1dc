import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import type { Catalog } from '../domain/catalog/catalog.js';
import type { CatalogFile } from '../domain/catalog/schema/catalog-file.js';
import { RECORD_KINDS } from '../domain/kinds/record-kinds.js';
import type { Source } from '../domain/records/source.js';
import { readManifest } from '../engine/directory/manifest.js';
import { runPaths } from '../engine/directory/run-directory.js';
import type { Chunks } from '../lib/files/write-files.js';
import { parseJson, readJson } from '../lib/input/document.js';
import { type ProblemAt, validate } from '../lib/input/validate.js';
import { FORMAT, PACKAGE_ROOT } from '../lib/package-info.js';
import { maskPersonalData } from '../lib/text/personal-data.js';

const CARRIED = 'catalogs.json';
/** Only the packaged one is read. */
export const EARLIER_CATALOGS = 'libraries/earlier-catalogs';

const keptSchema = z.object({
  name: z.string(),
  rules_version: z.string(),
  /** JSON. */
  definition: z.string(),
});
const carriedSchema = z.object({
  format: z.literal(FORMAT, 'is of a later intent-creator. Upgrade to read it.'),
  catalogs: z.array(keptSchema),
});

/** The copy of a catalog that a run's manifest keeps, so that its records can be moved, merged and split. */
type KeptCatalog = z.output<typeof keptSchema>;
export type FoundCatalog = KeptCatalog & { keptIn: string };

/** A catalog as JSON that may be passed on: with no folder of the user's, and no contact among its values. */
function fitToShare(definition: unknown): string {
  const { database, module, ...rest } = definition as CatalogFile;
  const masked = JSON.stringify(rest, function (this: object, key, value) {
    if (key === 'source' && typeof value === 'string' && 'fields' in this) return basename(value);
    if (key !== 'values' || !Array.isArray(value)) return value;
    return value.map((one) => (typeof one === 'string' ? maskPersonalData(one) : one));
  });
  if (!database && !module) return masked;
  // A database is fictional, and its records must stay as they are.
  const parts = {
    database: database && { ...database, file: basename(database.file) },
    module: module && basename(module),
  };
  return JSON.stringify({ ...JSON.parse(masked), ...parts });
}

/** It says which rules are guards, so that its records keep their labels whatever a later version takes for one. */
export function copyToKeep({ file, actions, rulesVersion }: Catalog): KeptCatalog {
  const copy: CatalogFile = JSON.parse(JSON.stringify(file));
  for (const [task, { rules }] of actions)
    for (const [index, { guard }] of rules.entries()) if (guard) copy.actions[task]!.rules[index]!.guard = true;
  // Seed cases may have been copied from real ones, and nothing that reads this needs them.
  return { name: file.name, rules_version: rulesVersion, definition: fitToShare({ ...copy, seed_cases: [] }) };
}

/** The copies in a directory, oldest first: those that came with merged or split records, then those of its runs. */
function keptIn(directory: string): FoundCatalog[] {
  const file = join(directory, CARRIED);
  const document = existsSync(file) ? readJson(file) : undefined;
  const carried = document ? validate(carriedSchema, document.value, document.at).catalogs : [];
  const ofRuns = RECORD_KINDS.filter(({ catalog }) => catalog).flatMap(({ name }) => {
    const { manifest } = runPaths(directory, name);
    const at: ProblemAt = (path, message) => ({ file: manifest, field: ['catalog', ...path].join('.'), message });
    return readManifest(manifest).flatMap(({ commands }) =>
      commands.flatMap(({ catalog }) => (catalog ? { ...validate(keptSchema, catalog, at), keptIn: manifest } : [])),
    );
  });
  return [...carried.map((kept) => ({ ...kept, keptIn: file })), ...ofRuns];
}

/** The nearest and latest come last. A file in a subfolder of a run has that run's catalogs. */
const keptFor = (recordsFile: string): FoundCatalog[] =>
  [join(dirname(recordsFile), '..'), dirname(recordsFile)].flatMap(keptIn);

/** The copies of that name that may have made a file's records, the nearest and latest first. */
export function keptCatalogs(recordsFile: string, name: string): FoundCatalog[] {
  return keptFor(recordsFile)
    .filter((catalog) => catalog.name === name)
    .reverse();
}

/** The shipped catalogs of earlier releases, for records that have been parted from their run. */
export const earlierCatalogs = (): FoundCatalog[] => keptIn(join(PACKAGE_ROOT, EARLIER_CATALOGS));

/** The file, if one is needed, that takes the catalogs of `sources` along to `directory` with their records. */
export function carriedCatalogs(sources: readonly Source[], directory: string): [path: string, content: Chunks][] {
  const found = sources.flatMap(({ kind, file }) => (kind.catalog ? keptFor(file) : []));
  const catalogs = [...new Map(found.map((kept) => [`${kept.name} ${kept.rules_version}`, kept])).values()].map(
    ({ keptIn, definition, ...kept }) => ({ ...kept, definition: fitToShare(parseJson(definition, keptIn).value) }),
  );
  const file = join(directory, CARRIED);
  // One from an earlier command must not speak for these records.
  const stale = sources[0]?.kind.catalog && existsSync(file);
  return catalogs.length > 0 || stale ? [[file, [`${JSON.stringify({ format: FORMAT, catalogs })}\n`]]] : [];
}
