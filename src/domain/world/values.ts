import type { Random } from '../../lib/random.js';
import type { Field } from '../catalog/catalog.js';
import type { Value } from '../catalog/schema/values.js';
import type { DrawName } from '../catalog/sources/fictional-values.js';

const ALPHABETS: Record<string, string> = {
  '#': '0123456789',
  '?': 'ABCDEFGHJKLMNPQRSTUVWXYZ',
  '*': '0123456789abcdef',
};
/** People mostly name round numbers. */
const WHOLE_SHARE = 0.65;

/** The nearest multiple of `step`, without the dust of binary fractions and without a negative zero. */
export function snap(value: number, step: number): number {
  return Math.round(Math.round(value / step) * step * 1e8) / 1e8 + 0;
}

function drawNumber([least, most]: [number, number], step: number, random: Random): number {
  // Over a wide range, each order of magnitude gets the same share.
  const wide = least > 0 && most > 20 * least;
  const raw = wide ? least * (most / least) ** random.next() : least + (most - least + step) * random.next() - step / 2;
  const grain = step < 1 && most - least > 10 && random.chance(WHOLE_SHARE) ? 1 : step;
  return Math.min(most, Math.max(least, snap(raw, grain)));
}

export function drawPattern(pattern: string, random: Random): string {
  let text = '';
  for (let index = 0; index < pattern.length; index++) {
    const mark = pattern[index]!;
    const alphabet = ALPHABETS[mark];
    const leads = mark === '#' && pattern[index - 1] !== '#';
    text += alphabet ? alphabet[random.int(leads ? 1 : 0, alphabet.length - 1)] : mark;
  }
  return text;
}

export function drawValue({ values, range, step, pattern }: Field, drawName: DrawName, random: Random): Value {
  if (values) return random.pick(values);
  if (range) return drawNumber(range, step ?? 1, random);
  return pattern ? drawPattern(pattern, random) : drawName(random);
}

/** Makes a test of whether a drawn field can have a value. */
export function valueTest({ values, range, pattern, names }: Field): (value: unknown) => boolean {
  const listed = new Set<unknown>(values);
  return (value) => {
    if (range) return typeof value === 'number' && value >= range[0] && value <= range[1];
    if (pattern === undefined || typeof value !== 'string') return names === true || listed.has(value);
    const fits = (mark: string, index: number): boolean => (ALPHABETS[mark] ?? mark).includes(value[index]!);
    return value.length === pattern.length && pattern.split('').every(fits);
  };
}

/** A number on `threshold` or, more often, beside it. */
export function drawNear(threshold: number, { range, step = 1 }: Field, random: Random): number {
  const unit = range && range[1] - range[0] > 10 ? Math.max(1, step) : step;
  const far = unit * random.int(1, range ? Math.max(2, Math.floor((range[1] - range[0]) / unit / 25)) : 2);
  return snap(threshold + random.pick([0, 0, 0, step, step, unit, far, far]) * random.pick([-1, 1]), step);
}

/** About how many values a field can take. */
export function countValues({ values, range, step = 1, pattern, column }: Field): number {
  if (values) return new Set(values).size;
  if (range) return (range[1] - range[0]) / step + 1;
  if (pattern) return [...pattern].reduce((count, mark) => count * (ALPHABETS[mark]?.length ?? 1), 1);
  return column ? 1 : 1000;
}
