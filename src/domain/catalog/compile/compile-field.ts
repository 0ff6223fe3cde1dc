import { isMap } from '../../../lib/input/validate.js';
import { maskPersonalData } from '../../../lib/text/personal-data.js';
import type { Field } from '../catalog.js';
import { type CelType, celTypeOf, type Shapes } from '../cel/expression.js';
import type { FieldSpec } from '../schema/entity.js';
import type { Data, Value } from '../schema/values.js';
import type { Setting } from './setting.js';

const FLAT_ORIGINS = ['values', 'range', 'pattern', 'names', 'column', 'starts_at'] as const;
const ORIGINS = [...FLAT_ORIGINS, 'date', 'rows', 'fields', 'ref', 'from'] as const;
const COLUMN_TYPES = { string: 'string', number: 'double', boolean: 'bool' } as const;
const USUAL_SPAN = 1000;

export const hasOrigin = (spec: FieldSpec): boolean => ORIGINS.some((origin) => spec[origin] !== undefined);

export const isFlatField = (spec: FieldSpec): boolean =>
  spec.list === undefined &&
  !spec.values?.includes(null) &&
  ORIGINS.slice(FLAT_ORIGINS.length).every((origin) => spec[origin] === undefined);

export function spanOf(count: number | [number, number], setting: Setting, key: string): [number, number] {
  if (typeof count === 'number') return [count, count];
  return count[0] <= count[1] ? count : setting.fail([key], 'runs backwards. Put the lower number first.');
}

/** `setting` is at the field. `shapes` are what its `from` and `where` may read. */
export function compileField(name: string, spec: FieldSpec, setting: Setting, shapes: Shapes = {}): Field {
  const fail = (message: string): never => setting.fail([], message);
  const { file } = setting.shared;
  if (ORIGINS.filter((origin) => spec[origin] !== undefined).length !== 1)
    fail('must say where its values come from, with exactly one key such as values, range or pattern.');
  if (spec.personal && !spec.column) fail('is marked personal, which is for a `column`. Write fictional values here.');
  if (spec.personal && (spec.type ?? 'string') !== 'string') fail('is personal, so it must be read as a string.');
  if (spec.safe && (!spec.column || spec.personal || spec.confidential))
    fail('is marked safe, which is for a `column` that is neither personal nor confidential.');
  if (spec.decimal && spec.type !== 'number') fail('has a decimal separator, which is for a `column` of type number.');
  for (const span of [spec.range, spec.date])
    if (span && span[0] > span[1]) fail('has a range that runs backwards. Put the lower number first.');
  if (spec.date && !file.clock) fail('is a date, so the catalog needs a clock, such as clock: 2026-03-16.');
  if (spec.where && !spec.ref) fail('has a `where`, which is for a `ref`.');
  if (spec.list !== undefined && (spec.column || spec.from || spec.starts_at !== undefined))
    fail('has a `list`, which is for values that are drawn.');
  if (spec.ref) setting.knows(spec.ref, Object.keys(file.entities), ['ref'], 'an entity');

  const listed = setting.localized(spec.values, ['values']) as Value[] | undefined;
  if (listed?.some(isMap))
    fail(
      `has a value with keys other than ${file.languages.join(' and ')}. For values that belong together, use \`rows\`.`,
    );
  if (new Set(listed?.filter((value) => value !== null).map(celTypeOf)).size > 1)
    fail('mixes types in its values. Put quotes around all of them, or around none.');
  const flatType = (): CelType =>
    spec.column
      ? COLUMN_TYPES[spec.type ?? 'string']
      : celTypeOf(listed?.[0] ?? spec.range?.[0] ?? spec.starts_at ?? '');
  const inner: Shapes = { ...shapes, it: 'dyn' };
  const compile = setting.compiler(inner);
  return {
    ...spec,
    name,
    celType: isFlatField(spec) ? flatType() : 'dyn',
    values: listed?.map((value) => (typeof value === 'string' ? maskPersonalData(value) : value)),
    rows: setting.localized(spec.rows, ['rows']) as Data[] | undefined,
    list: spec.list === undefined ? undefined : spanOf(spec.list, setting, 'list'),
    where: spec.where === undefined ? undefined : compile<boolean>(spec.where, ['where'], 'bool'),
    from: spec.from === undefined ? undefined : compile(spec.from, ['from']),
    fields:
      spec.fields &&
      Object.entries(spec.fields).map(([key, one]) => compileField(key, one, setting.within('fields', key), inner)),
  };
}

/** The least and the most that a parameter's JSON Schema names. */
export function schemaBounds(schema: Data): [number | undefined, number | undefined] {
  return [schema.minimum ?? schema.exclusiveMinimum, schema.maximum ?? schema.exclusiveMaximum] as [number, number];
}

/** The values of an argument for which the catalog gives none, as far as its JSON Schema tells them. */
export function specFromSchema(schema: Data): FieldSpec | undefined {
  if (schema.enum) return { values: schema.enum as Value[] };
  if (schema.type === 'boolean') return { values: [true, false] };
  if (schema.type !== 'number' && schema.type !== 'integer')
    return schema.examples ? { values: schema.examples as Value[] } : undefined;
  const [least, most] = schemaBounds(schema);
  const start = least ?? Math.min(1, (most ?? 2) - 1);
  return { range: [start, most ?? start + USUAL_SPAN] };
}
