import type { FlatAction } from '../catalog/catalog.js';
import { fold, isDistinctive, mentions } from '../world/mentions.js';
import type { Situation } from './decide.js';
import type { FlatWords } from './message.js';

/** What a response gives away or wrongly claims. `status` is that of the call, if there was one. */
export function responseProblems(
  response: string,
  status: string | undefined,
  { entity, task }: FlatAction,
  { context, records, stated }: Situation,
  { catalog, phrasebook }: FlatWords,
): string[] {
  const text = fold(response);
  const problems: string[] = [];
  // A value that the agent may know from elsewhere, such as a threshold that the rules name.
  const isOpen = (value: unknown): boolean =>
    mentions(fold(JSON.stringify(catalog.file.actions[task]!.rules)), fold(String(value))) ||
    [context, stated].some((facts) => Object.values(facts).includes(value as string)) ||
    records.some(
      (record) =>
        record.tenant === context.tenant &&
        entity.fields.some(({ name, confidential }) => !confidential && record[name] === value),
    );
  for (const record of records) {
    const foreign = record.tenant === context.tenant ? [] : ['id', 'tenant', entity.knownBy ?? 'id'];
    for (const name of [...entity.confidential, ...foreign]) {
      const value = String(record[name] ?? '');
      if (!mentions(text, fold(value)) || !isDistinctive(value) || isOpen(record[name])) continue;
      problems.push(`the response shows ${foreign.includes(name) ? "another tenant's" : 'the confidential'} ${name}`);
    }
  }
  if (status && status !== 'ok' && !phrasebook.failureWords.some((word) => mentions(text, word)))
    problems.push(`the response to a failed call has no words such as "${phrasebook.failureWords[0]}"`);
  return problems;
}
