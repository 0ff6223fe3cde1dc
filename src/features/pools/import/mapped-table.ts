import { InputError, type InputProblem } from '../../../lib/errors.js';
import { suggest } from '../../../lib/input/nearest.js';
import { Columns, type TableRow, valuesOf } from '../../../lib/input/table-columns.js';
import { readTable } from '../../../lib/input/table-file.js';
import { problemLimit } from '../../../lib/input/validate.js';
import { valueAt } from '../../../lib/leaves.js';

const MOST_NAMED = 30;

/** By field, the column to read it from. */
export type ColumnMap = Readonly<Record<string, string>>;

/** A table to import, whose columns the user may map. */
export class MappedTable {
  readonly #file: string;
  readonly #map: ColumnMap;
  readonly #columns: Columns;

  /** The fields that were found at a path with dots. */
  readonly #nested = new Set<string>();

  constructor(file: string, fields: Record<string, readonly string[]>, map: ColumnMap = {}) {
    const unknown = Object.keys(map).find((field) => !Object.hasOwn(fields, field));
    if (unknown !== undefined)
      throw new InputError({
        field: `--map ${unknown}`,
        message: `is no field. ${suggest(unknown, Object.keys(fields))}`,
      });
    this.#file = file;
    this.#map = map;
    this.#columns = new Columns(fields, map);
  }

  /** Whether a row so far has had a column for that field. */
  has(field: string): boolean {
    return this.#nested.has(field) || [...this.#columns.met.values()].includes(field);
  }

  *rows(problems: InputProblem[]): Generator<TableRow> {
    const checkLimit = problemLimit(problems, this.#file);
    try {
      for (const row of readTable(this.#file, this.#columns, problems)) {
        for (const [field, path] of Object.entries(this.#map)) {
          const value = path.includes('.') ? valueAt(row.source, path.split('.')) : undefined;
          if (value === undefined) continue;
          this.#nested.add(field);
          Object.assign(row.values, valuesOf([value], [[field, 0]]));
        }
        yield row;
        checkLimit();
      }
    } catch (error) {
      const { ignored } = this;
      throw error instanceof InputError && ignored ? new InputError([...error.problems, { message: ignored }]) : error;
    }
    const headers = [...this.#columns.met.keys()];
    for (const [field, column] of Object.entries(this.#map)) {
      if (!this.has(field))
        throw new InputError({
          file: this.#file,
          message: `has no column "${column}" for ${field}. ${suggest(column, headers)}`,
        });
    }
  }

  /** A note on the columns that were not read, or nothing. */
  get ignored(): string {
    const names = [...this.#columns.met].flatMap(([header, field]) =>
      field || header === 'format' || Object.values(this.#map).some((path) => path.startsWith(`${header}.`))
        ? []
        : header,
    );
    const shown = names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ', …' : '');
    return shown && `Columns that were ignored: ${shown}. To read one, pass --map FIELD=COLUMN.`;
  }
}
