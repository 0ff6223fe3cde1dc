import type { Action } from '../catalog/catalog.js';
import type { Data } from '../catalog/schema/values.js';
import { sortedJson } from '../records/schemas.js';
import { sentArguments } from '../world/sent-arguments.js';

/** Lists of one length belong together by place, so they are put in order together. */
function inOrder(args: Data): Data {
  const lists = Object.keys(args).filter((name) => Array.isArray(args[name]));
  const ordered = lists.map((name) => {
    const own = args[name] as unknown[];
    const partners = lists.map((other) => args[other] as unknown[]).filter(({ length }) => length === own.length);
    const keys = own.map((_, index) => sortedJson(partners.map((list) => list[index])));
    return [name, [...own.keys()].sort((a, b) => (keys[a]! < keys[b]! ? -1 : 1)).map((index) => own[index])];
  });
  return { ...args, ...Object.fromEntries(ordered) };
}

/**
 * The first argument in which a call is not the one that was asked for. The order of a list makes no difference, nor
 * does free text, an empty or default value in place of none, or an optional parameter that the catalog never fills.
 */
export function wrongArgument(action: Action, request: Data, given: Data): string | undefined {
  const properties = action.tool!.parameters.properties as Record<string, Data>;
  const names = [...action.stated.map(({ name }) => name), ...action.derived.keys()].filter(
    (name) => name in properties,
  );
  const pick = (args: Data): Data => inOrder(Object.fromEntries(names.map((name) => [name, args[name] ?? ''])));
  const [wanted, called] = [pick(sentArguments(action, request)), pick(given)];
  return names.find((name) => {
    if (action.freeText.includes(name)) return wanted[name] !== '' && called[name] === '';
    const isDefault = wanted[name] === '' && called[name] === properties[name]!.default;
    return !isDefault && sortedJson(wanted[name]) !== sortedJson(called[name]);
  });
}
