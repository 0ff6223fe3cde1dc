import { valueAt } from '../../../lib/leaves.js';
import type { Random } from '../../../lib/random.js';
import { capitalised } from '../../../lib/text/format.js';
import type { Bind, Entity } from '../../catalog/catalog.js';
import type { Data } from '../../catalog/schema/values.js';
import type { Lookup, Wording } from '../../catalog/wording.js';
import { defuseTags } from '../../prompts/reply-tags.js';
import { bindScope, type Case, nameOfPick } from '../cases/case.js';
import type { Line } from '../wording/episode-phrasebook.js';
import { type EpisodeWords, listed, sayValue } from '../wording/episode-words.js';
import type { Said } from './transcript.js';

/** A plain word that begins a sentence. An id or an address is none. */
const FIRST_WORD = /(^|[^.]\w[.!?] )([a-z']+)(?=[ ,:]|\.(?!\w))/g;
const inSentenceCase = (text: string): string =>
  /^[a-z]|[.!?] [a-z]/.test(text) ? text.replace(FIRST_WORD, (_, before, word) => before + capitalised(word)) : text;

/** One side's words. It notes each value that it says, until `finish` makes a turn of them. */
export class Speech {
  readonly words: EpisodeWords;
  readonly random: Random;
  #keep: string[] = [];

  constructor(words: EpisodeWords, random: Random) {
    this.words = words;
    this.random = random;
  }

  /** Empty if there is no wording. */
  render(wordings: readonly Wording[], lookup: Lookup = () => undefined): string {
    return this.random.pick(wordings)?.render(lookup, this.random) ?? '';
  }

  line(line: Line, places: Record<string, string> = {}): string {
    return this.render(this.words.talk.lines[line], (place) => places[place]);
  }

  /** Only in those words of the line, if it has any, that name the `field`. */
  lineWithField(line: Line, places: Record<string, string>): string {
    const wordings = this.words.talk.lines[line];
    const naming = wordings.filter(({ always }) => always.has('field'));
    return this.render(naming.length > 0 ? naming : wordings, (place) => places[place]);
  }

  value(name: string, value: unknown): string {
    return sayValue(this.words, name, value, this.#keep);
  }

  /** Words that must stay as they are. */
  kept(text: string): string {
    this.#keep.push(text);
    return text;
  }

  id({ key }: Entity, record: Data): string {
    return this.kept(String(record[key]));
  }

  byId(entity: Entity, record: Data): string {
    const [noun, id] = [this.words.catalog.label(entity.name), this.id(entity, record)];
    return this.render(this.words.phrasebook.mentions.id, (place) => (place === 'id' ? id : noun));
  }

  byName(entity: Entity, name: string): string {
    const [noun, said] = [this.words.catalog.label(entity.name), this.value(entity.knownBy ?? '', name)];
    return this.render(entity.knownAs ?? this.words.phrasebook.mentions.name, (place) =>
      place === 'name' ? said : noun,
    );
  }

  /** What the user means by a bind that is no record. */
  meant(bind: Bind, one: Case, value = one.values[bind.name]): string {
    const { name, knownAs, each } = bind;
    const scope = bindScope(one, one.view);
    const sayOne = (it: unknown, index = 0): string => {
      const said = (): string => this.value(name, nameOfPick(bind, it, scope));
      if (!knownAs) return said();
      return this.render(knownAs, (place) => {
        if (place === 'name') return said();
        const path = place.split('.').slice(1);
        if (place !== 'for') return this.value(path.at(-1)!, valueAt(it, path));
        const other = one.action.binds.find((earlier) => earlier.name === each)!;
        return this.meant(other, one, [(one.values[each!] as unknown[])[index]]);
      });
    };
    return bind.some || each || bind.field?.list ? listed(this.words, (value as unknown[]).map(sayOne)) : sayOne(value);
  }

  /** Joins sentences into a turn. An id keeps its case. */
  finish(...sentences: (string | false | undefined)[]): Said {
    const whole = sentences.filter((one): one is string => Boolean(one)).map((one) => inSentenceCase(one.trim()));
    const text = defuseTags(whole.join(this.words.phrasebook.space));
    // A choice may have left a value out.
    const keep = [...new Set(this.#keep)].filter((value) => text.includes(value) || text.includes(capitalised(value)));
    this.#keep = [];
    return { text, keep };
  }
}
