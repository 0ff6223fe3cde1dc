import type { Field } from './catalog.js';
import type { Fields, Value } from './schema/values.js';

function firstValue({ values, range, pattern, celType }: Field): Value {
  const blank = { string: 'A', dyn: 'A', double: 1, bool: false }[celType];
  return values?.[0] ?? range?.[0] ?? pattern?.replace(/[#*]/g, '1').replaceAll('?', 'A') ?? blank;
}

/** A plain value for each field of a flat catalog, for when any will do. */
export function firstValues(fields: readonly Field[]): Fields {
  return Object.fromEntries(fields.map((field) => [field.name, firstValue(field)]));
}
