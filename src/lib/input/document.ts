import {
  Composer,
  type CST,
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  visit,
} from 'yaml';
import { InputError, messageOf } from '../errors.js';
import { readText } from '../files/text-file.js';
import { type FieldPath, fieldName, type ProblemAt } from './validate.js';

const MAX_DEPTH = 64;
/** In longer JSON a problem is placed by its field alone, since finding its line would take seconds. */
const MOST_PLACED = 2_000_000;

/** A YAML or JSON file, with a way to blame one of its fields. */
export interface SourceDocument {
  value: unknown;
  at: ProblemAt;
}

const TOO_DEEP = `nests deeper than the limit of ${MAX_DEPTH} levels.`;

/** The steps of `parseDocument`, taken apart to stop at nesting that would overflow the stack while composing. */
function parse(text: string, file: string): { document: Document; lineAt(offset: number): number } {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const parser = new Parser(lineCounter.addNewLine);
  const tokens: CST.Token[] = [];
  lineCounter.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > 2 * MAX_DEPTH)
      throw new InputError({ file, line: lineAt(parser.offset), message: TOO_DEEP });
  }
  const [document, second] = new Composer({ merge: true }).compose([...tokens, ...parser.end()], true, text.length);
  if (second)
    throw new InputError({
      file,
      line: lineAt(second.range[0]),
      message: 'begins a second document. Remove the "---".',
    });
  return { document: document!, lineAt };
}

/** Where the deepest part of `path` that exists begins. */
function offsetOf(document: Document, path: FieldPath): number {
  let node: unknown = document.contents;
  let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
      : undefined;
    node = isSeq(node) ? node.items[key as number] : pair?.value;
    const start = pair?.key ?? node;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
  }
  return offset;
}

/** Refuses a value nested so deeply, or so circularly, that walking it would overflow the stack. */
export function checkDepth(value: unknown, at: ProblemAt, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth >= MAX_DEPTH) throw new InputError(at([], TOO_DEEP));
  for (const child of Object.values(value)) checkDepth(child, at, depth + 1);
}

/** Reads YAML `text` that came from `file`. */
export function parseYaml(text: string, file: string): SourceDocument {
  const { document, lineAt } = parse(text, file);
  const at: ProblemAt = (path, message) => ({
    file,
    line: lineAt(offsetOf(document, path)),
    field: fieldName(path),
    message,
  });
  // YAML takes the `!` of `! order.paid` for a tag and drops it, which would turn a rule into its opposite.
  visit(document, {
    Scalar(_, { tag, range }) {
      if (!tag?.startsWith('!')) return;
      const message = 'has a value that begins with "!", which YAML reads as a tag. Put the whole value in quotes.';
      throw new InputError({ file, line: lineAt(range![0]), message });
    },
  });
  const [error] = document.errors;
  if (error)
    throw new InputError({
      file,
      line: lineAt(error.pos[0]),
      message: `is not valid YAML: ${error.message}.${error.code === 'BLOCK_AS_IMPLICIT_KEY' ? ' Put quotes around a value that holds ": ".' : ''}`,
    });
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: 10_000 });
  } catch (cause) {
    throw new InputError({ file, message: `is not valid YAML: ${messageOf(cause)}.` });
  }
  checkDepth(value, at);
  return { value, at };
}

export function readYaml(file: string, maxBytes?: number): SourceDocument {
  return parseYaml(readText(file, maxBytes), file);
}

/** Reads JSON `text`. Positions are worked out only when there is a problem to place, since that is far slower. */
export function parseJson(text: string, file: string): SourceDocument {
  let parsed: ReturnType<typeof parse> | undefined;
  const at: ProblemAt = (path, message) => {
    if (text.length > MOST_PLACED) return { file, field: fieldName(path), message };
    parsed ??= parse(text, file);
    return { file, line: parsed.lineAt(offsetOf(parsed.document, path)), field: fieldName(path), message };
  };
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const offset = position ? Number(position) : parse(text.slice(0, MOST_PLACED), file).document.errors[0]?.pos[0];
    const line = offset === undefined ? undefined : text.slice(0, offset).split('\n').length;
    const cause = messageOf(error).replace(/\s+/g, ' ');
    throw new InputError({
      file,
      line,
      message: `is not valid JSON (${cause}). Look for a stray or missing comma or quote.`,
    });
  }
  checkDepth(value, (_, message) => ({ file, message }));
  return { value, at };
}

export function readJson(file: string, maxBytes?: number): SourceDocument {
  return parseJson(readText(file, maxBytes), file);
}
