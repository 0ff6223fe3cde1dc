import { CsvError, parse } from 'csv-parse/sync';
import { InputError, type InputProblem } from '../errors.js';
import { type Columns, foldHeader, type Placed, type TableRow, valuesOf } from './table-columns.js';
import { problemOnLine } from './validate.js';

const DELIMITERS = [',', ';', '\t', '|'];
/** The header is looked for in this many lines at the top. */
const HEAD_LINES = 50;
/** A table is parsed whole, and more rows than this may not fit in Node's default heap. */
const MOST_ROWS = 3_000_000;
const LENIENT = { relax_quotes: true, relax_column_count: true, record_delimiter: '\n', ltrim: true } as const;

interface Header {
  delimiter: string;
  /** Counted from 0. */
  index: number;
  cells: string[];
  placed: Placed[];
}

const filled = (cells: readonly string[]): string[] => cells.filter((cell) => cell.trim() !== '');

/** Trimming would swallow the tabs around an empty cell of a TSV file. */
const optionsFor = (delimiter: string) => ({ ...LENIENT, delimiter, ltrim: delimiter !== '\t' });

function cellsOf(line: string, delimiter: string): string[] {
  return parse(line, { ...optionsFor(delimiter), skip_records_with_error: true })[0] ?? [];
}

/** The line and delimiter that give the most wanted columns, and among those the most columns. */
function findHeader(file: string, head: readonly string[], columns: Columns): Header {
  const candidates = head.flatMap((line, index) =>
    DELIMITERS.map((delimiter): Header => {
      const cells = cellsOf(line.slice(0, 100_000), delimiter);
      return { delimiter, index, cells, placed: columns.place(cells) };
    }),
  );
  const wanted = ({ placed }: Header): number => new Set(placed.map(([name]) => name)).size;
  const [header] = candidates.sort((a, b) => wanted(b) - wanted(a) || filled(b.cells).length - filled(a.cells).length);
  if (!header?.placed.length) {
    const message = `has no header line that names a known column. Add one, with: ${columns.names.join(', ')}.`;
    throw new InputError({ file, line: 1, message });
  }
  const folded = header.placed.map(([, index]) => foldHeader(header.cells[index]!));
  const twice = header.placed.find((_, position) => folded.indexOf(folded[position]!) < position);
  if (!twice) return header;
  const message = `has two columns named "${header.cells[twice[1]]!.trim()}". Rename or remove one.`;
  throw new InputError({ file, line: header.index + 1, message });
}

function lineEndsIn(cells: readonly string[]): number {
  let count = 0;
  for (const cell of cells) if (cell.includes('\n')) count += cell.split('\n').length - 1;
  return count;
}

/** The rows of CSV or TSV `text`, below whatever stands above its header. */
export function* delimitedRows(
  file: string,
  text: string,
  columns: Columns,
  problems: InputProblem[],
): Generator<TableRow> {
  const head = text.split('\n', HEAD_LINES);
  const { delimiter, index, cells: header, placed } = findHeader(file, head, columns);
  columns.note(header);
  const start = head.slice(0, index + 1).reduce((length, line) => length + line.length + 1, 0);
  let records: string[][];
  try {
    records = parse(text.slice(start), { ...optionsFor(delimiter), to: MOST_ROWS + 1 });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser notices an open quote only at the end of the file. It opened after the last whole record.
    const whole = Number(error.records);
    const before = whole > 0 ? parse(text.slice(start), { ...optionsFor(delimiter), to: whole }) : [];
    const line = before.reduce((sum, cells) => sum + 1 + lineEndsIn(cells), index + 2);
    throw new InputError({ file, line, message: 'has a quote that is never closed. Close it, or double it ("").' });
  }
  if (records.length > MOST_ROWS) {
    throw new InputError({ file, message: `has more than the limit of ${MOST_ROWS} rows. Split it.` });
  }

  let next = index + 2;
  for (const cells of records) {
    const line = next;
    next += 1 + lineEndsIn(cells);
    const repeatsHeader = placed.every(([, column]) => cells[column] === header[column]);
    if (repeatsHeader || cells.every((cell) => cell.trim() === '')) continue;
    if (filled(cells.slice(header.length)).length === 0) {
      yield { line, source: cells, values: valuesOf(cells, placed), at: problemOnLine(file, line) };
    } else {
      const cause = `has ${cells.length} cells, and the header has ${header.length}.`;
      problems.push({
        file,
        line,
        message: `${cause} Put quotes around a cell that holds ${JSON.stringify(delimiter)}.`,
      });
    }
  }
}
