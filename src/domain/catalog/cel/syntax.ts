import { type ASTNode, serialize } from '@marcbachmann/cel-js';
import { DB } from './environment.js';

export function* nodesOf(part: unknown): Generator<ASTNode> {
  if (Array.isArray(part)) {
    for (const child of part) yield* nodesOf(child);
  } else if (typeof part === 'object' && part !== null && 'op' in part) {
    yield part as ASTNode;
    yield* nodesOf((part as ASTNode).args);
  }
}

/** The field that a node itself reads, such as `args.amount`. */
export function readOf({ op, args }: ASTNode): string | undefined {
  if (op === '.' && args[0].op === 'id') return `${args[0].args}.${args[1]}`;
  return op === '[]' && args[0].op === 'id' && args[1].op === 'value' ? `${args[0].args}.${args[1].args}` : undefined;
}

export const readsOf = (node: ASTNode): Set<string> =>
  new Set([...nodesOf(node)].flatMap((part) => readOf(part) ?? []));

export const conjunctsOf = (node: ASTNode): ASTNode[] => (node.op === '&&' ? node.args.flatMap(conjunctsOf) : [node]);

/** The table that a node names, as in `db.orders`. */
export const tableOf = (node: ASTNode): string | undefined => /^db\.(.*)/.exec(readOf(node) ?? '')?.[1];

/** What the expressions of a catalog with related tables can reach. */
export interface Reach {
  tables: readonly string[];
  /** Its lookups, each with the number of its parameters, and the functions of its module. */
  callable(name: string): number | boolean;
  /** The caller's id, such as `caller.id`, which the agent knows without the caller's record. */
  callerId: string;
  /** Every name that a field has, at any depth. Undefined if they are not all known. */
  fieldNames: ReadonlySet<string> | undefined;
}

const literal = (args: string): object => ({ op: 'value', args });
const onDb = (method: string, ...values: unknown[]): object => ({
  op: 'rcall',
  args: [method, { op: 'id', args: DB }, values],
});

/** The source of a node, with what it reads of the tables spelt as calls, so that each read can be seen. */
export function withReads(root: ASTNode, reach: Reach): string {
  const rewrite = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(rewrite);
    if (typeof part !== 'object' || part === null || !('op' in part)) return part;
    const node = part as ASTNode;
    const { op, args } = node;
    if (op === '[]' && tableOf(args[0])) return onDb('record', literal(tableOf(args[0])!), rewrite(args[1]));
    if (op === 'in' && tableOf(args[1])) return onDb('holds', literal(tableOf(args[1])!), rewrite(args[0]));
    if (tableOf(node)) return onDb('rows', literal(tableOf(node)!));
    if (readOf(node) === reach.callerId) return onDb('callerId');
    if (op === 'call' && reach.callable(args[0]) !== false)
      return onDb('call', literal(args[0]), { op: 'list', args: rewrite(args[1]) });
    return { op, args: op === 'value' ? args : rewrite(args) };
  };
  return serialize(rewrite(root) as ASTNode);
}
