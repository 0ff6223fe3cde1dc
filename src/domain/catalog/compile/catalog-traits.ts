import { shortHash } from '../../../lib/hash.js';
import { isMap } from '../../../lib/input/validate.js';
import type { Action, ModuleFunctions } from '../catalog.js';
import { isBuiltIn } from '../cel/environment.js';
import type { Reach } from '../cel/syntax.js';
import type { CatalogFile } from '../schema/catalog-file.js';
import { isFlatField } from './compile-field.js';

/** Whether each action changes plain fields of one record, and no table refers to another. */
export function isFlat(file: CatalogFile): boolean {
  const { tenants, roles, clock, database, module, caller, lookups, guards, entities, actions } = file;
  return (
    Object.keys(tenants).length > 0 &&
    roles.length > 0 &&
    Object.values(file.context).every(isFlatField) &&
    !(clock || database || module || caller || lookups || guards) &&
    Object.values(entities).every(
      ({ key, rows, among, known_by = '', fields }) =>
        !key && !rows && !among && /^\w*$/.test(known_by) && Object.values(fields).every(isFlatField),
    ) &&
    Object.values(actions).every(
      (action) =>
        action.entity &&
        action.tool &&
        !(action.bind || action.let || action.errors || action.returns || Array.isArray(action.effects)) &&
        Object.entries(action.arguments).every(
          ([name, { from, ...spec }]) =>
            isFlatField(spec) && !/array|object/.test(String(action.tool!.parameters.properties[name]?.type)),
        ),
    )
  );
}

/** Every key in the catalog and its database, and those that its expressions make with `'key':`. */
function fieldNamesIn(value: unknown, found = new Set(['tenant', 'role'])): Set<string> {
  if (Array.isArray(value)) for (const one of value) fieldNamesIn(one, found);
  if (typeof value === 'string' && value.includes('{'))
    for (const [, key] of value.matchAll(/['"](\w+)['"]\s*:/g)) found.add(key!);
  if (!isMap(value)) return found;
  for (const key in value) fieldNamesIn(value[key], found.add(key));

  return found;
}

/** With a module that is not loaded, any function that CEL lacks may be one of its own. */
export function reachOf(file: CatalogFile, functions: ModuleFunctions | undefined): Reach {
  const caller = file.entities[file.caller ?? ''];
  return {
    tables: Object.entries(file.entities).map(([name, { list }]) => list ?? `${name}s`),
    callerId: caller ? `caller.${caller.key ?? 'id'}` : '',
    // A function may return any field.
    fieldNames: file.module ? undefined : fieldNamesIn(file),
    callable(name) {
      const lookup = Object.hasOwn(file.lookups ?? {}, name) ? file.lookups![name] : undefined;
      if (lookup) return Object.keys(lookup.parameters?.properties ?? lookup.match).length;
      return functions ? Object.hasOwn(functions, name) : !isBuiltIn(name);
    },
  };
}

/** A hash of all that decides a label. */
export function rulesVersion(file: CatalogFile, compiled: ReadonlyMap<string, Action>): string {
  const { actions, entities, database, lookups, guards, clock, caller } = file;
  const deciding = Object.entries(actions).map(([task, action]) => [
    [task, action.roles, action.tool?.name, action.tool?.parameters],
    Object.values(action.arguments).map(({ from }) => from),
    action.rules.map(({ id, when, behavior }) => [id, when, behavior]),
    compiled.get(task)!.entity?.confidential,
    ...compiled.get(task)!.guards.map(({ id }) => id),
  ]);
  if (isFlat(file)) return shortHash(JSON.stringify(deciding));
  const acting = Object.values(actions).map((one) => [
    one.let,
    one.errors,
    one.effects,
    one.returns,
    Boolean(one.confirm),
  ]);
  const kept = Object.values(entities).map(({ list, key, fields }) => [list, key, Object.keys(fields)]);
  return shortHash(JSON.stringify([deciding, acting, kept, database?.tables, lookups, guards, clock, caller]));
}
