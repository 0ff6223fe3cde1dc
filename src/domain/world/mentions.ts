const WORD_PART = /[a-z\d]/;

const joins = (inner = '', outer = ''): boolean => WORD_PART.test(inner) && WORD_PART.test(outer);

/** Text as it is compared: case, width, spacing and the kind of apostrophe or minus sign make no difference. */
export function fold(text: string): string {
  if (!/[^ -~]| {2}/.test(text)) return text.toLowerCase();
  const plain = text.normalize('NFKC').replace(/[‘’]/g, "'").replaceAll('−', '-');
  return plain.toLowerCase().replace(/\s{2,}|[\n\t]/g, ' ');
}

/** Whether `text` holds `phrase`, and not merely as a part of a longer word or number. Both must be folded. */
export function mentions(text: string, phrase: string): boolean {
  for (let at = phrase ? text.indexOf(phrase) : -1; at >= 0; at = text.indexOf(phrase, at + 1)) {
    if (!joins(phrase[0], text[at - 1]) && !joins(phrase.at(-1), text[at + phrase.length])) return true;
  }
  return false;
}
/** A shorter value, such as "low" or 12, turns up in a sentence by chance. */
export const isDistinctive = (value: string): boolean => value.length >= (/\d|[^ -~]/.test(value) ? 3 : 6);
