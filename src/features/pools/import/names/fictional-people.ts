import { personId } from '../../../../domain/pools/personas.js';
import type { Persona } from '../../../../domain/pools/schemas.js';
import { Counter } from '../../../../lib/counter.js';
import { stableUuid } from '../../../../lib/hash.js';
import { Random } from '../../../../lib/random.js';
import { type FictionalName, inventName } from './invent-name.js';
import { type Mention, NameFinder } from './name-finder.js';

/** An address spells its owner's name in too many ways, and a masked one still holds a hash of it. */
const EMAIL = /(?<![\w.%+-])[\w.%+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}/g;
const NOBODYS_EMAIL = 'someone@example.com';
const NOBODYS_ID = '00000';
const SHORTEST_ID = 5;
/** After this many draws the names are running out, and two people may share one. */
const TRIES_FOR_A_NEW_NAME = 20;

export interface NamedPerson {
  persona: Persona;
  /** What the row calls the person. Empty in a table with no names. */
  names: readonly string[];
}

/** The persona with each mention in its fields replaced by `nameFor`. */
function rewritten(
  persona: Persona,
  person: number,
  finder: NameFinder,
  nameFor: (mention: Mention) => string,
): Persona {
  const { role, industry, expertise, experience_level, communication_style, work_context, kinds_of_work } = persona;
  // An id such as 7 is also a count.
  const withoutId = (text: string): string =>
    persona.id.length < SHORTEST_ID ? text : text.replaceAll(persona.id, NOBODYS_ID);
  const rewrite = (original: string, isProse = false): string =>
    withoutId(original)
      .split(EMAIL)
      .map((text) => {
        let [result, copied] = ['', 0];
        for (const mention of finder.find(text, { person, role, isProse })) {
          result += text.slice(copied, mention.start) + nameFor(mention);
          copied = mention.end;
        }
        return result + text.slice(copied);
      })
      .join(NOBODYS_EMAIL);
  return {
    ...persona,
    role: rewrite(role),
    industry: rewrite(industry),
    expertise: expertise.map((item) => rewrite(item)),
    experience_level: rewrite(experience_level),
    communication_style: rewrite(communication_style),
    work_context: rewrite(work_context, true),
    ...(kinds_of_work && { kinds_of_work: kinds_of_work.map((kind) => rewrite(kind).toLowerCase()) }),
  };
}

/**
 * Each of `people` under a fictional name, which also stands wherever one of them mentions the real one. The id and the
 * name come from the rest of the row alone: they are the same at the next import, and a guess at the real name cannot
 * be checked against them. Empty for a table with no names. The names of `others`, who have no persona, are replaced too.
 */
export function withFictionalNames(own: readonly NamedPerson[], others: readonly string[][]): Persona[] {
  if (own.every(({ names }) => names.length === 0)) return [];
  const people = [...own, ...others.map((names) => ({ persona: { ...own[0]!.persona, name: names[0] ?? '' }, names }))];
  const finder = new NameFinder(people.map(({ names }) => names.map((name) => name.replace(/<[^>]*>|\S*@\S*/g, ''))));
  const [alike, taken] = [new Counter(), new Set<string>()];
  const drawn = people.map(({ persona }, person) => {
    let mentions = 0;
    const blanked = rewritten(persona, person, finder, () => `<${++mentions}>`);
    const rest = personId({ ...blanked, name: '' });
    // People who differ only in their names are told apart by counting them.
    alike.add(rest);
    const id = stableUuid(`${rest} ${alike.get(rest)}`);
    const random = new Random('fictional name', id);
    let name: FictionalName;
    let tries = 0;
    do name = inventName(random, /\p{sc=Han}/u.test(persona.name));
    while (
      (taken.has(name.full) || Object.values(name).some((part) => finder.knows(part))) &&
      ++tries < TRIES_FOR_A_NEW_NAME
    );
    taken.add(name.full);
    return { id, name, plain: mentions === 0 ? blanked : undefined };
  });
  return drawn.slice(0, own.length).map(({ id, name, plain }, place) => ({
    ...(plain ?? rewritten(people[place]!.persona, place, finder, ({ person, part }) => drawn[person]!.name[part])),
    id,
    name: name.full,
  }));
}
