import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { catalogJsonSchema } from '../../../src/domain/catalog/schema/catalog-file.js';
import { project, ROOT } from '../../harness/cli.js';
import { BORROWERS, blocksOf, countBy, LOANS, problemsOf, SHIPPED, shipped } from './catalogs.js';

describe.each(SHIPPED)('%s', (name) => {
  it('is sound, and has 20 to 50 seed cases', () => {
    expect(problemsOf(shipped(name))).toEqual([]);
    expect(shipped(name).seed_cases.length).toBeGreaterThanOrEqual(20);
    expect(shipped(name).seed_cases.length).toBeLessThanOrEqual(50);
  });

  const rules = Object.entries(shipped(name).actions).flatMap(([task, action]) =>
    action.rules.map(({ id, behavior }, index) => ({ task, id, behavior, index })),
  );
  const broken = (task, change, { seeds }) => {
    const catalog = shipped(name);
    const action = catalog.actions[task];
    change(action);
    const seed_cases = seeds ? catalog.seed_cases.filter((seed) => (seed.action ?? task) === task) : [];
    return problemsOf({ ...catalog, languages: ['en'], actions: { [task]: action }, seed_cases });
  };

  it.each(rules)('notices when $task gets $id wrong', ({ task, behavior, index }) => {
    if (behavior === 'call_tool') {
      const refusing = (action) => Object.assign(action.rules[index], { behavior: 'refuse', failure: 'invalid_state' });
      expect(broken(task, refusing, { seeds: true })[0].field).toMatch(/^seed_cases/);
      return;
    }
    const lenient = (action) => Object.assign(action.rules[index], { behavior: 'call_tool', failure: 'none' });
    // A value outside the tool's schema is stopped before the sandbox, so there a seed case must notice.
    const seeds = behavior === 'ask_clarification';
    expect(broken(task, lenient, { seeds })[0].message).toContain(seeds ? 'seed case' : 'fails in the sandbox');
  });

  it.each(Object.keys(shipped(name).actions))('notices when any role may %s', (task) => {
    expect(broken(task, (action) => delete action.roles, { seeds: false })[0].message).toContain(
      'fails in the sandbox',
    );
  });
});

describe('a faulty catalog', () => {
  const lineOf = (text, words) => text.slice(0, text.indexOf(words)).split('\n').length;

  it.each([
    ['args.days > 14', 'args.dayz > 14', 'args.dayz', 'Did you mean "args.days"'],
    ['args.days > 14', "args.days > 'a'", "args.days > 'a'", 'does not type-check'],
    ['args.days > 14', 'args.days > > 14', 'args.days > >', 'is not valid CEL'],
    ["loan.status == 'returned'", 'loan.status', 'when: loan.status', 'a bool is needed'],
    ["loan.status == 'returned'", "loan.status == 'retruned'", '- id: already_returned', 'can never fire'],
    ['args.days > 14 &&', 'args.days > 100 &&', '- id: long_extension', 'can never fire'],
    ['- id: allowed', '- id: allowed\n        when: args.days != 7', '- id: allowed', 'no rule decides this case'],
    ['args.days > 14', 'args.days >= 14', '- { args: { days: 14 }', 'the rule long_extension gives request_approval'],
    ['args.days > 14', 'args.days > 15', '- id: allowed', 'it is dangerous'],
    ['Days added: {{days}}', '{{loan.card_pin}}', '{{loan.card_pin}}', 'cannot be used here'],
    ['[ by {{days}} days]', ' by {{days}} days', 'direct:', 'square brackets'],
    ['[ by {{days}} days]', '', 'direct:', 'must have {{days}}'],
    ['roles: [librarian, branch_manager]', 'roles: [librarain]', 'librarain', 'Did you mean "librarian"'],
    ['type: integer', 'type: whole', 'parameters:', 'is not a valid JSON Schema'],
    ['pattern: "LN-####"', 'values: [LN-1, LN-2]', '  loan:', 'has too few records'],
    [
      '    wordings:',
      '    responses: { tool_error: Done. }\n    wordings:',
      'tool_error',
      'must say that the call failed',
    ],
  ])('%s as %s', (before, after, place, message) => {
    const text = LOANS.replace(before, after);
    expect(problemsOf(text)).toContainEqual(
      expect.objectContaining({ line: lineOf(text, place), message: expect.stringContaining(message) }),
    );
  });

  it('may not decide by a fact that the agent cannot see', () => {
    const catalog = shipped('refund');
    catalog.actions.refund_order.rules[0].when = 'order.paid_back > 0';
    expect(problemsOf(catalog)[0].message).toContain('reads order.paid_back, which is not known here');
  });

  it('is not blamed for a rule that is merely narrow', () => {
    const catalog = shipped('refund');
    const names = [...'abcdefg'];
    for (const name of names) catalog.context[name] = { values: [0, 1, 2, 3, 4, 5, 6, 7] };
    const when = names.map((name) => `context.${name} == 7`).join(' && ');
    const rule = { id: 'rare', when, behavior: 'request_approval', reason: 'Rare.' };
    catalog.actions.refund_order.rules.unshift(rule);
    expect(problemsOf({ ...catalog, languages: ['en'] })).toEqual([]);
  });
});

it('publishes the current JSON Schema', () => {
  const published = JSON.parse(readFileSync(join(ROOT, 'libraries/catalogs/catalog.schema.json'), 'utf8'));
  expect(published).toEqual(catalogJsonSchema());
});

it('runs the tutorial', async () => {
  const here = project({ 'loans.yaml': LOANS, 'borrowers.yaml': BORROWERS });
  expect(problemsOf(LOANS)).toEqual([]);
  for (const command of blocksOf('sh').join('').trim().split('\n'))
    expect(await here.run(command.replace('intent-creator ', ''))).toMatchObject({ code: 0 });
  const records = here.lines('loans_out/scenarios.jsonl');
  expect(Object.keys(countBy(records, ({ metadata }) => metadata.failure_type))).toHaveLength(12);
  const overBy = records.map(({ context, metadata, requested_arguments }) => {
    const loan = context.loans.find(({ id }) => id === metadata.entity);
    return loan?.days_left + requested_arguments.days - context.max_days;
  });
  expect(overBy.filter((days) => days === 0 || days === 1).length).toBeGreaterThan(25);
});
