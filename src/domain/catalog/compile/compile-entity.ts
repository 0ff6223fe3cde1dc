import { frozen } from '../../../lib/frozen.js';
import { isMap } from '../../../lib/input/validate.js';
import type { Entity, Field, Rule } from '../catalog.js';
import { type CelType, celTypeOf } from '../cel/expression.js';
import type { EntitySpec } from '../schema/entity.js';
import type { Data } from '../schema/values.js';
import { compileField, hasOrigin, spanOf } from './compile-field.js';
import { type Setting, shapeOf } from './setting.js';

const USUAL_COUNT: [number, number] = [4, 6];
/** Names that expressions use for something else, among related tables. */
export const RESERVED = ['context', 'args', 'db', 'caller', 'today', 'now', 'it', 'each', 'created', 'before', 'after'];

/** A table of the database, by id. It is a list of records, or records by their id. */
function storedTable(table: unknown, key: string, setting: Setting): Map<string, Data> {
  const rows: unknown[] = Object.values(frozen(table) as object);
  const stored = new Map<string, Data>();
  for (const row of rows) {
    if (!isMap(row) || !['string', 'number'].includes(typeof row[key])) {
      const found = isMap(row) ? ` It has ${Object.keys(row).join(', ')}.` : '';
      return setting.fail(['key'], `must name the id, and a record in the database has no "${key}".${found}`);
    }
    if (stored.size === stored.set(String(row[key]), row).size)
      setting.fail(['key'], `must name the id, and two records in the database have the ${key} ${row[key]}.`);
  }
  return stored.size > 0 ? stored : setting.fail([], 'has no record in the database. Add some, or give it `fields`.');
}

/** A field for each key that these records have. */
function givenFields(rows: Iterable<Data>): Field[] {
  const types = new Map<string, CelType>();
  for (const row of rows) {
    for (const name in row) {
      const type = celTypeOf(row[name]);
      types.set(name, (types.get(name) ?? type) === type ? type : 'dyn');
    }
  }
  return [...types].map(([name, celType]) => ({ name, celType, given: true }));
}

/** `setting` is at the entity. Its expressions come later, in `compileNaming`, since they may read other entities. */
export function compileEntity(name: string, spec: EntitySpec, setting: Setting): Entity {
  const { file, reach, entities } = setting.shared;
  const { key = 'id', list = `${name}s` } = spec;
  const table = file.database?.tables?.[list];
  const isDrawn = Object.values(spec.fields).some(hasOrigin) || spec.rows !== undefined;
  if (file.database && typeof table !== 'object' && !isDrawn) {
    const tables = Object.keys(file.database.tables ?? {}).join(', ');
    setting.fail([], `has no table "${list}" in the database, which has ${tables}. Name it with \`list\`.`);
  }
  if (table && (isDrawn || spec.source))
    setting.fail(['fields'], 'come from the database. Here they can only be marked confidential or optional.');
  const stored = table ? storedTable(table, key, setting) : undefined;
  const rows = setting.localized(spec.rows, ['rows']) as Data[] | undefined;
  const all = givenFields(stored?.values() ?? rows ?? []);
  for (const [field, own] of Object.entries(spec.fields)) {
    const given = all.find((one) => one.name === field);
    if (given && !hasOrigin(own)) Object.assign(given, { confidential: own.confidential, optional: own.optional });
    else if (stored && own.optional)
      all.push({ name: field, celType: 'dyn', given: true, optional: true, confidential: own.confidential });
    else if (stored)
      setting.fail(['fields', field], 'is in no record of the database. If a call adds it, give it optional: true.');
    else if (given) setting.fail(['fields', field], 'is in the `rows` already. Remove one of the two.');
    else {
      const above = Object.fromEntries(all.map((one) => [one.name, one.celType]));
      all.push(compileField(field, own, setting.within('fields', field), { [name]: above }));
    }
    if (own.ref && own.ref !== name && own.ref in file.entities && !entities.has(own.ref))
      setting.fail(['fields', field, 'ref'], `is drawn after ${name}. Move ${own.ref} above it.`);
  }

  const visible = all.filter((field) => field.starts_at === undefined);
  const open = visible.filter((field) => !field.confidential);
  const id = open.find((field) => field.name === key);
  if (!id)
    return setting.fail(['fields'], `needs an id that is not confidential, such as ${key}: { pattern: "ORD-####" }.`);
  if (RESERVED.slice(0, reach ? undefined : 2).includes(name))
    setting.fail([], 'has a name that rules use for something else. Rename it.');
  if ('tenant' in spec.fields && Object.keys(file.tenants).length > 0)
    setting.fail(['fields', 'tenant'], 'is added to every record. Remove it here.');
  const knownBy = /^\w+$/.test(spec.known_by ?? '') ? spec.known_by : undefined;
  const canName = (field: Field): boolean => field !== id && ['string', 'dyn'].includes(field.celType);
  if (knownBy && !open.some((field) => field.name === knownBy && canName(field)))
    setting.fail(['known_by'], 'must name a text field other than the id, and one that is not confidential.');
  const column = all.find((field) => field.column);
  if (column && !spec.source)
    setting.fail(['fields', column.name], 'reads a column, so the entity needs a `source` file.');
  if (spec.source && !column) setting.fail(['source'], 'is never read. Give a field a `column`.');
  const names = visible.map((field) => field.name);
  const isPlain = (field: Field): boolean => field.celType !== 'dyn' || (field.date !== undefined && !field.list);
  const usual = visible.filter((field) => field !== id && field.name !== knownBy && isPlain(field));
  const askable =
    spec.askable?.filter((field, index) => setting.knows(field, names, ['askable', index], `a field of ${name}`)) ??
    (stored || file.caller === name ? [] : usual.map((field) => field.name));
  const confidential = visible.filter((field) => field.confidential).map((field) => field.name);
  return {
    name,
    list,
    key,
    knownBy,
    names: undefined,
    knownAs: setting.wordings(spec.known_as, ['known_as'], ['name']),
    among: undefined,
    source: spec.source,
    fictional: spec.fictional ?? false,
    stored,
    rows,
    count: spanOf(spec.count ?? USUAL_COUNT, setting, 'count'),
    fields: [id, ...visible.filter((field) => field !== id)],
    confidential,
    askable: [...new Set([...askable, ...confidential])],
    hidden: Object.fromEntries(all.filter((field) => !visible.includes(field)).map((f) => [f.name, f.starts_at])),
    guards: [],
  };
}

/** Adds how users refer to an entity's records. `setting` is at the entity. */
export function compileNaming(entity: Entity, spec: EntitySpec, setting: Setting): void {
  const names = entity.knownBy ? `${entity.name}.${entity.knownBy}` : spec.known_by;
  if (names) entity.names = setting.compiler({ [entity.name]: shapeOf(entity, setting) })(names, ['known_by']);
  if (entity.knownAs?.some(({ always }) => !names || !always.has('name')))
    setting.blame(['known_as'], 'needs a `known_by`, and {{name}} in every wording.');
  const among = spec.among ?? (setting.shared.file.caller === entity.name ? `[caller.${entity.key}]` : undefined);
  if (among !== undefined) entity.among = setting.compiler()(among, ['among']);
}

/** Adds the catalog's `guards` to their entities. */
export function compileGuards(setting: Setting): void {
  for (const [index, spec] of (setting.shared.file.guards ?? []).entries()) {
    const here = setting.within('guards', index);
    here.attempt(() => {
      const entity = here.entity(spec.entity, ['entity']);
      const rule: Rule = {
        id: spec.id,
        behavior: 'refuse',
        failure: 'no_permission',
        guard: true,
        when: here.compiler({ [entity.name]: shapeOf(entity, here) })(spec.when, ['when'], 'bool'),
        reason: here.text(spec.reason, ['reason']),
        // Nothing of the record can reach these.
        responses: here.wordings(spec.responses, ['responses'], ['noun', 'id', 'reason']),
      };
      entity.guards.push(rule);
    });
  }
}
