import { isMap } from '../../lib/input/validate.js';
import type { Scenario } from '../records/schemas.js';
import { describeRule, doubtsAbout, recordsInQuestion } from './goal-view.js';
import type { Origins, RecordView } from './record-kind.js';

const isRecordList = (value: unknown): value is Record<string, unknown>[] =>
  Array.isArray(value) && value.length > 0 && value.every(isMap);

const fields = (values: object): string =>
  Object.entries(values)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(', ') || 'none';

export function scenarioView(record: Scenario, { policyOf }: Origins): RecordView {
  const { expected_action: call, tool_result: result, metadata } = record;
  const policy = policyOf(record);
  const { language } = metadata.generation;
  const problems = policy?.recheck(record).problems ?? [];
  const action = policy?.episodeWords(language).requests.get(record.task);
  const context = Object.entries(record.context);
  const isMeant = (row: Record<string, unknown>): boolean =>
    `${row.id}` === metadata.entity || (Boolean(metadata.named) && Object.values(row).includes(metadata.named));
  const listed = context.flatMap(([name, rows]) =>
    isRecordList(rows) ? { name, rows, meant: rows.flatMap((row, index) => (isMeant(row) ? index : [])) } : [],
  );
  // With related tables, the context has lookups in place of records.
  const request = 'looked_up' in record.context && problems.length === 0 ? policy?.requestOf(record) : undefined;
  return {
    about: [record.task, metadata.failure_type === 'none' ? '' : metadata.failure_type, metadata.difficulty],
    facts: [
      ...doubtsAbout(problems),
      {
        term: 'Context',
        detail: fields(Object.fromEntries(context.filter(([, value]) => !isRecordList(value)))),
        decides: true,
      },
      { term: 'Requested', detail: fields(record.requested_arguments) },
      { term: 'Deciding rule', detail: describeRule(record.policy.rule, action), decides: true },
      { term: 'Call', detail: call ? `${call.tool}(${fields(call.arguments)})` : 'none' },
      ...(result ? [{ term: 'Tool result', detail: fields(result) }] : []),
      { term: 'Response', detail: record.expected_response, decides: true },
    ],
    tables: [...(request ? recordsInQuestion(request.action, request.state, request.args) : []), ...listed],
    policy: policy?.policyText(language || 'en'),
  };
}
