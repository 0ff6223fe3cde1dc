import type { Bind } from '../catalog.js';
import type { Shapes } from '../cel/expression.js';
import type { ActionSpec, BindSpec } from '../schema/action.js';
import { RESERVED } from './compile-entity.js';
import { compileField, hasOrigin } from './compile-field.js';
import { type Setting, shapeOf } from './setting.js';

/** `earlier` are the binds above it, and `shapes` their variables. */
function compileBind(name: string, spec: BindSpec, earlier: readonly Bind[], shapes: Shapes, setting: Setting): Bind {
  const { entity: named, pick, some, each, known_by, known_as, ask, answer, ...drawn } = spec;
  const said = {
    ask: setting.wordings(ask, ['ask'], []),
    answer: setting.wordings(answer, ['answer'], ['value']),
  };
  if (said.answer?.some(({ always }) => !always.has('value')))
    setting.blame(['answer'], 'must have {{value}} in every wording.');
  const isDrawn = hasOrigin(drawn);
  const isRecord =
    named !== undefined || (!isDrawn && some === undefined && !each && setting.shared.entities.has(name));
  if ([isDrawn, isRecord || pick !== undefined, some !== undefined].filter(Boolean).length !== 1)
    setting.fail([], 'must be one of these: an `entity`, a `pick`, a `some`, or values to draw.');
  const withIt = setting.compiler({ ...shapes, it: 'dyn' });
  const list = pick ?? some;
  const from =
    list === undefined
      ? undefined
      : (each ? withIt : setting.compiler(shapes))(list, [pick === undefined ? 'some' : 'pick']);
  if (isRecord) {
    if (each || known_by || known_as)
      setting.fail([], 'is one record, so it takes no `each`, and its `known_by` and `known_as` belong to the entity.');
    const entity = setting.entity(named ?? name, ['entity']);
    return { name, entity, from: from ?? entity.among, ...said };
  }
  const knownAs = setting.wordings(known_as, ['known_as'], ['name', 'it.*', ...(each ? ['for'] : [])]);
  if (isDrawn) return { name, field: compileField(name, drawn, setting, shapes), knownAs, ...said };
  const lists = earlier.filter((bind) => bind.some || bind.each).map((bind) => bind.name);
  if (each) setting.knows(each, lists, ['each'], 'a `some` above it');
  if (each && pick === undefined) setting.fail(['each'], 'goes with a `pick`.');
  if (knownAs?.some(({ always }) => !always.has('name')))
    setting.blame(['known_as'], 'must have {{name}} in every wording, or the agent could not tell which is meant.');
  const knownBy = known_by === undefined ? undefined : withIt(known_by, ['known_by']);
  return { name, from, some: some !== undefined, each, knownBy, knownAs, ...said };
}

/** What the user has in mind, with a variable for each. `setting` is at the action, and `given` may be read by all. */
export function compileBinds(spec: ActionSpec, given: Shapes, setting: Setting): { binds: Bind[]; shapes: Shapes } {
  if (spec.entity) setting.entity(spec.entity, ['entity']);
  const specs = spec.entity && !spec.bind?.[spec.entity] ? { [spec.entity]: {}, ...spec.bind } : (spec.bind ?? {});
  const binds: Bind[] = [];
  const shapes = { ...given };
  for (const [name, own] of Object.entries(specs)) {
    const here = setting.within('bind', name);
    if (setting.shared.reach && RESERVED.includes(name))
      here.fail([], 'has a name that rules use for something else. Rename it.');
    if (name in spec.arguments && spec.arguments[name]!.from === undefined)
      setting.fail(
        ['arguments', name],
        'has the name of the entity or of a `bind`, so {{…}} could mean either. Rename one.',
      );
    const bind = compileBind(name, own, binds, { ...shapes }, here);
    binds.push(bind);
    shapes[name] = bind.entity ? shapeOf(bind.entity, setting) : 'dyn';
  }
  return { binds, shapes };
}
