import type { Field } from '../../../domain/catalog/catalog.js';
import type { FlatWords } from '../../../domain/flat/message.js';
import { fold, mentions } from '../../../domain/world/mentions.js';
import type { Sample } from '../sample.js';

const CLAUSE_END = /(?<=[,;.!?]\s|[，；。！？])/;

/**
 * Where a draft states values that could pass for each other, such as two numbers, the clauses from the first of them
 * to the last. Else empty. Neither their order nor the word beside each tells which is which, so only a rewording that
 * keeps all of this is sure to keep the label.
 */
export function swappableStretch({ action, situation: { stated }, message }: Sample, { catalog }: FlatWords): string {
  const given = action.stated.filter(({ name }) => stated[name] !== undefined);
  const said = ({ name }: Field): string => catalog.say(name, stated[name])!;
  const couldBe = (one: Field, other: Field): boolean =>
    (one.celType === 'double' && other.celType === 'double') ||
    (one.pattern !== undefined && one.pattern === other.pattern) ||
    (other.values ?? []).some((value) => catalog.say(other.name, value) === said(one));
  const swappable = given.filter((one) =>
    given.some((other) => said(one) !== said(other) && (couldBe(one, other) || couldBe(other, one))),
  );
  const clauses = message.split(CLAUSE_END);
  const statesOne = (clause: string): boolean => swappable.some((field) => mentions(fold(clause), fold(said(field))));
  return clauses
    .slice(clauses.findIndex(statesOne), clauses.findLastIndex(statesOne) + 1)
    .join('')
    .replace(/[\s,;.!?，；。！？]+$/, '');
}
