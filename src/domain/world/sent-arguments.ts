import type { Action } from '../catalog/catalog.js';
import type { Data } from '../catalog/schema/values.js';

/** The arguments of a request that its tool takes. */
export function sentArguments({ unsent }: Action, args: Data): Data {
  return unsent.length === 0
    ? args
    : Object.fromEntries(Object.entries(args).filter(([name]) => !unsent.includes(name)));
}
