import type { Random } from '../../../lib/random.js';
import type { Data } from '../../catalog/schema/values.js';
import { idOf, rowsOf } from '../../world/state.js';
import { type Case, isClear, pinned } from '../cases/case.js';
import { type CaseCell, drawCase } from '../cases/explore.js';
import { withFieldValue } from '../cases/facts.js';
import { nameFor } from './conduct.js';

const TRIES = 60;

const isAmbiguous = (one: Case, random: Random): boolean =>
  one.action.binds.some((bind) => nameFor(bind, [one], true, random) !== undefined);

/** `one` with the name of its record given to another too, where names are drawn. */
function withNamesake({ search }: CaseCell, one: Case, random: Random): Case | undefined {
  const { name, entity } =
    random.pick(one.action.binds.filter((bind) => bind.entity?.knownBy && !bind.entity.stored)) ?? {};
  const naming = entity?.fields.find((field) => field.name === entity.knownBy);
  if (!name || !entity || !naming || naming.given) return undefined;
  const record = one.values[name] as Data;
  const other = random.pick(rowsOf(one.state, entity).filter((row) => row !== record));
  if (!other) return undefined;
  // Both are one person's, so whatever says whose they are is the same too.
  const guards = [...entity.guards, ...one.action.guards];
  const shared = entity.fields
    .slice(1)
    .filter(
      (field) =>
        !field.from &&
        (field === naming ||
          [naming.from, ...guards.map(({ when }) => when)].some((one) => one?.names.has(field.name))),
    );
  const state = shared.reduce(
    (now, field) => withFieldValue(one.view.catalog, now, entity, idOf(entity, other), field.name, record[field.name]),
    one.state,
  );
  const next = search.caseOf({ state, choices: pinned(one) }, random);
  return next && next.rule === one.rule && isClear(next) ? next : undefined;
}

/** A case in which a name of the record fits another as well. Undefined if none turns up. */
export function drawAmbiguous(cell: CaseCell, random: Random, tries = TRIES): Case | undefined {
  const { binds } = cell.search.action;
  const named = binds.filter(({ entity }) => entity?.names);
  // What the user picks from a record would show which one they mean.
  if (named.length === 0 || binds.some(({ from }) => named.some(({ name }) => from?.names.has(name)))) return undefined;
  for (let tried = 0; tried < tries; tried++) {
    const one = drawCase(cell, random);
    const found = isAmbiguous(one, random) ? one : withNamesake(cell, one, random);
    if (found && (found === one || isAmbiguous(found, random))) return found;
  }
  return undefined;
}
