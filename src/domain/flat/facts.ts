import type { FlatAction, Rule } from '../catalog/catalog.js';
import type { Fields } from '../catalog/schema/values.js';
import { decide, type Situation } from './decide.js';

/** How a request is put, and what stands around its record. */
export interface Form {
  refersBy: 'id' | 'name' | 'nothing';
  /** The record is another tenant's. */
  foreign: boolean;
  /** No record has the id or name that the message gives. */
  absent: boolean;
  /** Another of the tenant's records has the same name. */
  namesake: boolean;
  /** The field that is asked for in place of the action, or empty. */
  asks: string;
}

/** What a sample is made from. Never changed, so that two can share their parts. */
export interface Facts {
  context: Fields;
  record: Fields;
  /** What the user would state if they asked for the action, apart from the id. */
  args: Fields;
  form: Form;
}

export type Part = 'context' | 'record' | 'args';

export function withPart(facts: Facts, part: keyof Facts, value: object): Facts {
  return {
    context: part === 'context' ? (value as Fields) : facts.context,
    record: part === 'record' ? (value as Fields) : facts.record,
    args: part === 'args' ? (value as Fields) : facts.args,
    form: part === 'form' ? (value as Form) : facts.form,
  };
}

export function withValue(facts: Facts, part: keyof Facts, name: string, value: unknown): Facts {
  if ((facts[part] as Fields)[name] === value) return facts;
  // Not a spread: over objects of many shapes that is several times slower, and so is all that reads its result.
  const changed: Record<string, unknown> = Object.assign({}, facts[part] as Fields);
  changed[name] = value;
  return withPart(facts, part, changed);
}

/** The situation of these facts, among these records. */
export function situationOf(action: FlatAction, { context, record, args, form }: Facts, records: Fields[]): Situation {
  const stated: Fields = {};
  if (form.refersBy === 'id') stated[action.idArgument] = record.id;
  if (!form.asks) for (const name in args) if (args[name] !== undefined) stated[name] = args[name];
  const name = form.refersBy === 'name' ? (record[action.entity.knownBy!] as string) : '';
  return { context, records, stated, name, field: form.asks };
}

/** The situation with only the records that bear on the label, for searching. */
export function bareSituation(action: FlatAction, facts: Facts): Situation {
  const { context, record, form } = facts;
  if (form.absent) return situationOf(action, facts, []);
  const target = Object.assign({}, record);
  target.tenant = form.foreign ? '' : context.tenant;
  return situationOf(action, facts, form.namesake && !form.foreign ? [target, { ...target, id: '' }] : [target]);
}

/** With a namesake at home, a name would mean that record and not the foreign one. An absent record has no other trait. */
export function isCoherent({ form }: Facts): boolean {
  if (form.absent) return !form.foreign && !form.namesake && form.refersBy !== 'nothing';
  return !(form.foreign && form.namesake && form.refersBy === 'name');
}

export function ruleOf(action: FlatAction, facts: Facts): Rule | undefined {
  return isCoherent(facts) ? decide(action, bareSituation(action, facts)).rule : undefined;
}

/** False where only a name is dropped from the message, which changes no value of the sample. */
export function showsAsOneChange({ form: before }: Facts, { form: after }: Facts): boolean {
  return before.refersBy === after.refersBy || before.refersBy === 'id';
}
