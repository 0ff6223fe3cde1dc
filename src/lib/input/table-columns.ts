import type { ProblemAt } from './validate.js';

/** Column names, or each name with the other headers that mean it, best first. */
export type WantedColumns = readonly string[] | Readonly<Record<string, readonly string[]>>;

export interface TableRow {
  /** Where the row begins, counted from 1. Unknown only in a very large JSON document. */
  readonly line: number | undefined;
  /** By wanted name. Text is trimmed, and empty cells are left out. From CSV and TSV, every value is text. */
  values: Record<string, unknown>;
  /** The whole row, as the file has it. */
  source: unknown;
  /** Places a problem in this row. */
  at: ProblemAt;
}

/** "Work Context", "work_context" and "workContext" are one header. */
export const foldHeader = (header: string): string =>
  header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Where a wanted column stands among a table's headers. */
export type Placed = readonly [name: string, index: number];

/** Matches the headers of a table to the columns that are wanted. */
export class Columns {
  readonly names: string[];
  /** The headers that have been met, each with the wanted name that it was read as. Null if it was ignored. */
  readonly met = new Map<string, string | null>();
  readonly #meanings = new Map<string, { name: string; rank: number }>();
  /** The rows of a JSON file mostly have the same keys. */
  #last: { keys: string; placed: Placed[] } | undefined;

  /** `chosen` gives the one header that a name is to be read from. */
  constructor(wanted: WantedColumns, chosen: Readonly<Record<string, string>> = {}) {
    const entries: [string, readonly string[]][] = Array.isArray(wanted)
      ? wanted.map((name) => [name, []])
      : Object.entries(wanted);
    this.names = entries.map(([name]) => name);
    for (const [name, others] of entries) {
      if (Object.hasOwn(chosen, name)) continue;
      for (const [rank, header] of [name, ...others].entries()) this.#meanings.set(foldHeader(header), { name, rank });
    }
    for (const [name, header] of Object.entries(chosen)) this.#meanings.set(foldHeader(header), { name, rank: 0 });
  }

  /** Takes these for headers of the table, and places them. */
  note(headers: readonly string[]): Placed[] {
    const placed = this.place(headers);
    const best = new Map([...new Map(placed)].map(([name, index]) => [index, name]));
    for (const [index, header] of headers.map((one) => one.trim()).entries())
      if (header && !this.met.get(header)) this.met.set(header, best.get(index) ?? null);
    return placed;
  }

  /** The headers that are wanted. Of several that mean one column, the best comes last. */
  place(headers: readonly string[]): Placed[] {
    return headers
      .flatMap((header, index) => {
        const meaning = this.#meanings.get(foldHeader(header));
        return meaning ? [{ ...meaning, index }] : [];
      })
      .sort((a, b) => b.rank - a.rank)
      .map(({ name, index }) => [name, index]);
  }

  /** How many of an object's keys are wanted. */
  countIn(row: object): number {
    return this.place(Object.keys(row)).length;
  }

  pick(row: object): TableRow['values'] {
    const headers = Object.keys(row);
    const keys = headers.join('\n');
    if (this.#last?.keys !== keys) this.#last = { keys, placed: this.note(headers) };
    return valuesOf(Object.values(row), this.#last.placed);
  }
}

/** Pasted text brings no-break spaces, and macOS writes an accent apart from its letter. */
const tidy = (cell: string): string => cell.normalize().replaceAll('\u00a0', ' ').trim();

export function valuesOf(cells: readonly unknown[], placed: readonly Placed[]): TableRow['values'] {
  const values: TableRow['values'] = {};
  for (const [name, index] of placed) {
    const cell = cells[index];
    const value = typeof cell === 'string' ? tidy(cell) : cell;
    if (value !== '' && value !== null && value !== undefined) values[name] = value;
  }
  return values;
}
