import { Environment } from '@marcbachmann/cel-js';
import { addDays, daysBetween, hoursBetween } from '../../../lib/dates.js';
import type { Data } from '../schema/values.js';

/** What an expression can reach besides its variables. */
export interface Reader {
  /** Throws if there is none. */
  record(table: string, id: unknown): Data;
  has(table: string, id: unknown): boolean;
  rows(table: string): readonly Data[];
  /** A lookup, or a function of the catalog's module. */
  call(name: string, values: unknown[]): unknown;
  callerId(): unknown;
}

/** The variable under which a scope holds its `Db`. `db.orders[id]` and the like are rewritten into calls on it. */
export const DB = 'db_';

/** CEL tells a type by its constructor, so an interface needs this around it. */
export class Db {
  readonly reader: Reader;

  constructor(reader: Reader) {
    this.reader = reader;
  }
}

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

const FUNCTIONS: Record<string, (...values: never[]) => unknown> = {
  'days(string, string): double': daysBetween,
  'hours(string, string): double': hoursBetween,
  'addDays(string, dyn): string': (date: string, days: number) => addDays(date, Number(days)),
  'sum(list): double': (list: number[]) => list.reduce((total, one) => total + Number(one), 0),
  'round(dyn, int): double': (number: number, places: bigint) => Number(Number(number).toFixed(Number(places))) + 0,
  'min(dyn, dyn): double': (a: number, b: number) => Math.min(Number(a), Number(b)),
  'max(dyn, dyn): double': (a: number, b: number) => Math.max(Number(a), Number(b)),
  'sorted(list): list': (list: string[]) => list.toSorted((a, b) => (a < b ? -1 : Number(a > b))),
  'values(map): list': (map: Data) => Object.values(map),
  'indexes(list): list<int>': (list: unknown[]) => list.map((_, index) => BigInt(index)),
  'Db.record(string, dyn): dyn': ({ reader }: Db, table: string, id: unknown) => reader.record(table, id),
  'Db.holds(string, dyn): bool': ({ reader }: Db, table: string, id: unknown) => reader.has(table, id),
  'Db.rows(string): list': ({ reader }: Db, table: string) => reader.rows(table),
  'Db.call(string, list): dyn': ({ reader }: Db, name: string, values: unknown[]) =>
    reader.call(name, withoutBigInts(values) as unknown[]),
  'Db.callerId(): dyn': ({ reader }: Db) => reader.callerId(),
};

/** Every number in a record is a double, and CEL keeps those apart from `100`. Here the two mix. */
function environment(): Environment {
  const cel = new Environment({ homogeneousAggregateLiterals: false }).registerType('Db', Db);
  for (const [sign, apply] of Object.entries(ARITHMETIC)) {
    for (const signature of [`double ${sign} int`, `int ${sign} double`])
      cel.registerOperator(`${signature}: double`, (a, b) => apply(Number(a), Number(b)));
  }
  for (const [signature, apply] of Object.entries(FUNCTIONS)) cel.registerFunction(signature, apply as () => unknown);
  return cel.registerOperator('double == int', (a, b) => a === Number(b)).registerVariable(DB, 'Db');
}

/** Built once, since a clone costs far less. */
export const UNTYPED = environment();
export const TYPED = UNTYPED.clone().registerOperator('double in list<int>', () => false);

/** A result as JSON has it. Parts with no whole number of CEL's are the same objects as before. */
export function withoutBigInts(value: unknown): unknown {
  if (typeof value === 'bigint') return Number(value);
  // The records of a database are frozen, and hold none.
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  let copy: Data | undefined;
  for (const key in value) {
    const plain = withoutBigInts((value as Data)[key]);
    if (plain === (value as Data)[key]) continue;
    copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Data;
    copy[key] = plain;
  }
  return copy ?? value;
}
/** Whether CEL, or this file, has a function or a macro of that name. */
export const isBuiltIn = (name: string): boolean =>
  name === 'has' || UNTYPED.getDefinitions().functions.some((one) => one.name === name && !one.receiverType);
