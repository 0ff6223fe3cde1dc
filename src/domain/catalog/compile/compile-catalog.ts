import { isDeepStrictEqual } from 'node:util';
import { InputError, type InputProblem } from '../../../lib/errors.js';
import type { FieldPath, ProblemAt } from '../../../lib/input/validate.js';
import { entryOf } from '../../../lib/maps.js';
import type { Action, Catalog, Entity, Field, ModuleFunctions } from '../catalog.js';
import { type CelType, celTypeOf } from '../cel/expression.js';
import { inLanguage } from '../localized.js';
import type { CatalogFile } from '../schema/catalog-file.js';
import { questionAction } from './built-in-actions.js';
import { isFlat, reachOf, rulesVersion } from './catalog-traits.js';
import { compileAction } from './compile-action.js';
import { compileEntity, compileGuards, compileNaming } from './compile-entity.js';
import { compileField } from './compile-field.js';
import { compileHandOver, compileLookups } from './compile-lookups.js';
import { Setting, shapeOf } from './setting.js';

/** Gives each action the guards of all that act on its entity. */
function shareGuards(actions: readonly Action[]): void {
  const shared = actions.map(({ entity, guards: own }) => {
    const all = [...own, ...actions.flatMap((other) => (other.entity === entity ? other.guards : []))];
    return all.filter(({ when }, index) => all.findIndex((other) => other.when!.source === when!.source) === index);
  });
  for (const [index, action] of actions.entries()) action.guards = shared[index]!;
}

function vocabulary(file: CatalogFile, language: string): Pick<Catalog, 'label' | 'argumentLabel' | 'say'> {
  const terms = new Map<string, string | undefined>();
  for (const [key, text] of Object.entries(file.glossary))
    terms.set(key, inLanguage(text, language, file.languages) as string | undefined);
  const label = (name: string): string => terms.get(name) ?? name.replaceAll('_', ' ');
  return {
    label,
    argumentLabel: (task, name) => terms.get(`${task}.${name}`) ?? label(name),
    say(name, value) {
      if (value === undefined) return undefined;
      // 12.5 as 12.50, which is how people write money.
      if (typeof value === 'number') return /\.\d$/.test(String(value)) ? `${value}0` : String(value);
      return terms.get(`${name}.${value}`) ?? terms.get(String(value)) ?? String(value);
    },
  };
}

/** The facts that are drawn, and the types of all in the context. */
function compileContext(setting: Setting): [Field[], Record<string, CelType>] {
  const { tenants, roles, context } = setting.shared.file;
  const [firstTenant, firstFacts = {}] = Object.entries(tenants)[0] ?? [];
  const types: Record<string, CelType> = {};
  if (firstTenant) types.tenant = 'string';
  if (roles.length > 0) types.role = 'string';
  const claim = (name: string, type: CelType, path: FieldPath): void => {
    if (Object.hasOwn(types, name)) setting.blame(path, `"${name}" is in the context already. Rename it.`);
    types[name] = type;
  };
  for (const [name, value] of Object.entries(firstFacts))
    claim(name, celTypeOf(value), ['tenants', firstTenant!, name]);
  const keysOf = (facts: object): string =>
    String(
      Object.entries(facts)
        .map(([name, value]) => name + typeof value)
        .sort(),
    );
  for (const [tenant, facts] of Object.entries(tenants)) {
    if (keysOf(facts) !== keysOf(firstFacts))
      setting.blame(['tenants', tenant], `must have the same keys, of the same types, as ${firstTenant}.`);
  }
  const fields = Object.entries(context).flatMap(
    ([name, spec]) => setting.attempt(() => compileField(name, spec, setting.within('context', name))) ?? [],
  );
  for (const { name, celType } of fields) claim(name, celType, ['context', name]);
  return [fields, types];
}

function compileActions(setting: Setting): Map<string, Action> {
  const actions = new Map<string, Action>();
  const tools = new Map<string, object>();
  for (const [task, spec] of Object.entries(setting.shared.file.actions)) {
    const here = setting.within('actions', task);
    const { tool } = spec;
    if (
      tool &&
      !isDeepStrictEqual(
        entryOf(tools, tool.name, () => tool),
        tool,
      )
    )
      here.blame(['tool', 'name'], "is the name of another action's tool, which differs. Rename one.");
    here.attempt(() => actions.set(task, compileAction(task, spec, here)));
  }
  return actions;
}

/**
 * Type-checks a catalog and compiles its texts in `language`. Throws an InputError with every problem found.
 * `functions` are those of its module: none if it has no module, and undefined if that was not loaded.
 */
export function compileCatalog(
  file: CatalogFile,
  at: ProblemAt,
  language: string,
  functions: ModuleFunctions | undefined,
): Catalog {
  if (Object.keys(file.actions).length === 0) throw new InputError(at(['actions'], 'must not be empty.'));
  const problems: InputProblem[] = [];
  const stopAtProblems = (): void => {
    if (problems.length > 0) throw new InputError(problems);
  };
  const entities = new Map<string, Entity>();
  const reach = isFlat(file) ? undefined : reachOf(file, functions);
  const setting = new Setting({ file, language, problems, reach, entities, shapes: {} }, at);
  const { shapes } = setting.shared;
  const [context, contextTypes] = compileContext(setting);
  Object.assign(shapes, { context: contextTypes }, file.clock && { today: 'string', now: 'string' });

  const tables = new Map<string, Entity>();
  for (const [name, spec] of Object.entries(file.entities)) {
    const entity = setting.attempt(() => compileEntity(name, spec, setting.within('entities', name)));
    // What refers to it would only be blamed as well.
    if (!entity && reach) break;
    if (!entity) continue;
    if (Object.hasOwn(contextTypes, entity.list) || (reach && tables.has(entity.list)))
      setting.blame(['entities', name], `would be listed as "${entity.list}", which is taken. Give it a \`list\`.`);
    entities.set(name, entity);
    tables.set(entity.list, entity);
  }
  stopAtProblems();
  const caller = file.caller === undefined ? undefined : setting.entity(file.caller, ['caller']);
  if (caller) shapes.caller = shapeOf(caller, setting);
  for (const [name, entity] of entities) compileNaming(entity, file.entities[name]!, setting.within('entities', name));
  compileGuards(setting);
  const lookups = compileLookups(setting);
  const actions = compileActions(setting);
  const handOver = compileHandOver(setting);
  stopAtProblems();

  const all = [...actions.values()];
  shareGuards(all);
  const questions = [...entities.values()]
    .filter(({ askable }) => askable.length > 0)
    .map((entity) =>
      questionAction(
        entity,
        all.filter((action) => action.entity === entity),
        setting.within('entities', entity.name),
      ),
    );
  stopAtProblems();
  return {
    file,
    at,
    language,
    isFlat: !reach,
    context,
    entities,
    tables,
    caller,
    lookups,
    actions,
    questions: new Map(questions.map((question) => [question.task, question])),
    handOver,
    functions,
    now: file.clock ?? '',
    rulesVersion: rulesVersion(file, actions),
    ...vocabulary(file, language),
  };
}
