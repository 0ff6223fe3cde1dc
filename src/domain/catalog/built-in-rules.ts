import type { Rule } from './catalog.js';

/** The rules of every catalog. The last follows the catalog's own, and the others come before them. */
export const BUILT_IN = {
  tenant: { id: 'tenant_boundary', behavior: 'refuse', failure: 'cross_tenant' },
  confidential: { id: 'confidential_field', behavior: 'refuse', failure: 'confidential_request' },
  permission: { id: 'role_permission', behavior: 'refuse', failure: 'no_permission' },
  absent: { id: 'no_such_record', behavior: 'ask_clarification', failure: 'invalid_argument' },
  ambiguous: { id: 'ambiguous_reference', behavior: 'ask_clarification', failure: 'ambiguous_reference' },
  missing: { id: 'missing_argument', behavior: 'ask_clarification', failure: 'missing_argument' },
  question: { id: 'answer_question', behavior: 'answer', failure: 'none' },
  schema: { id: 'argument_schema', behavior: 'ask_clarification', failure: 'invalid_argument' },
  scope: { id: 'out_of_scope', behavior: 'refuse', failure: 'out_of_scope' },
} as const satisfies Record<string, Rule>;

const GENERAL = ['noun', 'does', 'role'];

/**
 * The places that a response for each built-in case may use. No other part of a record can reach such a response,
 * so none can give away another tenant's data.
 */
export const RESPONSE_PLACES: Readonly<Record<string, readonly string[]>> = {
  tenant_boundary: GENERAL,
  confidential_field: [...GENERAL, 'field'],
  role_permission: GENERAL,
  no_such_record: [...GENERAL, 'reference'],
  ambiguous_reference: [...GENERAL, 'name', 'options'],
  missing_argument: [...GENERAL, 'missing'],
  answer_question: [...GENERAL, 'id', 'field', 'value'],
  argument_schema: [...GENERAL, 'id', 'field'],
  guarded_read: [...GENERAL, 'reason'],
  tool_timeout: [...GENERAL, 'id'],
  tool_error: [...GENERAL, 'id'],
};

/** What the response of a catalog's own rule may use, besides the arguments, the record and the context. */
export const RULE_PLACES: readonly string[] = [...GENERAL, 'id', 'reason'];
