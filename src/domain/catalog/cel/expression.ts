import { type ASTNode, serialize } from '@marcbachmann/cel-js';
import { InputError, type InputProblem, messageOf } from '../../../lib/errors.js';
import { suggest } from '../../../lib/input/nearest.js';
import type { Data, Value } from '../schema/values.js';
import { DB, TYPED, UNTYPED, withoutBigInts } from './environment.js';
import { rememberLast } from './remember-last.js';
import { conjunctsOf, nodesOf, type Reach, readOf, readsOf, tableOf, withReads } from './syntax.js';

/** `dyn` is any type, found out when the expression runs. */
export type CelType = 'string' | 'double' | 'bool' | 'dyn';
/** The variables of an expression, each with the types of its fields or else its own. */
export type Shapes = Record<string, Record<string, CelType> | CelType>;

export const celTypeOf = (value: unknown): CelType =>
  (({ number: 'double', boolean: 'bool', string: 'string' }) as Record<string, CelType>)[typeof value] ?? 'dyn';

const summaryOf = (error: unknown): string => (error as { summary?: string }).summary ?? messageOf(error);

/** A part of an expression. Out of its place it may lack its guard, and then gives undefined. */
type Part = (scope: object) => unknown;

export interface Comparison {
  node: ASTNode;
  reads: ReadonlySet<string>;
  /** The whole comparison, and its sides. */
  holds: Part;
  left: Part;
  right: Part;
}

export interface Expression<Result = Value> {
  source: string;
  tree: ASTNode;
  /** Throws an InputError, with the expression's line, if it cannot be worked out. */
  run(scope: object): Result;
  /** The fields of its variables, such as `args.amount`. */
  reads: ReadonlySet<string>;
  /** Every variable, field and function that it names. */
  names: ReadonlySet<string>;
  /** It goes through a whole table, which no agent can. */
  scansTable: boolean;
  /** The text constants in it. */
  constants: string[];
  comparisons: Comparison[];
  /** The pairs of fields that it tests for being the same. */
  equalities: [string, string][];
  /** The parts that `&&` joins. */
  conjuncts: Part[];
}

export type Blame = (message: string) => InputProblem;
export type Compile = <Result = Value>(source: Value, wanted: CelType, blame: Blame) => Expression<Result>;

function nameOf({ op, args }: ASTNode): string[] {
  if (op === 'id') return [args];
  return op === '.' ? [args[1]] : op === 'call' ? [args[0]] : [];
}

/** What is wrong with the tables, lookups and nested fields that these nodes name. */
function misnamed(
  nodes: readonly ASTNode[],
  { tables, callable, fieldNames }: Reach,
  known: readonly string[],
): string | undefined {
  const tested = nodes.flatMap(({ op, args }) => (op === 'call' && args[0] === 'has' ? nameOf(args[1][0]!) : []));
  for (const node of nodes.filter((one) => !known.includes(readOf(one) ?? ''))) {
    const table = tableOf(node);
    if (table && !tables.includes(table)) return `reads db.${table}, which is no table. ${suggest(table, tables)}`;
    if (node.op === '.' && !table && fieldNames && !fieldNames.has(node.args[1]) && !tested.includes(node.args[1]))
      return `reads .${node.args[1]}, and nothing has such a field. ${suggest(node.args[1], [...fieldNames])}`;
    const count = node.op === 'call' && callable(node.args[0]);
    if (node.op === 'call' && typeof count === 'number' && node.args[1].length > count)
      return `gives ${node.args[0]} more than its ${count} parameters.`;
  }
  return undefined;
}

/** Compiles expressions over these variables. Without `reach` they can read nothing else. */
export function expressionCompiler(shapes: Shapes, reach?: Reach): Compile {
  // Typed variables are copied on every evaluation, so they serve for the check alone.
  const typed = TYPED.clone();
  const untyped = UNTYPED.clone();
  const known: string[] = [];
  for (const [name, shape] of Object.entries(shapes)) {
    const isRecord = typeof shape === 'object';
    // Among related tables a record also goes into lists and functions, which a type of its own would forbid.
    if (isRecord && !reach) typed.registerVariable({ name, schema: shape });
    else typed.registerVariable(name, isRecord ? 'dyn' : shape);
    untyped.registerVariable(name, isRecord && !reach ? 'map' : isRecord ? 'dyn' : shape);
    if (isRecord) known.push(...Object.keys(shape).map((key) => `${name}.${key}`));
  }
  const spelt = (node: ASTNode): string => (reach ? withReads(node, reach) : serialize(node));
  const part = (node: ASTNode): Part => {
    let evaluate: Part | undefined;
    return (scope) => {
      try {
        evaluate ??= untyped.parse(spelt(node));
        return evaluate(scope);
      } catch {
        return undefined;
      }
    };
  };

  return <Result>(written: Value, wanted: CelType, blame: Blame): Expression<Result> => {
    const fail = (message: string): never => {
      throw new InputError(blame(message));
    };
    const source = String(written);
    let tree: ASTNode;
    try {
      tree = untyped.parse(source).ast;
    } catch (error) {
      const hint = /\b(?:and|or|not)\b/i.test(source) ? ' Write &&, || and ! for and, or and not.' : '';
      return fail(`is not valid CEL: ${summaryOf(error)}.${hint}`);
    }
    const nodes = [...nodesOf(tree)];
    const runnable = reach ? withReads(tree, reach) : source;
    const { valid, type, error } = typed.check(runnable);
    const reads = readsOf(tree);
    const isUnknown = (read: string): boolean =>
      !known.includes(read) && (typeof shapes[read.split('.')[0]!] === 'object' || (!valid && !reach));
    const unknown = [...reads].find(isUnknown);
    if (unknown) fail(`reads ${unknown}, which is not known here. ${suggest(unknown, known)}`);
    const fault = reach && misnamed(nodes, reach, known);
    if (fault) fail(fault);
    if (!valid) {
      const variable = /^Unknown variable: (\w+)/.exec(summaryOf(error))?.[1];
      const others = variable && reach ? ` Here there are: ${Object.keys(shapes).join(', ')}.` : '';
      const hint = tree.op === 'id' ? ` Text needs quotes inside the YAML's own: "'${source}'".` : '';
      const mixed = /^Ternary/.test(summaryOf(error))
        ? ' To mix types, as with null, write dyn(…) around one side.'
        : '';
      fail(`does not type-check: ${summaryOf(error)}.${others}${hint}${mixed}`);
    }
    if (type !== wanted && type !== 'dyn' && wanted !== 'dyn' && !(type === 'int' && wanted === 'double'))
      fail(`gives a ${type}, and a ${wanted} is needed.`);

    const evaluate = untyped.parse(runnable);
    const mayNestInts =
      wanted === 'dyn' &&
      nodes.some(
        ({ op, args }) =>
          op === 'list' ||
          op === 'map' ||
          (op === 'rcall' && args[0] === 'map') ||
          (op === 'call' && args[0] === 'indexes'),
      );
    const runAfresh = (scope: object): Result => {
      let result: unknown;
      try {
        result = evaluate(scope);
      } catch (cause) {
        if (cause instanceof InputError) throw cause;
        const { args } = scope as Data;
        const remedy = /No such key/.test(summaryOf(cause))
          ? ' What may be absent needs a guard, such as has(args.note).'
          : '';
        fail(`fails${args ? ` for ${JSON.stringify(args)}` : ''}: ${summaryOf(cause)}.${remedy}`);
      }
      if (wanted === 'bool' && typeof result !== 'boolean') fail('must give true or false.');
      return (mayNestInts || typeof result === 'bigint' ? withoutBigInts(result) : result) as Result;
    };
    // Not so of `size(args)`, say, or of a macro with a variable of its own.
    const readsOnlyFields =
      !runnable.includes(DB) &&
      nodes.filter(({ op }) => op === 'id').length ===
        nodes.filter((node) => known.includes(readOf(node) ?? '')).length;
    return {
      source,
      tree,
      run: readsOnlyFields ? rememberLast(runAfresh, reads) : runAfresh,
      reads,
      names: new Set(nodes.flatMap(nameOf)),
      scansTable: runnable.includes(`${DB}.rows(`),
      constants: nodes.flatMap(({ op, args }) => (op === 'value' && typeof args === 'string' ? args : [])),
      comparisons: nodes.flatMap((node) => {
        if (!/^(?:[<>]=?|[=!]=)$/.test(node.op)) return [];
        const [left, right] = (node.args as ASTNode[]).map(part) as [Part, Part];
        return { node, reads: readsOf(node), holds: part(node), left, right };
      }),
      equalities: nodes.flatMap(({ op, args }): [string, string][] => {
        const [left, right] = op === '==' || op === '!=' ? args.map(readOf) : [];
        return left && right ? [[left, right]] : [];
      }),
      conjuncts: conjunctsOf(tree).map(part),
    };
  };
}
