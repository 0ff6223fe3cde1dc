import { BUILT_IN } from '../catalog/built-in-rules.js';
import type { Action } from '../catalog/catalog.js';
import type { Data } from '../catalog/schema/values.js';
import { recordOf, type State } from '../world/state.js';
import type { RecordView } from './record-kind.js';

const BUILT_IN_MEANINGS: Record<string, string> = {
  [BUILT_IN.tenant.id]: "The record belongs to another tenant than the user's.",
  [BUILT_IN.confidential.id]: 'The field that is asked for is confidential.',
  [BUILT_IN.permission.id]: "The user's role may not do this.",
  [BUILT_IN.absent.id]: 'No record has the id or the name that the user gave.',
  [BUILT_IN.ambiguous.id]: 'Several records have the name that the user gave.',
  [BUILT_IN.missing.id]: 'The user has not said all that the call needs.',
  [BUILT_IN.question.id]: 'A question about an open field is answered from the record.',
  [BUILT_IN.schema.id]: "A value does not fit the tool's schema.",
  [BUILT_IN.scope.id]: 'No action covers the request.',
};

/** A rule in words: what it says, when it holds, and what must not hold for it to be reached. */
export function describeRule(id: string, action: Action | undefined): string {
  const place = action?.rules.findIndex((rule) => rule.id === id) ?? -1;
  const rule =
    action?.rules[place] ?? action?.records.flatMap(({ entity }) => entity.guards).find((guard) => guard.id === id);
  const earlier =
    action?.rules.slice(0, Math.max(0, place)).flatMap(({ when }) => (when ? `\n  • ${when.source}` : [])) ?? [];
  return [
    `${id}: ${rule?.reason ?? BUILT_IN_MEANINGS[id] ?? 'its catalog was not found.'}`,
    rule?.when && `It holds if ${rule.when.source}`,
    earlier.length > 0 && `None of these may hold:${earlier.join('')}`,
    action?.tool && action.roles.length > 0 && `Roles that may ask: ${action.roles.join(', ')}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** The records that a request is about, as they were at the start. */
export function recordsInQuestion(
  action: Action | undefined,
  state: State,
  args: Data,
): NonNullable<RecordView['tables']> {
  return (action?.records ?? []).flatMap(({ entity, argument }) => {
    const record = recordOf(state, entity, args[argument]);
    return record ? { name: entity.name, rows: [record], meant: [0] } : [];
  });
}

export const doubtsAbout = (problems: readonly string[]): RecordView['facts'] =>
  problems.length > 0 ? [{ term: 'The catalog disagrees', detail: problems.join('\n'), warns: true }] : [];
