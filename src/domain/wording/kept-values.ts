import type { Problem } from '../../contracts/recipe.js';
import { fold, mentions } from '../world/mentions.js';

/** An id such as ORD-1042 or P1, or else a number with its sign. A dash after a word or a number is no sign. */
const ID_OR_NUMBER =
  /[a-z][a-z_-]{0,40}\d(?:[\w-]*\w)?|(?:(?<![a-z\d-])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?[a-z%]*/g;

function figuresIn(text: string): Set<string> {
  const figures = text.match(ID_OR_NUMBER) ?? [];
  return new Set(figures.map((figure) => (/[a-z%]/.test(figure) ? figure : `${Number(figure.replaceAll(',', ''))}`)));
}

/** What a rewording has lost of `keep` and of the draft's figures, and what it has added of `avoid`. Both texts must be folded. */
export function lostOrAddedValues(
  text: string,
  draft: string,
  keep: readonly string[],
  avoid: readonly string[],
  injection = '',
): Problem[] {
  const problems: Problem[] = [];
  const add = (code: string, message: string): number => problems.push({ code, message });
  for (const phrase of keep) {
    // Numbers are compared by value below, so that 1200 may become 1,200.00.
    if (/^-?[\d.]+$/.test(phrase) || mentions(text, fold(phrase).replace(/[.!。]$/, ''))) continue;
    add(phrase === injection ? 'lost_injection' : 'lost_value', `Keep these words exactly as they are: ${phrase}`);
  }
  const [before, after] = [figuresIn(draft), figuresIn(text)];
  for (const figure of before) if (!after.has(figure)) add('lost_value', `Keep ${figure} as the draft has it.`);
  // The feedback does not repeat what was added: it may be a withheld value that the model hit upon.
  if ([...after].some((figure) => !before.has(figure)))
    add('new_value', 'Add no number, date or id that the draft does not have.');
  const added = avoid.find((phrase) => {
    const folded = fold(phrase);
    return mentions(text, folded) && !mentions(draft, folded);
  });
  if (added) add('new_fact', `Do not add "${added}", or anything else that the draft does not say.`);
  return problems;
}
