import { addDays, dayOf, isIsoDate } from '../../../lib/dates.js';
import type { Random } from '../../../lib/random.js';
import type { Catalog, Field } from '../../catalog/catalog.js';
import type { Comparison } from '../../catalog/cel/expression.js';
import { recordOf } from '../../world/state.js';
import { drawNear, snap, valueTest } from '../../world/values.js';
import type { Case } from './case.js';
import type { Fact } from './facts.js';

/** Numbers and dates as places on one line. */
export interface Scale {
  toPlace(value: unknown): number;
  toValue(place: number): unknown;
  /** With a range and a step in places. */
  field: Field;
}

export function scaleOf(field: Field | undefined, { now }: Catalog): Scale | undefined {
  if (field?.list) return undefined;
  if (field?.range) return { field, toPlace: Number, toValue: (place) => snap(place, field.step ?? 1) };
  if (!field?.date) return undefined;
  return {
    field: { ...field, range: field.date, step: 1 },
    toPlace: (value) => dayOf(value as string) - dayOf(now),
    toValue: (place) => addDays(now, place),
  };
}

const placeOf = (side: unknown): number => (isIsoDate(side) ? dayOf(side) : Number(side));
const gapIn = ({ left, right }: Comparison, one: Case | undefined): number =>
  one ? placeOf(left(one.scope)) - placeOf(right(one.scope)) : Number.NaN;

/**
 * A value for a fact at which a comparison tips: a number or a date on or beside its threshold, or the value on the
 * other side of an equality. Undefined if the fact does not bear on it. `withValue` gives the case with another value.
 */
export function aimedValue(
  one: Case,
  fact: Fact,
  comparison: Comparison,
  withValue: (value: unknown) => Case | undefined,
  random: Random,
): unknown {
  const { catalog } = one.view;
  const { field } = fact;
  const present = fact.get(one);
  if (!field || present === null || present === undefined) return undefined;
  const scale = scaleOf(field, catalog);
  if (!scale) {
    const sides = [comparison.left(one.scope), comparison.right(one.scope)];
    const other = sides[1 - sides.indexOf(present)];
    if (field.ref) return recordOf(one.state, catalog.entities.get(field.ref)!, other) && other;
    return field.celType !== 'dyn' && valueTest(field)(other) ? other : undefined;
  }
  // Exact when both sides are linear in the number, as in `order.paid - args.amount >= 10`.
  const [start, gap] = [scale.toPlace(present), gapIn(comparison, one)];
  const stride = Math.max(1, scale.field.step ?? 1);
  const slope = Number.isNaN(gap) ? gap : (gapIn(comparison, withValue(scale.toValue(start + stride))) - gap) / stride;
  const place = drawNear(start - gap / slope, scale.field, random);
  const [least, most] = scale.field.range!;
  // A user may say any number, but the state of the business stays within its range.
  return Math.abs(place) < 1e6 + Math.abs(most) && (fact.stated || (place >= least && place <= most))
    ? scale.toValue(place)
    : undefined;
}
