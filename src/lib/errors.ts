import { entryOf } from './maps.js';

/** One thing wrong with what the user supplied. */
export interface InputProblem {
  file?: string;
  line?: number;
  /** The name of the entry that it is in, where the line alone says little. */
  entry?: string;
  /** The path of the field, such as `tasks[3].name`. */
  field?: string;
  /** The cause, and the remedy where it is not obvious. */
  message: string;
}

const MOST_SHOWN = 200;

/** From this many on, alike problems are said once. */
const REPEATED = 3;
const MOST_PLACES = 10;

/** `file:line: field: message`, with the parts that are known. */
export function describeProblem({ file, line, entry, field, message }: InputProblem): string {
  const place = file && line ? `${file}:${line}` : file;
  return [place, entry && JSON.stringify(entry), field, message].filter(Boolean).join(': ');
}

/** The same for problems that differ only in their place, or in the value that was found. */
const kindOf = ({ field = '', message }: InputProblem): string =>
  `${field.replace(/\[\d+\]/g, '')} ${message.replace(/, not .*| \(.*\)/s, '')}`;

function describeAlike([first, ...others]: readonly InputProblem[]): string {
  const places = others.slice(0, MOST_PLACES).map(({ file, line, entry, field }) => {
    if (entry) return JSON.stringify(entry);
    if (file !== first!.file) return file;
    return line && line !== first!.line ? `line ${line}` : field;
  });
  const named = [...new Set(places)].filter(Boolean).join(', ') + (others.length > MOST_PLACES ? ', …' : '');
  return `${describeProblem(first!)}\n  The same ${others.length.toLocaleString('en')} more times${named && `: ${named}`}`;
}

/** A line for each problem, or one for many that are alike. */
export function describeProblems(problems: readonly InputProblem[]): string[] {
  const kinds = new Map<string, InputProblem[]>();
  const groups = problems.map((problem) => entryOf(kinds, kindOf(problem), () => []));
  for (const [index, problem] of problems.entries()) groups[index]!.push(problem);
  return problems.flatMap((problem, index) => {
    const alike = groups[index]!;
    return alike.length < REPEATED ? describeProblem(problem) : alike[0] === problem ? describeAlike(alike) : [];
  });
}

/** Bad flags, settings or files. The CLI exits with 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: readonly InputProblem[];

  constructor(cause: string | InputProblem | readonly InputProblem[]) {
    const problems = typeof cause === 'string' ? [{ message: cause }] : [cause].flat();
    const lines = describeProblems(problems);
    if (lines.length > MOST_SHOWN) lines.push(`and ${lines.splice(MOST_SHOWN).length} more problems`);
    super(lines.join('\n'));
    this.problems = problems;
  }
}

/** Work that failed or fell short although the input was sound. The CLI exits with 1. */
export class RunError extends Error {
  override readonly name: string = 'RunError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

const FILE_CAUSES: Record<string, string> = {
  ENOENT: 'does not exist. Check the path.',
  EISDIR: 'is a directory, and a file is needed.',
  ENOTDIR: 'has a file where its path needs a directory. Check the path.',
  EEXIST: 'is a file, and a directory is needed.',
  EACCES: 'is not accessible. Check its permissions.',
  EROFS: 'is on a read-only file system. Choose another place.',
};

/** Runs `use`, and turns a mistake in the user's `file` path into an InputError. */
export function atPath<T>(file: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    const message = FILE_CAUSES[codeOf(error) ?? ''];
    throw message ? new InputError({ file, message }) : error;
  }
}

/** One of each kind for a field, since an expression that cannot be worked out fails in every case that reaches it. */
export function distinctProblems(problems: readonly InputProblem[]): InputProblem[] {
  return [...new Map(problems.map((problem) => [`${problem.field}${problem.message.slice(0, 9)}`, problem])).values()];
}
