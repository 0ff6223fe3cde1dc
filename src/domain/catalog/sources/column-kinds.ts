import { englishShare } from '../../../lib/text/english-words.js';
import type { Field } from '../catalog.js';
import type { Expression } from '../cel/expression.js';

const MOST_CATEGORIES = 50;
const PEOPLE =
  'first|last|full|given|family|middle|sur|nick|customer|client|buyer|guest|patient|member|user|owner|holder|author|' +
  'agent|rep|manager|employee|staff|assignee|handler|reviewer|approver|requester|sender|recipient|contact|person|' +
  'clerk|driver|doctor|spouse|by|to|kunde|vor|nach';
const PERSON_HEADER = new RegExp(`(?:^name|(?:^| )(?:${PEOPLE})(?: ?name)?|姓名|名字|客户|经理|[人员者])$`);
const CATEGORIES =
  'status|state|stage|type|kind|category|class|group|segment|tier|level|priority|severity|plan|channel|method|queue|' +
  'department|branch|region|country|language|currency|unit|size|colou?r';
const CATEGORY_HEADER = new RegExp(`(?:(?:^| )(?:${CATEGORIES})|状态|类型|类别|等级|渠道|方式|部门|地区|国家|币种)$`);
const BIRTH_HEADER = /birth|\bborn\b|\bd\.?o\.?b\b|bday|\bgeb|naissance|nacim|nasc|生日|出生|生年/;
/** Dates that span more years than this may be those of births, whatever their header. */
const MOST_YEARS = 12;
/** A whole number this large is more often a phone, card or id number than an amount. */
const LEAST_ID_NUMBER = 1e6;
const TWO_CAPITALISED = /\p{Lu}\p{Ll}+,? \p{Lu}\p{Ll}/u;

/** As a program writes a state, and as nobody writes a name. */
const KEYWORD = /^[a-z][a-z_]{0,23}$/;
const FEW_WORDS = /^(?=.{1,32}$)\S+(?: \S+){0,2}$/;
/** A currency, a country or a size. */
const ABBREVIATION = /^[A-Z]{1,3}$/;

export const isDate = (value: string): boolean =>
  /^(?:\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-]\d{4})(?:[T ][\d:.+Z-]+)?$/.test(value);

/** An id or the like, such as ORD-1042 or KXQZPB. */
export const isCode = (value: string): boolean =>
  /^(?:(?=.*\d)[!-~]{1,64}(?: [!-~]{1,16})?|[A-Z_-]{1,12})$/.test(value);

const headerHas = (pattern: RegExp, { name, column }: Field): boolean =>
  [name, column!].some((header) =>
    pattern.test(
      header
        .replace(/(?<=[a-z])(?=[A-Z])|[_\s-]+/g, ' ')
        .trim()
        .toLowerCase(),
    ),
  );

export const namesPeople = (field: Field): boolean => headerHas(PERSON_HEADER, field);

export interface TextColumn {
  field: Field;
  /** The cells that are not empty. */
  cells: readonly string[];
  /** The catalog's expressions that read it. */
  readers: readonly Expression[];
}

/** A state, a currency or the like: a few short values, of which the rules or the header tell as much. */
function isCategory({ field, cells, readers }: TextColumn): boolean {
  const values = [...new Set(cells)];
  const areAll = (shape: RegExp): boolean => values.every((value) => shape.test(value));
  const hasHeader = headerHas(CATEGORY_HEADER, field);
  if (namesPeople(field) || (!hasHeader && readers.length === 0)) return false;
  if (areAll(ABBREVIATION)) return true;
  if (values.length > MOST_CATEGORIES || !areAll(FEW_WORDS)) return false;
  const constants = readers.flatMap((reader) => reader.constants);
  const mayBeName = (value: string): boolean =>
    !constants.includes(value) && TWO_CAPITALISED.test(value) && englishShare(value) < 1;
  if (values.some(mayBeName)) return false;
  return hasHeader || constants.some((constant) => values.includes(constant)) || areAll(KEYWORD);
}

function mayBeBirthdays({ field, cells }: TextColumn): boolean {
  const years = [...new Set(cells.filter(isDate).map((date) => Number(/\d{4}/.exec(date))))];
  return headerHas(BIRTH_HEADER, field) || Math.max(...years) - Math.min(...years) > MOST_YEARS;
}

/** Tells which cells of an undeclared column are plainly no free text, and may stay. In doubt, a cell may not. */
export function plainCells(column: TextColumn): (value: string) => boolean {
  if (isCategory(column)) return () => true;
  const keepsDates = !mayBeBirthdays(column);
  return (value) => (isDate(value) ? keepsDates : column.readers.length > 0 && isCode(value));
}

/** Whether an undeclared column of numbers may identify people: they are mostly long and whole, and no rule reads them. */
export function mayIdentify(numbers: readonly number[], readers: readonly Expression[]): boolean {
  const long = numbers.filter((number) => Number.isInteger(number) && number >= LEAST_ID_NUMBER);
  return readers.length === 0 && 2 * long.length > numbers.length;
}
