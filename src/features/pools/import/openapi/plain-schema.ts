import { isMap } from '../../../../lib/input/validate.js';
import { clipped } from '../../../../lib/text/format.js';
import type { Part, References } from './references.js';

type Schema = Record<string, unknown>;

const LONGEST_DESCRIPTION = 500;
/** The keywords that mean the same in every version of OpenAPI and in JSON Schema, and hold no schema. */
const KEPT = [
  'type',
  'format',
  'enum',
  'const',
  'default',
  'minimum',
  'maximum',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
];
/** Of `allOf` within `anyOf` within `allOf` and so on, which go no deeper into a value. */
const MOST_COMBINED = 6;

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function merged(one: Schema, other: Schema): Schema {
  const properties = (one.properties ?? other.properties) && {
    properties: { ...(one.properties as Schema), ...(other.properties as Schema) },
  };
  const required = [...new Set([...listOf(one.required), ...listOf(other.required)])];
  return { ...one, ...other, ...(properties as Schema), ...(required.length > 0 && { required }) };
}

/** A schema of OpenAPI's as JSON Schema with no references, with `depth` levels of fields below it. */
export function plainSchema({ value, file }: Part, references: References, depth: number, combined = 0): Schema {
  const inner = (part: unknown): Schema => plainSchema(references.follow(part, file), references, depth - 1);
  const beside = (parts: unknown): Schema[] =>
    combined < MOST_COMBINED
      ? listOf(parts).map((part) => plainSchema(references.follow(part, file), references, depth, combined + 1))
      : [];
  const schema: Schema = Object.fromEntries(KEPT.flatMap((key) => (key in value ? [[key, value[key]]] : [])));
  if (schema.type === 'file') schema.type = 'string';
  if (typeof value.description === 'string')
    schema.description = clipped(value.description.trim(), LONGEST_DESCRIPTION);
  if (depth > 0 && isMap(value.properties)) {
    const sent = Object.entries(value.properties).filter(([, part]) => !references.follow(part, file).value.readOnly);
    schema.type ??= 'object';
    schema.properties = Object.fromEntries(sent.map(([name, part]) => [name, inner(part)]));
  }
  const required = listOf(value.required).filter(
    (name) => !references.follow((value.properties as Schema)?.[`${name}`], file).value.readOnly,
  );
  if (depth > 0 && required.length > 0) schema.required = required;
  if (schema.type === 'array' || value.items) schema.items = depth > 0 ? inner(value.items) : {};
  const choices = depth > 0 ? beside(value.anyOf ?? value.oneOf) : [];
  if (choices.length > 0) schema.anyOf = choices;
  return [...beside(value.allOf), schema].reduce(merged);
}
