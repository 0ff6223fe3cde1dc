import type { Data } from '../schema/values.js';

/**
 * `run`, skipped while the fields that it `reads`, such as `args.amount`, are as they were the last time. It must
 * depend on nothing else, and no record is ever changed in place. A search changes one fact at a time, so most rules
 * see the same values again and again.
 */
export function rememberLast<Result>(
  run: (scope: object) => Result,
  reads: ReadonlySet<string>,
): (scope: object) => Result {
  const inputs = [...reads].map((read) => {
    const [variable, field] = read.split('.') as [string, string];
    return { variable, field, last: undefined as unknown };
  });
  let result: Result | undefined;
  return (scope) => {
    for (const input of inputs) {
      const value = (scope as Record<string, Data | undefined>)[input.variable]?.[input.field];
      if (Object.is(value, input.last)) continue;
      input.last = value;
      result = undefined;
    }
    result ??= run(scope);
    return result;
  };
}
