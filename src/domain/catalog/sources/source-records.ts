import { InputError, type InputProblem } from '../../../lib/errors.js';
import { readTable, type TableRow } from '../../../lib/input/table-file.js';
import { defuseTags } from '../../prompts/reply-tags.js';
import type { Catalog, Entity, Field } from '../catalog.js';
import type { Fields, Value } from '../schema/values.js';
import { numberReader } from './column-numbers.js';
import { readersOf } from './column-use.js';
import type { DrawName } from './fictional-values.js';
import { replacePersonalData } from './replace-personal-data.js';
import { swayedRules } from './swayed-rules.js';

const MOST_RECORDS = 1_000_000;
const LONGEST_VALUE = 2000;

export interface SourceRecords {
  records: Fields[];
  /** The fields whose values are not all the file's own. */
  replaced: Field[];
  /** The rules that would decide rows otherwise on the file's own values. */
  warnings: InputProblem[];
}

/** Spells a field's values as the rules, and the facts that they compare it with, do. Otherwise a rule about 'refunded' would let "Refunded" through. */
function respeller(catalog: Catalog, entity: Entity, field: Field): (text: string) => string {
  const plain = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\.$/, '').replace(/[ _-]/g, '');
  const readers = readersOf(catalog, entity, field);
  const partners = readers
    .flatMap(({ equalities }) => equalities.filter((pair) => pair.includes(`${entity.name}.${field.name}`)))
    .flat();
  const facts = catalog.context.filter(({ name }) => partners.includes(`context.${name}`));
  const constants = [
    ...facts.flatMap(({ values = [] }) => values.map(String)),
    ...readers.flatMap((one) => one.constants),
  ];
  const spellings = new Map(constants.map((constant) => [plain(constant), constant]));
  return (text) => (spellings.size === 0 || constants.includes(text) ? text : (spellings.get(plain(text)) ?? text));
}

/** Makes a reader for the cells of a column of text, or of true and false. */
function textReader(
  catalog: Catalog,
  entity: Entity,
  field: Field,
  problems: InputProblem[],
): (row: TableRow) => Value | undefined {
  const respell = respeller(catalog, entity, field);
  const isKey = field.name === 'id' || field.name === entity.knownBy;
  return ({ values, at }) => {
    const fail = (message: string): undefined => void problems.push(at([field.column!], message));
    const cell = values[field.column!] ?? '';
    const text = String(cell).replace(/\s+/g, ' ');
    if (field.celType === 'bool')
      return /^(?:true|false|yes|no|1|0)$/i.test(text) ? /^[ty1]/i.test(text) : fail('must be true or false.');
    if (typeof cell === 'object') return fail('must be text.');
    if (text === '' && isKey) return fail('is empty. Fill it in, or remove the row.');
    if (text.length > LONGEST_VALUE) return fail(`is longer than the limit of ${LONGEST_VALUE} characters.`);
    return defuseTags(respell(text));
  };
}

function readRows(file: string, columns: readonly string[], problems: InputProblem[]): TableRow[] {
  const rows: TableRow[] = [];
  for (const row of readTable(file, columns, problems)) {
    if (rows.push(row) > MOST_RECORDS)
      throw new InputError({ file, message: 'has more than the limit of 1,000,000 rows. Give a sample of it.' });
  }
  const absent = columns.filter((column) => rows.every(({ values }) => values[column] === undefined));
  if (absent.length === 0 || (rows.length === 0 && problems.length > 0)) return rows;
  const names = absent.map((column) => `"${column}"`).join(' or ');
  throw new InputError({ file, message: `has no values in a column named ${names}. Check the header.` });
}

/** The records of an entity's source file: only the columns that the catalog names, with personal data replaced. */
export function readSourceRecords(file: string, catalog: Catalog, entity: Entity, drawName: DrawName): SourceRecords {
  const fields = entity.fields.filter(({ column }) => column);
  const problems: InputProblem[] = [];
  const rows = readRows(file, [...new Set(fields.map(({ column }) => column!))], problems);
  const readers = fields.map((field) =>
    field.celType === 'double' ? numberReader(field, rows, problems) : textReader(catalog, entity, field, problems),
  );
  const ids = new Set<Value>();
  const records = rows.map((row) => {
    const record: Fields = {};
    for (const [index, { name }] of fields.entries()) record[name] = readers[index]!(row);
    if (record.id !== undefined && ids.size === ids.add(record.id).size)
      problems.push(row.at([fields[0]!.column!], 'repeats the id of an earlier row. Keep one row for each record.'));
    return record;
  });
  if (problems.length > 0) throw new InputError(problems);
  if (entity.fictional) return { records, replaced: [], warnings: [] };
  const compare = swayedRules(records, catalog, entity);
  const replaced = replacePersonalData(records, catalog, entity, drawName);
  return { records, replaced, warnings: compare(replaced) };
}
