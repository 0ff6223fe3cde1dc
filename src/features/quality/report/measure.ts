import type { AuditResults } from '../../../domain/audit/audit-results.js';
import { dropDuplicates } from '../../../domain/duplicates/drop-duplicates.js';
import type { Origins } from '../../../domain/kinds/record-kind.js';
import { readRows } from '../../../domain/records/read-rows.js';
import type { Row } from '../../../domain/records/row.js';
import { RowTable } from '../../../domain/records/row-table.js';
import type { Source } from '../../../domain/records/source.js';
import { Counter } from '../../../lib/counter.js';
import { Random } from '../../../lib/random.js';
import { Sample, StratifiedSample } from '../../../lib/sample.js';
import { hideSensitive } from '../../../lib/text/hide-sensitive.js';
import { duplicateReport } from './duplicates.js';
import { LEXICAL_SAMPLE, lexicalDiversity } from './lexical.js';
import type { Measurements } from './measurements.js';
import type { ReviewResults } from './review-results.js';
import { TextScanner } from './text-findings.js';

const EXAMPLES = 100;
/** Diversity looks at no more of one text than this. */
const MOST_CHARACTERS = 20_000;

export interface MeasureOptions {
  seed: string;
  nearThreshold: number;
  /** How many texts are wanted for embedding. */
  embedded: number;
  origins: Origins;
  audit: AuditResults | undefined;
  review: ReviewResults | undefined;
}

export interface Measured {
  measured: Measurements;
  /** A sample to embed, in random order. */
  texts: string[];
  examples: Row[];
}

/** Takes, in one pass, all that can be measured from the records alone. */
export function measure(source: Source, options: MeasureOptions): Measured {
  const table = new RowTable();
  try {
    return measureRows(source, table, options);
  } finally {
    table.close();
  }
}

function measureRows(
  source: Source,
  table: RowTable,
  { seed, nearThreshold, embedded, origins, audit, review }: MeasureOptions,
): Measured {
  const meter = source.kind.meter(origins);
  const scanner = new TextScanner();
  const [models, languages] = [new Counter(), new Counter()];
  // Bytes, because a slice of a string keeps the whole of it alive.
  const sample = new Sample<Buffer>(Math.max(LEXICAL_SAMPLE, embedded), new Random(seed, 'diversity'));
  const examples = new StratifiedSample<number>(EXAMPLES, new Random(seed, 'examples'));

  function* countedRows(): Generator<[number, Row]> {
    for (const row of readRows(source.files, source.kind)) {
      const index = table.add(row);
      meter.add(row.record, row);
      for (const part of [scanner, audit, review]) part?.add(row);
      models.add(row.record.metadata.generation.model || 'unknown');
      languages.add(row.language || 'unknown');
      sample.offer(() => Buffer.from(row.text.slice(0, MOST_CHARACTERS)));
      examples.offer(row.label, () => index);
      yield [index, row];
    }
  }
  dropDuplicates(countedRows(), table, { threshold: nearThreshold, heldOut: undefined });

  const texts = sample.items().map((bytes) => hideSensitive(bytes.toString()));

  return {
    measured: {
      kind: source.kind.name,
      files: source.files,
      records: sample.seen,
      models: Object.fromEntries(models.top()),
      languages: Object.fromEntries(languages.top()),
      yield: null,
      ...meter.result(),
      duplicates: duplicateReport(table, nearThreshold),
      personal_data: scanner.personal.result(),
      secrets: scanner.secrets.result(),
      damaged_text: scanner.damage.result(),
      diversity: { ...lexicalDiversity(texts), vendi: null },

      audit: audit?.result() ?? null,
      review: review?.result() ?? null,
    },
    texts: texts.slice(0, embedded),
    examples: examples.items().map((index) => table.row(index)),
  };
}
