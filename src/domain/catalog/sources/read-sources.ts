import { dirname, resolve } from 'node:path';
import type { InputProblem } from '../../../lib/errors.js';
import type { Catalog, Field } from '../catalog.js';
import type { Fields } from '../schema/values.js';
import type { DrawName } from './fictional-values.js';
import { readSourceRecords } from './source-records.js';

export interface Sources {
  /** By entity, the records of its source file. */
  sources: ReadonlyMap<string, readonly Fields[]>;
  /** By entity, the columns of its source whose values are replaced by fictional ones. */
  replaced: Map<string, Field[]>;
  /** What a run can live with, and its user should know. */
  warnings: InputProblem[];
}

/** Reads the `source` of each entity of the catalog in `file`. */
export function readSources(file: string, catalog: Catalog, drawName: DrawName): Sources {
  const read = [...catalog.entities.values()].flatMap((entity) =>
    entity.source
      ? { name: entity.name, ...readSourceRecords(resolve(dirname(file), entity.source), catalog, entity, drawName) }
      : [],
  );
  return {
    sources: new Map(read.map(({ name, records }) => [name, records])),
    replaced: new Map(read.map(({ name, replaced }) => [name, replaced])),
    warnings: read.flatMap(({ warnings }) => warnings),
  };
}
