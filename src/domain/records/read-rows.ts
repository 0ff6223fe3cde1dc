import { closeSync, openSync } from 'node:fs';
import { atPath, InputError, type InputProblem } from '../../lib/errors.js';
import { type Line, readBytesAt, readLines } from '../../lib/files/jsonl.js';
import { SharedMember } from '../../lib/files/shared-member.js';
import { collecting, problemOnLine } from '../../lib/input/validate.js';
import type { RecordKind } from '../kinds/record-kind.js';
import { RECORD_KINDS } from '../kinds/record-kinds.js';
import type { Row, RowPlace } from './row.js';
import { NO_SLOT } from './stored-schemas.js';

const MOST_PROBLEMS = 20;
/** They are half of an episode's bytes. */
const TOOLS = new SharedMember('tools');

function kindOf(value: unknown): RecordKind | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  return RECORD_KINDS.find(({ marker }) => marker in value);
}

function unknownKeys(stored: { metadata?: object }, record: Row['record']): string[] {
  const keys: string[] = [];
  for (const key in stored) if (!(key in record)) keys.push(key);
  for (const key in stored.metadata) if (!(key in record.metadata)) keys.push(`metadata.${key}`);
  return keys;
}

/** The row on a line, or an InputError that names the line. With `wanted`, the other kind is an error. */
export function parseRow(source: Omit<Line, 'ended'>, wanted?: RecordKind): Row {
  const { file, number: line, offset } = source;
  const value = TOOLS.parse(source);
  const at = problemOnLine(file, line);
  const kind = kindOf(value);
  if (!kind) {
    const [nouns, markers] = [RECORD_KINDS.map(({ noun }) => noun), RECORD_KINDS.map(({ marker }) => `"${marker}"`)];
    const message = `is neither ${nouns.join(' nor ')}. Each line must be one object with ${markers.join(' or ')}.`;
    throw new InputError(at([], message));
  }
  if (wanted && kind !== wanted) {
    throw new InputError(at([], `is one of ${kind.name}, among ${wanted.name}. Keep each kind in a file of its own.`));
  }
  const record = kind.read(value, at);
  if ('tools' in record && !Object.isFrozen(record.tools)) TOOLS.share(record.tools);
  const { language, slot } = record.metadata.generation;
  return {
    kind,
    id: record.id,
    text: kind.text(record),
    label: kind.label(record),
    language,
    native: slot !== NO_SLOT,
    unknownKeys: unknownKeys(value as { metadata?: object }, record),
    record,
    file,
    line,
    offset,
    length: source.bytes.length,
  };
}

/**
 * Streams the rows of one file or several, all of one kind: `kind`, or else the first row's. After a line that
 * cannot be read it yields no more, looks for other such lines, and throws an InputError that names them.
 */
export function* readRows(files: string | readonly string[], kind?: RecordKind): Generator<Row> {
  const problems: InputProblem[] = [];
  let wanted = kind;
  for (const file of [files].flat()) {
    for (const line of readLines(file)) {
      const row = collecting(problems, () => parseRow(line, wanted));
      wanted ??= row?.kind;
      if (problems.length >= MOST_PROBLEMS) {
        throw new InputError([...problems, { file, message: `was not read past line ${line.number}.` }]);
      }
      if (row && problems.length === 0) yield row;
    }
  }
  if (problems.length > 0) throw new InputError(problems);
}

/** Reads one row again, so that a sample can be kept as places and not as records. */
export function readRowAt({ file, line, offset, length }: RowPlace): Row {
  const descriptor = atPath(file, () => openSync(file, 'r'));
  try {
    return parseRow({ file, number: line, offset, bytes: readBytesAt(descriptor, offset, length) });
  } finally {
    closeSync(descriptor);
  }
}
