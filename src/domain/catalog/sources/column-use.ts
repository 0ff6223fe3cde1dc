import type { Catalog, Entity, Field } from '../catalog.js';
import type { Expression } from '../cel/expression.js';

/** The catalog's expressions that read a field. */
export function readersOf({ actions, isFlat }: Catalog, entity: Entity, { name }: Field): Expression[] {
  const paths = [entity.name, 'before', 'after'].map((variable) => `${variable}.${name}`);
  return [...actions.values()]
    .filter((action) => action.entity === entity || !isFlat)
    .flatMap(({ rules, derived, lets, effects, invariants, dangerous }) => [
      ...[...entity.guards, ...rules].map(({ when }) => when),
      ...lets.values(),
      ...derived.values(),
      ...effects.map(({ to }) => to),
      ...invariants.values(),
      dangerous,
    ])
    .filter((one): one is Expression => paths.some((path) => one?.reads.has(path)));
}

/** The values that the catalog itself spells out for an entity's records to be compared with. They are no secret. */
export function valuesSpeltOut(catalog: Catalog, entity: Entity): Set<unknown> {
  const { file, context, actions } = catalog;
  const drawn = [...context, ...[...actions.values()].flatMap(({ stated }) => stated)];
  return new Set([
    ...entity.fields.flatMap((field) => readersOf(catalog, entity, field)).flatMap(({ constants }) => constants),
    ...drawn.flatMap(({ values = [] }) => values).filter((value) => typeof value === 'string'),
    ...Object.entries(file.tenants).flatMap(([tenant, facts]) => [tenant, ...Object.values(facts).map(String)]),
    ...Object.keys(file.glossary).map((key) => key.replace(/^\w+\./, '')),
    ...file.roles,
    '',
  ]);
}
