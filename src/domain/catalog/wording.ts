import { InputError, type InputProblem } from '../../lib/errors.js';
import { suggest } from '../../lib/input/nearest.js';
import type { Random } from '../../lib/random.js';

/** The words for a place, or undefined if its value is withheld. */
export type Lookup = (name: string) => string | undefined;

/** Text with `{{places}}` and `[this|that]` choices. */
export interface Wording {
  /** The places that are filled whatever is chosen. */
  always: ReadonlySet<string>;
  names: ReadonlySet<string>;
  /** The places that it reads well without. */
  optional: ReadonlySet<string>;
  render(lookup: Lookup, random: Random): string;
}

/** Even parts are literal text and odd parts are names. */
type Option = string[];

const namesIn = (option: Option): string[] => option.filter((_, index) => index % 2 === 1);

function fill(option: Option, lookup: Lookup): string {
  let text = option[0]!;
  for (let index = 1; index < option.length; index += 2) text += (lookup(option[index]!) ?? '') + option[index + 1]!;
  return text;
}

/**
 * Compiles a wording. Of a choice, an option with a place is taken if that place has a value. Otherwise one without
 * is, or nothing. `optional` places may have no value, so they must stand in a choice, and alone. Those of
 * `mayBeOptional` count as optional if that is how they stand.
 */
export function compileWording(
  text: string,
  known: readonly string[],
  optional: readonly string[],
  blame: (message: string) => InputProblem,
  mayBeOptional: readonly string[] = [],
): Wording {
  const fail = (message: string): never => {
    throw new InputError(blame(message));
  };
  const always = new Set<string>();
  const names = new Set<string>();
  const parts = text.split(/\[([^[\]]*)\]/).map((piece, index) => {
    const isChoice = index % 2 === 1;
    const options = (isChoice ? piece.split('|') : [piece]).map((option) => option.split(/\{\{ *([\w.]+) *\}\}/));
    return { isChoice, options, used: [...new Set(options.flatMap(namesIn))] };
  });
  const standsAlone = (name: string): boolean =>
    parts.every(({ isChoice, used }) => !used.includes(name) || (isChoice && used.length === 1));
  const absent = new Set([...optional, ...mayBeOptional.filter(standsAlone)]);
  const pieces = parts.map(({ isChoice, options, used }) => {
    if (options.flat().some((part) => /[[\]]|\{\{|\}\}/.test(part)))
      fail('has a bracket or brace without its partner. Choices cannot be nested.');
    for (const name of used) {
      if (!known.includes(name)) fail(`{{${name}}} cannot be used here. ${suggest(name, known)}`);
      if (optional.includes(name) && (!isChoice || used.length > 1)) {
        fail(
          `{{${name}}} is sometimes left out. Put it in square brackets of its own, with the words that go with it: [ for {{${name}}}].`,
        );
      }
      names.add(name);
      if (options.every((option) => namesIn(option).includes(name))) always.add(name);
    }
    const guard = used.find((name) => absent.has(name));
    const stated = guard ? options.filter((option) => option.length > 1) : options;
    return { guard, stated, withheld: options.filter((option) => option.length === 1), isChoice };
  });
  return {
    always,
    names,
    optional: absent,
    render(lookup, random) {
      let result = '';
      for (const { guard, stated, withheld, isChoice } of pieces) {
        // One number for each choice, whatever is withheld, so that a contrast pair is worded alike.
        const place = isChoice ? random.next() : 0;
        const options = guard && lookup(guard) === undefined ? withheld : stated;
        if (options.length > 0) result += fill(options[Math.floor(place * options.length)]!, lookup);
      }
      return result;
    },
  };
}
