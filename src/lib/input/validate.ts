import type { z } from 'zod';
import { InputError, type InputProblem } from '../errors.js';
import { suggest } from './nearest.js';

export type FieldPath = readonly PropertyKey[];

/** Makes a problem at a field of one document or line, with its file and line filled in. */
export type ProblemAt = (path: FieldPath, message: string) => InputProblem;

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function fieldName(path: FieldPath): string | undefined {
  const name = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return name.replace(/^\./, '') || undefined;
}

/** For a value that comes from no file. */
export const problemAtField: ProblemAt = (path, message) => ({ field: fieldName(path), message });

/** For a value that stands on one line of a file. */
export function problemOnLine(file: string, line: number): ProblemAt {
  return (path, message) => ({ file, line, field: fieldName(path), message });
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'a set of keys and values',
  record: 'a set of keys and values',
};

const shown = (value: unknown): string => String(JSON.stringify(value)).slice(0, 60);

/** Plainer words for zod's commonest complaints. A message set on a schema takes precedence. */
const plainWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys((issue.inst as z.ZodObject).shape);
    return issue.keys.map((key) => `is not a known key. ${suggest(key, known)}`).join('\n');
  }
  if (issue.code === 'invalid_type') {
    const wanted = TYPE_NAMES[issue.expected] ?? issue.expected;
    return issue.input === undefined
      ? `is missing. Add it, as ${wanted}.`
      : `must be ${wanted}, not ${shown(issue.input)}.`;
  }
  if (issue.code === 'invalid_value') {
    return `cannot be ${shown(issue.input)}. ${suggest(String(issue.input), issue.values.map(String))}`;
  }
  if (issue.code === 'too_small' && issue.origin !== 'number' && issue.minimum === 1) return 'must not be empty.';
  return undefined;
};

/** The value as `schema` reads it, or an InputError with every problem in it. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, at: ProblemAt): z.output<Schema> {
  const result = schema.safeParse(value, { error: plainWords });
  if (result.success) return result.data;
  throw new InputError(
    result.error.issues.flatMap((issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key, index) => at([...issue.path, key], issue.message.split('\n')[index] ?? issue.message))
        : at(issue.path, issue.message),
    ),
  );
}

/** Runs `read`. If it finds bad input, adds that to `problems` and goes on, so that all is reported at once. */
export function collecting<T>(problems: InputProblem[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const problem of error.problems) problems.push(problem);
    return undefined;
  }
}

/** Runs `read`, and throws one InputError with all the problems that it adds or throws. */
export function orThrow<T>(read: (problems: InputProblem[]) => T): T {
  const problems: InputProblem[] = [];
  const result = collecting(problems, () => read(problems));
  if (problems.length > 0) throw new InputError(problems);
  return result as T;
}

const MOST_PROBLEMS = 1000;

/** Makes a function to call after each entry of a file. It gives up on a file that has many problems and little else. */
export function problemLimit(problems: InputProblem[], file: string): () => void {
  const before = problems.length;
  let entries = 0;
  return () => {
    const found = problems.length - before;
    if (++entries <= 2 * found && found >= MOST_PROBLEMS)
      throw new InputError([
        ...problems.splice(before),
        { file, message: 'was not read further, after so many problems.' },
      ]);
  };
}

/** `at`, naming the entry if it has a name. */
export const inEntry =
  (name: unknown, at: ProblemAt): ProblemAt =>
  (path, message) => ({ ...at(path, message), ...(typeof name === 'string' && { entry: name.slice(0, 80) }) });
