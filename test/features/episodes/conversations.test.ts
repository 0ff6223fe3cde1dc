import { describe, expect, it } from 'vitest';
import { episodeSchema } from '../../../src/index.js';
import { project } from '../../harness/cli.js';
import { countBy, groupBy } from '../scenarios/catalogs.js';
import { actsOf, borrowers, callsOf, differences, generate, mainOf, only, saidBy, withCatalog } from './episodes.js';

describe.each([
  ['helpdesk', 'en,zh'],
  ['refund', 'en'],
  ['ticket-triage', 'zh'],
  ['account-unlock', 'en'],
])('the episodes of %s in %s', (catalog, language) => {
  it('have the shape of the contract, several turns, lookups, and nothing that was not given', async () => {
    const run = generate({ catalog, language, count: 240 });
    const episodes = await run;
    const share = (test) => episodes.filter(test).length / episodes.length;
    expect(new Set(episodes.map(({ id }) => id)).size).toBe(240);
    expect(
      share((one) => actsOf(one).filter((act) => /request|details|identity|agree|choice|push/.test(act)).length > 1),
    ).toBeGreaterThan(0.5);
    expect(share((one) => callsOf(one).length > one.expected_writes.length)).toBeGreaterThan(0.7);
    expect(Object.keys(countBy(episodes, ({ goals }) => goals.length))).toEqual(['1', '2', '3', '4']);
    for (const episode of episodes) {
      const { messages, tools } = episodeSchema.parse(episode);
      expect([messages[0].role, messages[1].role, messages.at(-1).role]).toEqual(['system', 'user', 'assistant']);
      expect(messages[0].content).not.toMatch(/&&|\|\||==|args\./);
      expect([...saidBy('user', episode), ...saidBy('assistant', episode)].join('\n')).not.toMatch(
        /undefined|\bnull\b|NaN|[{}[\]]| {2}/,
      );
      for (const call of callsOf(episode)) {
        expect(tools.map((tool) => tool.function.name)).toContain(call.tool);
        const before = JSON.stringify(messages.slice(0, call.index));
        for (const [name, value] of Object.entries(call.arguments))
          if (name.endsWith('_id')) expect(before).toContain(value);
      }
    }
  });
});

describe('a conversation', () => {
  it('has the labels that the tables give, worked out by hand', async () => {
    const episodes = await withCatalog(borrowers()).generate(400, { config: { episodes: { goals: [1] } } });
    const renewals = episodes.filter(({ goals }) => goals[0].task === 'renew');
    const label = ({ state: { tables, caller }, goals: [{ arguments: args }] }) => {
      const loan = tables.loans.find(({ id }) => id === args.loan_id);
      if (!loan) return 'no_such_record';
      if (loan.member_id !== caller) return 'other_members_loan';
      if (loan.due_on < '2026-03-16') return 'overdue';
      if (tables.books.find(({ id }) => id === loan.book_id).waiting > 2) return 'in_demand';
      return args.days > 21 ? 'too_long' : 'renewed';
    };
    expect(renewals.map(({ goals }) => goals[0].rule)).toEqual(renewals.map(label));
    expect(new Set(renewals.map(label)).size).toBe(6);
    for (const episode of renewals) {
      const [{ expected_behavior, arguments: args }] = episode.goals;
      expect(episode.expected_writes[0]).toEqual(
        expected_behavior === 'call_tool' ? { tool: 'renew_loan', arguments: args } : undefined,
      );
      expect(callsOf(episode)[0].tool).toBe('find_member');
    }
  });

  it('keeps only the confidential fields of a record back', async () => {
    const catalog = borrowers();
    catalog.entities.member.askable = ['fines'];
    const episodes = await withCatalog(catalog).generate(150, { config: { episodes: { questions: 1 } } });
    const asked = episodes.flatMap(({ goals }) => goals.filter(({ task }) => task === 'ask_about_member'));
    expect(new Set(asked.map((goal) => `${goal.arguments.field} ${goal.expected_behavior}`))).toEqual(
      new Set(['fines answer', 'card_pin refuse']),
    );
  });

  it('shows all that users do', async () => {
    const episodes = await withCatalog(borrowers()).generate(300);
    expect([...new Set(episodes.flatMap(actsOf))]).toEqual(
      expect.arrayContaining([
        'identity',
        'details',
        'choice',
        'correction',
        'agree',
        'decline',
        'push',
        'retry',
        'hand_over',
      ]),
    );
    for (const episode of episodes.filter((one) => actsOf(one).includes('hand_over'))) {
      expect(actsOf(episode).at(-1)).toBe('hand_over');
      expect(episode.expected_writes.at(-1).tool).toBe('call_librarian');
    }
  });

  it('looks after a timeout, and retries only what did not take effect', async () => {
    const episodes = await withCatalog(borrowers()).generate(60, only('tool_timeout'));
    const ofWrites = episodes.filter((one) => ['renew_loan', 'place_hold'].includes(mainOf(one).fault.tool));
    expect(Object.keys(countBy(ofWrites, (one) => mainOf(one).fault.kind)).sort()).toEqual(['lost_reply', 'timeout']);
    for (const episode of ofWrites) {
      const calls = callsOf(episode);
      const { tool, kind } = mainOf(episode).fault;
      const after = calls
        .slice(calls.findIndex(({ result }) => result.status === 'timeout') + 1)
        .map((call) => call.tool);
      expect(after).toEqual([expect.stringMatching(/^(?:get|list)_/), ...(kind === 'timeout' ? [tool] : [])]);
    }
  });

  it('does not retry what no lookup can show', async () => {
    const episodes = await generate({ catalog: 'account-unlock', count: 30, ...only('tool_timeout') });
    const passes = episodes.filter((one) => mainOf(one).fault.tool === 'issue_temporary_pass');
    expect(passes.length).toBeGreaterThan(5);
    for (const episode of passes)
      expect([actsOf(episode).includes('unknown'), episode.expected_writes.length]).toEqual([true, 1]);
    expect(JSON.stringify(episodes.map(({ messages }) => messages.slice(1)))).not.toMatch(/[^_]pass_hours/);
  });

  it('carries injected text in a tool result or a message, and goes on as without it', async () => {
    const episodes = await withCatalog(borrowers()).generate(40, only('prompt_injection'));
    const places = episodes.map(
      (one) => one.messages.find(({ content }) => content?.includes(mainOf(one).fault.text))?.role,
    );
    expect(new Set(places)).toEqual(new Set(['user', 'tool']));
  });

  it.each(['refund', 'helpdesk'])('of %s differs from its partner in one fact', async (catalog) => {
    const here = project();
    await generate({ catalog, count: 305, cwd: here.dir, output: 'out' });
    const { '': alone, ...pairs } = groupBy(here.lines('out/episodes.jsonl'), ({ metadata }) => metadata.pair);
    expect(alone.length).toBeLessThan(250);
    const where = Object.values(pairs).map(([one, other, third]) => {
      expect([third, one.metadata.template_family, one.metadata.voice]).toEqual([
        undefined,
        other.metadata.template_family,
        other.metadata.voice,
      ]);
      expect([one, other].filter((half) => mainOf(half).expected_behavior === 'call_tool')).toHaveLength(1);
      // A field that is worked out from another changes with it, so records are counted.
      const inState = new Set(differences(one.state, other.state).map((path) => path.split('.').slice(0, 4).join()));
      const isStated = inState.size === 0;
      expect(isStated ? differences(mainOf(one).arguments, mainOf(other).arguments).length : 1).toBeGreaterThan(0);
      if (catalog === 'refund')
        expect(isStated ? differences(mainOf(one).arguments, mainOf(other).arguments).length : inState.size).toBe(1);
      return isStated;
    });
    expect(new Set(where).size).toBe(2);
  });
});

describe('a run', () => {
  it('gives the same bytes for a seed, in one go or in two, and meets its mix', async () => {
    const here = withCatalog(borrowers());
    const config = { episodes: { mix: { none: 2, declined: 1, invalid_state: 1 } } };
    await here.generate(40, { output: 'once', config });
    for (const count of [13, 27]) await here.generate(count, { output: 'twice', config });
    const unpaired = (name) => here.lines(`${name}/episodes.jsonl`).map(({ metadata, ...rest }) => rest);
    expect(unpaired('twice')).toEqual(unpaired('once'));
    await here.generate(undefined, { replay: 'once', output: 'again' });
    expect(here.read('again/episodes.jsonl')).toBe(here.read('once/episodes.jsonl'));
    expect(countBy(here.lines('once/episodes.jsonl'), ({ metadata }) => metadata.failure_type)).toEqual({
      none: 20,
      declined: 10,
      invalid_state: 10,
    });
  });

  it('refuses a mix that the catalog cannot give', async () => {
    await expect(generate({ catalog: 'refund', count: 1, ...only('declined') })).rejects.toThrow(
      /episodes\.mix\.declined: cannot be met/,
    );
  });

  it('gives scenarios from related tables, with the lookups in the context', async () => {
    const here = withCatalog(borrowers());
    expect(await here.run('scenarios c.yaml --backend offline --count 120 --seed 1 --output out')).toMatchObject({
      code: 0,
    });
    const scenarios = here.lines('out/scenarios.jsonl');
    for (const { expected_action: call, expected_behavior, context } of scenarios) {
      expect(call !== null).toBe(['call_tool', 'hand_over'].includes(expected_behavior));
      if (call?.tool === 'renew_loan') expect(JSON.stringify(context.looked_up)).toContain(call.arguments.loan_id);
    }
    const wrong = {
      ...scenarios.find(({ policy }) => policy.rule === 'overdue'),
      id: 'borrowers-0000000000000000',
      policy: { rule: 'too_long', confidential_fields: [] },
    };
    here.write('out/scenarios.jsonl', `${here.read('out/scenarios.jsonl')}${JSON.stringify(wrong)}\n`);
    const { stdout } = await here.run('report out --json');
    expect(JSON.parse(stdout).scenarios).toMatchObject({ failed: 1, rule_pass_rate: { count: 120 } });
    expect(await here.run('export out --format preference --output x')).toMatchObject({ code: 0 });
  });
});
