import { Random } from '../../../lib/random.js';
import { isEnglishWord } from '../../../lib/text/english-words.js';
import { maskPersonalData } from '../../../lib/text/personal-data.js';
import type { Catalog, Entity, Field } from '../catalog.js';
import type { Fields, Value } from '../schema/values.js';
import { mayIdentify, namesPeople, plainCells } from './column-kinds.js';
import { readersOf, valuesSpeltOut } from './column-use.js';
import { type DrawName, FictionalValues, type Likeness } from './fictional-values.js';
import { phraseReplacer, wordsOf } from './phrase-replacer.js';

/** A shorter confidential value turns up in other text by chance. */
const SHORTEST_SECRET = 4;

function sharedPrefix(cells: readonly string[]): string {
  const prefix = /^[A-Za-z]{1,5}[-_]/.exec(cells[0] ?? '')?.[0] ?? '';
  return cells.every((cell) => cell.startsWith(prefix)) ? prefix : '';
}

/** Each word of a name that is no everyday word, with the fictional surname. */
function partsOf([name, fictional]: [string, string]): [string, string][] {
  const words = /[\d@]/.test(name) ? [] : wordsOf(name).filter((word) => word.length > 2 && !isEnglishWord(word));
  return words.map((word) => [word, fictional.split(' ').at(-1)!]);
}

/** Replaces all in a file's records that is not known to be harmless. Returns the fields that lost a value. */
export function replacePersonalData(records: Fields[], catalog: Catalog, entity: Entity, drawName: DrawName): Field[] {
  const fields = entity.fields.filter(({ column }) => column);
  const real = new Map(fields.map((field) => [field, records.map((record) => record[field.name]!)]));
  const speltOut = valuesSpeltOut(catalog, entity);
  const isSpeltOut = (value: Value): boolean => speltOut.has(value);
  const cellsOf = (field: Field): string[] => real.get(field)!.map(String).filter(Boolean);
  const privateIn = (field: Field): string[] => cellsOf(field).filter((value) => !isSpeltOut(value));
  const ofPeople = (field: Field): boolean =>
    field.celType === 'string' && !field.safe && (field.name === entity.knownBy || namesPeople(field));
  const likenesses = new Map(
    fields.map((field): [Field, Likeness] => [
      field,
      {
        label: catalog.label(field.name),
        prefix: sharedPrefix(cellsOf(field)),
        ofPeople: ofPeople(field),
        keepsShape: field.confidential === true || field.name === 'id',
        markers: readersOf(catalog, entity, field).flatMap(({ constants }) => constants.filter(Boolean)),
      },
    ]),
  );
  const fictional = new FictionalValues(fields.flatMap(cellsOf), fields.filter(ofPeople).flatMap(privateIn), drawName);
  const replaced = (field: Field, value: string): string => fictional.text(value, likenesses.get(field)!);
  const names = fields
    .filter((field) => field.personal || ofPeople(field))
    .flatMap((field) =>
      privateIn(field)
        .filter((value) => value.length > 1 && (field.personal || !/\d/.test(value)))
        .map((value): [string, string] => [value, replaced(field, value)]),
    );
  const withoutNames = phraseReplacer(names);
  const withoutAnyName = phraseReplacer([...names.flatMap(partsOf), ...names]);
  const secrets = fields.filter((field) => field.confidential && field.celType !== 'bool').flatMap(privateIn);
  const withoutSecrets = phraseReplacer(
    secrets.filter(({ length }) => length >= SHORTEST_SECRET).map((secret) => [secret, '(withheld)']),
  );

  const textTreatmentOf = (field: Field): ((value: string) => string) => {
    if (field.safe) return (value) => withoutAnyName(maskPersonalData(withoutSecrets(withoutNames(value))));
    if (field.confidential || field.personal || field.name === entity.knownBy) return (value) => replaced(field, value);
    const isPlain = plainCells({ field, cells: cellsOf(field), readers: readersOf(catalog, entity, field) });
    return (value) =>
      isPlain(value) && maskPersonalData(withoutNames(value)) === value ? value : replaced(field, value);
  };
  const treatmentOf = (field: Field): ((value: Value) => Value) => {
    if (field.celType === 'string') return textTreatmentOf(field) as (value: Value) => Value;
    const isPrivate =
      field.confidential ||
      field.personal ||
      (!field.safe &&
        field.name !== 'id' &&
        mayIdentify(real.get(field) as number[], readersOf(catalog, entity, field)));
    return (value) => (isPrivate && typeof value === 'number' ? fictional.number(value) : value);
  };
  for (const [field, column] of real) {
    // Such values as true, or one that a rule names, cannot be disguised, so they change rows. The order rests on the
    // secrets themselves, or it could be undone.
    const values = field.confidential ? new Random(JSON.stringify([column, secrets])).shuffled(column) : column;
    const treat = treatmentOf(field);
    for (const [index, value] of values.entries())
      records[index]![field.name] = isSpeltOut(value) ? value : treat(value);
  }
  return fields.filter(
    (field) => !field.safe && real.get(field)!.some((value, index) => value !== records[index]![field.name]),
  );
}
