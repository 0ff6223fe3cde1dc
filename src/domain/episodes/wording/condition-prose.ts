import type { ASTNode } from '@marcbachmann/cel-js';
import { words as spaced } from '../../../lib/text/format.js';
import type { Action } from '../../catalog/catalog.js';
import { readOf } from '../../catalog/cel/syntax.js';
import type { EpisodeWords } from './episode-words.js';

const OPPOSITES: Record<string, string> = {
  '==': '!=',
  '!=': '==',
  '>': '<=',
  '>=': '<',
  '<': '>=',
  '<=': '>',
  in: 'not_in',
};
const BINDING = [['?:'], ['||', '&&'], Object.keys(OPPOSITES), ['+', '-'], ['*', '/', '%']];
const bindingOf = ({ op }: ASTNode): number => BINDING.findIndex((ops) => ops.includes(op)) + 1 || Infinity;

class Wordless extends Error {}

/** An expression in words, or undefined if it uses what the phrasebook has none for, such as a macro. */
export function inWords(
  tree: ASTNode,
  { catalog, talk }: EpisodeWords,
  action: Action | undefined,
  isCondition: boolean,
): string | undefined {
  const say = (key: string, a = '', b = '', c = ''): string => {
    const template = talk.conditions.get(key);
    if (!template) throw new Wordless();
    return template({ a, b, c });
  };
  // The tools show a field under its own name, so a label that is unlike it is followed by it.
  const named = (name: string, label: string): string =>
    label.includes(spaced(name)) ? label : say('aside', label, name);
  const within = (outer: ASTNode, inner: ASTNode, text: string, isFirst = false): string => {
    const sameLevel = bindingOf(inner) === bindingOf(outer);
    const isPlain =
      bindingOf(inner) > bindingOf(outer) ||
      (sameLevel && inner.op === outer.op && (isFirst || bindingOf(outer) === 2));
    return isPlain ? text : say('group', text);
  };
  const isDate = (node: ASTNode): boolean =>
    (node.op === 'id' && /^(?:today|now)$/.test(node.args)) || (node.op === 'call' && node.args[0] === 'addDays');
  const keyFor = (op: string, sides: ASTNode[]): string => (/^[<>]/.test(op) && sides.some(isDate) ? `date${op}` : op);
  const value = (node: ASTNode): string => {
    const [variable, field] = readOf(node)?.split('.') ?? [];
    if (variable === 'args') return say('argument', named(field!, catalog.argumentLabel(action?.task ?? '', field!)));
    if (variable === 'context') return say('fact', field);
    const isRecord = catalog.entities.has(variable!) || action?.binds.some(({ name }) => name === variable);
    if (field && (isRecord || variable === 'caller'))
      return say('field', isRecord ? catalog.label(variable!) : say('user'), named(field, catalog.label(field)));
    const { op, args } = node;
    switch (op) {
      case 'value':
        return typeof args === 'string' ? say('text', args) : String(args);
      case 'id':
        if (action?.lets.has(args))
          return within({ op: '*' } as ASTNode, action.lets.get(args)!.tree, value(action.lets.get(args)!.tree));
        return say(args === 'now' ? 'today' : args === 'today' ? args : '');
      case 'list':
        return args.map(value).join(talk.comma);
      case '-_':
        return args.op === 'value' ? `-${value(args)}` : say('');
      case 'call':
        return /^(?:int|double|string)$/.test(args[0]) ? value(args[1][0]!) : say(args[0], ...args[1].map(value));
      case 'rcall':
        return say(args[0], value(args[1]), ...args[2].map(value));
      case '?:':
        return say(op, condition(args[0]), value(args[1]), value(args[2]));
      case '&&':
      case '||':
        return say(op, ...args.map((part) => within(node, part, condition(part))));
      case '!_':
        if (readOf(args)) return say('fails', value(args));
        return OPPOSITES[args.op]
          ? say(keyFor(OPPOSITES[args.op]!, args.args as ASTNode[]), ...(args.args as ASTNode[]).map(value))
          : say('not', say('group', condition(args)));
      default:
        if (bindingOf(node) === Infinity) throw new Wordless();
        return say(
          keyFor(op, args as ASTNode[]),
          ...(args as ASTNode[]).map((part, index) => within(node, part, value(part), index === 0)),
        );
    }
  };
  const condition = (node: ASTNode): string => (readOf(node) ? say('holds', value(node)) : value(node));
  try {
    return isCondition ? condition(tree) : value(tree);
  } catch (error) {
    if (error instanceof Wordless) return undefined;
    throw error;
  }
}
