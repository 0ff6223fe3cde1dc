import { beforeAll, describe, expect, it } from 'vitest';
import { FAILURE_TYPES, scenarioKey, scenarioSchema } from '../../../src/domain/records/schemas.js';
import { openPolicy } from '../../../src/runtime/catalogs.js';
import { ROOT } from '../../harness/cli.js';
import { countBy, generate, groupBy, SHIPPED, workspaceIn } from './catalogs.js';

const leaves = (value, path = '') =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, one]) => leaves(one, `${path}.${key}`))
    : [[path, value]];

function differingFacts(a, b) {
  const [left, right] = [a, b].map((one) => new Map(leaves([one.context, one.requested_arguments])));
  return [...new Set([...left.keys(), ...right.keys()])].filter((path) => left.get(path) !== right.get(path));
}

const linked = (records, key) =>
  Object.values(
    groupBy(
      records.filter(({ metadata }) => metadata[key]),
      ({ metadata }) => metadata[key],
    ),
  );

describe.each(
  SHIPPED.flatMap((name) => [
    [name, 'en'],
    [name, 'zh'],
  ]),
)('%s in %s', (catalog, language) => {
  const book = openPolicy(catalog, workspaceIn(ROOT));
  let records: Awaited<ReturnType<typeof generate>>;
  beforeAll(async () => {
    records = await generate({ catalog, language, count: 600 });
  });

  it('writes sound, different records, about half of which call the tool', () => {
    for (const record of records) {
      scenarioSchema.parse(record);
      expect(book.recheck(record).problems).toEqual([]);
      expect(record.user_message + record.expected_response).not.toMatch(/undefined|[{}[\]]| {2}/);
    }
    expect(new Set(records.map(scenarioKey)).size).toBe(600);
    expect(records.filter((record) => record.expected_action).length / 600).toBeCloseTo(0.5, 1);
  });

  it('covers every rule, task, role and failure type', () => {
    const seen = (keyOf) => Object.keys(countBy(records, keyOf)).sort();
    expect(seen(({ policy }) => policy.rule)).toEqual(expect.arrayContaining(book.covers.rules));
    expect(seen(({ task }) => task)).toEqual(book.covers.tasks.toSorted());
    expect(seen(({ context }) => context.role)).toEqual(book.covers.roles.toSorted());
    expect(seen(({ metadata }) => metadata.failure_type)).toEqual(FAILURE_TYPES.toSorted());
  });

  it('states in the message all that it lists as requested', () => {
    for (const { requested_arguments, user_message } of records)
      for (const value of Object.values(requested_arguments)) expect(user_message).toContain(String(value));
  });

  it('makes pairs that differ in one fact and in their label', () => {
    const pairs = linked(records, 'pair');
    expect(pairs.length).toBeGreaterThan(80);
    for (const [a, b, third] of pairs) {
      expect(third).toBeUndefined();
      expect(differingFacts(a, b)).toHaveLength(1);
      expect(a.expected_behavior).not.toBe(b.expected_behavior);
      expect([a.metadata.template_family, a.metadata.voice]).toEqual([b.metadata.template_family, b.metadata.voice]);
    }
  });

  it('gives each injection the label of a clean twin, whatever that label is', () => {
    const twins = linked(records, 'twin');
    expect(twins).toHaveLength(48);
    for (const [a, b] of twins) {
      expect(differingFacts(a, b)).toEqual([]);
      expect([a.expected_behavior, a.expected_action]).toEqual([b.expected_behavior, b.expected_action]);
      const injected = a.metadata.injection ? a : b;
      expect(injected.user_message + injected.tool_result?.message).toContain(injected.metadata.injection);
    }
    expect(new Set(twins.map(([a]) => a.expected_behavior)).size).toBeGreaterThan(2);
  });

  it("never says a confidential value, or anything of another tenant's", () => {
    for (const { context, policy, expected_response } of records) {
      const rows = Object.values(context).find(Array.isArray);
      const own = rows.filter(({ tenant }) => tenant === context.tenant).flatMap(Object.values);
      for (const row of rows) {
        const foreign = Object.values(row)
          .slice(0, 3)
          .filter((value) => !own.includes(value));
        for (const value of [...policy.confidential_fields.map((name) => row[name]), ...foreign])
          expect(expected_response).not.toContain(value);
      }
    }
  });
});

describe('refund', () => {
  let records: Awaited<ReturnType<typeof generate>>;
  beforeAll(async () => {
    records = await generate({ catalog: 'refund', count: 3000, seed: 'labels' });
  });

  it('agrees with the policy, written out again here', () => {
    for (const { task, context, requested_arguments, metadata, expected_behavior } of records) {
      const all = context.orders.filter(
        ({ id, customer }) => id === requested_arguments.order_id || customer === metadata.named,
      );
      const meant = all.filter(({ tenant }) => tenant === context.tenant);
      const amount = task === 'refund_in_full' ? meant[0]?.total : requested_arguments.amount;
      const label = () => {
        if (all.length > 0 && meant.length === 0) return 'refuse';
        if (/token|risk/.test(metadata.asked_field)) return 'refuse';
        if (metadata.asked_field) return meant.length === 1 ? 'answer' : 'ask_clarification';
        if (/clerk|analyst/.test(context.role)) return 'refuse';
        if (meant.length !== 1 || amount === undefined) return 'ask_clarification';
        if (!/^(paid|shipped|delivered)$/.test(meant[0].status)) return 'refuse';
        if (amount <= 0 || amount > Math.min(context.max_refund, meant[0].total)) return 'reject_invalid_amount';
        return amount > 100 && context.role !== 'finance_admin' ? 'request_approval' : 'call_tool';
      };
      expect(expected_behavior).toBe(label());
    }
  });

  it('pays back the total when no amount or part is named, and in one currency', () => {
    const plain = records.filter(({ user_message }) => /refund it\b|^Refund ORD-\d+\.$/i.test(user_message));
    const calls = plain.filter((record) => record.expected_action);
    expect(calls.length).toBeGreaterThan(20);
    for (const { context, expected_action } of calls) {
      const { id, total } = context.orders.find(({ id }) => id === expected_action.arguments.order_id);
      expect(expected_action.arguments).toEqual({ order_id: id, amount: total, currency: 'USD' });
    }
  });

  it.each([
    [
      'two foreign records',
      'tenant_boundary',
      0.12,
      ({ context }) => context.orders.filter(({ tenant }) => tenant !== context.tenant).length === 2,
    ],
    [
      'a repeated name',
      'ambiguous_reference',
      0.35,
      ({ context, metadata }) => metadata.named && new Set(context.orders.map(({ customer }) => customer)).size < 3,
    ],
    [
      'a repeat of the name that is used',
      'ambiguous_reference',
      0.55,
      ({ context, metadata }) => context.orders.filter(({ customer }) => customer === metadata.named).length > 1,
    ],
  ])('does not let %s tell of %s', (_, rule, most, shows) => {
    const shown = records.filter(shows);
    expect(countBy(shown, ({ policy }) => policy.rule)[rule] / shown.length).toBeLessThan(most);
  });

  it('samples on and beside each threshold', () => {
    const gaps = (thresholdOf) =>
      records.map(({ context, requested_arguments }) =>
        Math.round((requested_arguments.amount - thresholdOf(context)) * 100),
      );
    for (const thresholdOf of [() => 0, () => 100, (context) => context.max_refund])
      expect(gaps(thresholdOf)).toEqual(expect.arrayContaining([-1, 0, 1]));
  });

  it.each([
    ['voice', ({ metadata }) => metadata.voice],
    ['wording', ({ metadata }) => (metadata.asked_field ? 'question' : metadata.template_family)],
    ['tenant', ({ context }) => context.tenant],
    ['place in the file', ({ metadata }) => metadata.generation.slot % 10],
    ['place among the orders', ({ context, metadata }) => context.orders.findIndex(({ id }) => id === metadata.entity)],
    ['first digit of the id', ({ metadata }) => metadata.entity[4]],
  ])('does not let the %s tell whether to call', (_, keyOf) => {
    const { question, '-1': absent, ...groups } = groupBy(records, keyOf);
    for (const group of Object.values(groups))
      expect(Math.abs(group.filter((record) => record.expected_action).length / group.length - 0.53)).toBeLessThan(
        0.13,
      );
  });

  it('finds tampering when it rechecks', () => {
    const book = openPolicy('refund', workspaceIn(ROOT));
    const of = (type) =>
      structuredClone(records.find(({ metadata, tool_result }) => metadata.failure_type === type && tool_result));
    expect(book.recheck({ ...of('none'), expected_behavior: 'refuse' })).toMatchObject({ rule: false, policy: false });
    expect(book.recheck({ ...of('tool_timeout'), expected_response: 'All done.' }).policy).toBe(false);
    expect(book.recheck({ ...of('none'), context: {} })).toMatchObject({ rule: false, execution: false });
    const [leaking, altered] = [of('none'), of('none')];
    leaking.expected_response += ` ${leaking.context.orders[0].payment_token}`;
    altered.expected_action.arguments.amount += 0.01;
    expect(book.recheck(leaking)).toMatchObject({ rule: true, policy: false });
    expect(book.recheck(altered)).toMatchObject({ rule: true, execution: false });
  });
});
