import { InputError } from '../../lib/errors.js';
import { readText } from '../../lib/files/text-file.js';
import { Columns } from '../../lib/input/table-columns.js';
import { readTable } from '../../lib/input/table-file.js';
import { isMap } from '../../lib/input/validate.js';
import type { Citation } from '../records/citation.js';
import { withoutFiles } from '../records/intent-files.js';

/** Where records and benchmarks have their text, best first. */
const TEXT_KEYS = [
  'natural_language_intent',
  'user_message',
  'prompt',
  'question',
  'instruction',
  'problem',
  'query',
  'text',
  'messages',
];

export interface HeldOutText extends Citation {
  text: string;
}

const isPlainText = (file: string): boolean => /\.txt$/i.test(file);

/** Of a conversation, what the user says. */
function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).filter(Boolean).join('\n');
  if (isMap(value)) return (value.role ?? 'user') === 'user' ? textOf(value.content ?? value.text) : '';
  return typeof value === 'string' ? value.trim() : '';
}

/** The texts of a .txt file, one a line, or of a table. `field` names their column, and may go on with dots into it. */
export function* heldOutTexts(file: string, field: string | undefined): Generator<HeldOutText> {
  if (isPlainText(file)) {
    for (const [index, text] of readText(file).split('\n').entries()) {
      if (text.trim()) yield { id: '', file, line: index + 1, text: text.trim() };
    }
    return;
  }
  const [column, ...path] = field?.split('.') ?? [];
  const names = column ? [column] : TEXT_KEYS;
  const columns = new Columns({
    id: ['task id'],
    ...Object.fromEntries([...names, 'metadata'].map((name) => [name, []])),
  });
  for (const { values, line = 0, at } of readTable(file, columns)) {
    const inner = (value: unknown): unknown =>
      path.reduce((outer, key) => (outer as Record<string, unknown>)?.[key], value);
    // Of an intent, the request without its files is what rows are compared by.
    const request = !field && isMap(values.metadata) && values.metadata.request;
    const text = [request, ...names.map((name) => inner(values[name]))].map(textOf).find(Boolean);
    if (!text) {
      const where = field ? `under "${field}"` : `under one of the keys ${TEXT_KEYS.join(', ')}`;
      throw new InputError(
        at([], `has no text ${where}. Name its key with --field: the file has ${[...columns.met.keys()].join(', ')}.`),
      );
    }
    for (const form of new Set([text, withoutFiles(text)])) yield { id: `${values.id ?? ''}`, file, line, text: form };
  }
}
