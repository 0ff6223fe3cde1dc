import { expect, it } from 'vitest';
import { expressionCompiler } from '../../../src/domain/catalog/cel/expression.js';

const compile = expressionCompiler({ args: { amount: 'double', note: 'string' }, order: { paid: 'double' } });

it.each([
  ['args.amount > order.paid', [false, true, true, false]],
  ['has(args.note)', [false, false, true, true]],
  ['[1.0, 9.0].exists(one, one == args.amount)', [false, true, true, true]],
])('%s follows each change of a value', (source, expected) => {
  const { run } = compile(source, 'bool', (message) => ({ message }));
  const scope = { args: { amount: 2 }, order: { paid: 5 } };
  const changes = [
    ['args', {}],
    ['args', { amount: 9 }],
    ['args', { note: 'late' }],
    ['order', { paid: 10 }],
  ];
  const results = changes.map(([part, change]) => {
    Object.assign(scope[part], change);
    return run(scope);
  });
  expect(results).toEqual(expected);
});
