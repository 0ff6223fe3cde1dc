import { words } from '../../../lib/text/format.js';
import type { Entity, HandOver, Lookup } from '../catalog.js';
import type { CelType, Shapes } from '../cel/expression.js';
import type { LookupSpec } from '../schema/action.js';
import { parameterType, schemaTest } from './compile-tool.js';
import { type Setting, shapeOf } from './setting.js';

const JSON_TYPES: Record<CelType, string> = { string: 'string', double: 'number', bool: 'boolean', dyn: 'string' };

/** For a catalog with no lookups of its own: one by id for each entity, and one by name where it has a `known_by`. */
function derivedLookups({ shared: { entities, file } }: Setting): [string, LookupSpec][] {
  const taken = Object.values(file.actions).map(({ tool }) => tool?.name);
  const free = (name: string): string => (taken.includes(name) ? `${name.slice(0, 56)}_record` : name.slice(0, 64));
  return [...entities.values()].flatMap(({ name, list, key, knownBy }) => {
    const byId = {
      description: `Get the record of one ${words(name)} by its id.`,
      entity: name,
      match: { [`${name}_id`]: `${name}.${key}` },
    };
    const lookups: [string, LookupSpec][] = [[free(`get_${name}`), byId]];
    if (!knownBy) return lookups;
    const description = `List the ${words(list)} with this ${words(knownBy)}, written in full.`;
    return [
      ...lookups,
      [free(`search_${list}`), { description, entity: name, match: { [knownBy]: `${name}.${knownBy}` }, many: true }],
    ];
  });
}

function parametersFor(match: LookupSpec['match'], entity: Entity | undefined): NonNullable<LookupSpec['parameters']> {
  const properties = Object.entries(match).map(([name, source]) => {
    const field = entity?.fields.find((one) => source === `${entity.name}.${one.name}`);
    return [name, { type: JSON_TYPES[field?.celType ?? 'string'] }];
  });
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: Object.keys(match),
    additionalProperties: false,
  };
}

function compileLookup(name: string, spec: LookupSpec, setting: Setting): Lookup {
  const entity = spec.entity === undefined ? undefined : setting.entity(spec.entity, ['entity']);
  const matched = Object.entries(spec.match);
  if (!entity && (spec.returns === undefined || matched.length > 0 || spec.where || spec.many))
    setting.fail([], 'needs an `entity` whose records it finds, or else only `parameters` and `returns`.');
  if (spec.identifies && (spec.entity !== setting.shared.file.caller || !entity || spec.many || matched.length === 0))
    setting.fail(['identifies'], "is for a lookup that matches one record of the catalog's `caller`.");
  const parameters = spec.parameters ?? parametersFor(spec.match, entity);
  const names = Object.keys(parameters.properties);
  for (const [argument] of matched) setting.knows(argument, names, ['match', argument], `a parameter of ${name}`);
  const args = Object.fromEntries(names.map((one) => [one, parameterType(parameters.properties[one]!) ?? 'dyn']));
  const record: Shapes = entity ? { [entity.name]: shapeOf(entity, setting) } : {};
  const [ofRecord, compile] = [setting.compiler(record), setting.compiler({ ...record, args })];
  return {
    tool: { name, description: spec.description, parameters },
    fitsSchema: schemaTest(parameters, setting, ['parameters']),
    parameters: names,
    required: parameters.required ?? [],
    entity,
    match: new Map(matched.map(([argument, source]) => [argument, ofRecord(source, ['match', argument])])),
    idArgument: matched.find(([, source]) => source === `${entity?.name}.${entity?.key}`)?.[0],
    where: spec.where === undefined ? undefined : compile<boolean>(spec.where, ['where'], 'bool'),
    many: spec.many ?? false,
    returns: spec.returns === undefined ? undefined : compile(spec.returns, ['returns']),
    identifies: spec.identifies ?? false,
  };
}

export function compileLookups(setting: Setting): Map<string, Lookup> {
  const { file } = setting.shared;
  const lookups = new Map<string, Lookup>();
  const others = [...Object.values(file.actions), file.hand_over].map((one) => one?.tool?.name);
  for (const [name, spec] of file.lookups ? Object.entries(file.lookups) : derivedLookups(setting)) {
    const here = setting.within('lookups', name);
    if (others.includes(name)) here.blame([], 'is the name of another tool. Rename one.');
    here.attempt(() => lookups.set(name, compileLookup(name, spec, here)));
  }
  return lookups;
}

export function compileHandOver(setting: Setting): HandOver | undefined {
  const spec = setting.shared.file.hand_over;
  if (!spec) return undefined;
  const { required = [], properties } = spec.tool.parameters;
  const [argument] = required;
  if (required.length > 1 || (argument && properties[argument]?.type !== 'string'))
    setting.blame(['hand_over', 'tool', 'parameters'], 'may require one parameter, a text for the summary.');
  return { tool: spec.tool, argument, says: setting.wordings(spec.says, ['hand_over', 'says'], []) };
}
