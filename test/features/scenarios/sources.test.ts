import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { checkCatalog } from '../../../src/features/check/check-catalog.js';
import { openWorld } from '../../../src/features/scenarios/open-world.js';
import { openCatalog } from '../../../src/runtime/catalogs.js';
import { project, server } from '../../harness/cli.js';
import { range } from '../../harness/runs.js';
import { countBy, generate, groupBy, LOANS, problemsOf, workspaceIn } from './catalogs.js';

const FILE = 'scenarios.jsonl';

/** The tutorial's catalog over a file of these columns, with `change` made to it. */
function loansFrom(columns, fields = {}, change = (_catalog) => {}) {
  const catalog = { ...parse(LOANS), seed_cases: [] };
  const count = Object.values(columns)[0].length;
  const all = { id: range(count).map((row) => `LN-${1000 + row}`), ...columns };
  const { loan } = catalog.entities;
  loan.source = 'loans.csv';
  for (const name of Object.keys(all)) loan.fields[name] = { column: name, ...fields[name] };
  catalog.actions.extend_loan.invariants.book_is_out = "before.status != 'returned'";
  change(catalog);
  const rows = [Object.keys(all), ...range(count).map((row) => Object.values(all).map((cells) => cells[row]))];
  return project({ 'c.yaml': JSON.stringify(catalog), 'loans.csv': rows.map((row) => row.join(';')).join('\n') });
}

/** The file's records as samples get them, by column. */
function columnsOf({ dir }) {
  const catalog = openCatalog('c.yaml', workspaceIn(dir));
  const records = openWorld(catalog.path, catalog.words('en')).sources.get('loan');
  return Object.fromEntries(Object.keys(records[0]).map((name) => [name, records.map((record) => record[name])]));
}

describe('a column of numbers', () => {
  const read = (fine, decimal?) => columnsOf(loansFrom({ fine }, { fine: { type: 'number', decimal } })).fine;

  it.each([
    [
      ['12.000', '12,50', '1.200,00 €', '7', '-3,5', '12,-'],
      [12000, 12.5, 1200, 7, -3.5, 12],
    ],
    [
      ['$1,200.00', '1,200', '12.000', '(5.25)', '-$4', 'USD 1,20,000'],
      [1200, 1200, 12, -5.25, -4, 120000],
    ],
    [
      ["1'200", '1 200', '１２元', '8-', '1e3'],
      [1200, 1200, 12, -8, 1000],
    ],
  ])('reads %j', (cells, numbers) => {
    expect(read(cells)).toEqual(numbers);
  });

  it('asks for the decimal separator where no cell tells it', () => {
    const cells = ['12.000', '80', '1.500'];
    expect(() => read(cells)).toThrow(/loans.csv:2: fine: could be 12 or 12000.*decimal separator/);
    expect([read(cells, ','), read(cells, '.')]).toEqual([
      [12000, 80, 1500],
      [12, 80, 1.5],
    ]);
  });

  it('does not take the separator of one currency for another', () => {
    expect(() => read(['$12.50', '1.200 €'])).toThrow('could be 1.2 or 1200');
  });

  it.each(['12,50', '12%', '1.2k', '1,2,3', '--4', '$'])('refuses %s beside 1.5', (cell) => {
    expect(() => read(['1.5', cell, '2'])).toThrow('loans.csv:3: fine: must be a number');
  });
});

describe('with no option set', () => {
  const columns = {
    borrower: ['Hildegard Brandt', 'Jo Zumwinkel', '欧阳小满', 'Ute Quast'],
    card_pin: ['PIN-4711', 'PIN-0815', 'PIN-2342', 'PIN-1337'],
    salary: [51234, 61234, 71234, 81234],
    note: ['HILDEGARD BRANDT, 0171 2345678', 'for jo zumwinkel: PIN-4711', '欧阳小满来电', 'Blue cover'],
    betreuer: ['Kunibert', 'Kunibert', 'Traudel', 'Traudel'],
    handled_by: ['Egon', 'Egon', 'Egon', 'Egon'],
    login: ['hbrandt', 'jzumwinkel', 'xiaoman', 'uquast'],
    passport: ['C01X00T47', 'C01X00T48', 'C01X00T49', 'C01X00T50'],
    seen: ['23.04.1962', '24.05.1973', '25.06.1984', '26.07.1995'],
    condition: ['asthma', 'asthma', 'diabetes', 'diabetes'],
    group: ['Anna Kratzenberg', 'Anna Kratzenberg', 'Ole Przybylski', 'Ole Przybylski'],
    ssn: [219099999, 219099998, 219099997, 219099996],
    born: ['1961-04-23', '1972-05-24', '1983-06-25', '1994-07-26'],
    due: ['2026-04-23', '2026-05-24', '2026-06-25', '2026-07-26'],
    status: ['out', 'returned', 'On hold', 'out'],
    branch: ['North', 'South', 'North', 'South'],
    currency: ['EUR', 'USD', 'GBP', 'CNY'],
  };
  const secret = {
    card_pin: { confidential: true },
    salary: { confidential: true, type: 'number' },
    ssn: { type: 'number' },
  };
  const KEPT = ['due', 'status', 'branch', 'currency'];

  it('only ids, dates and categories are kept, and the rest keeps its shape', () => {
    const read = columnsOf(loansFrom(columns, secret));
    for (const [name, cells] of Object.entries(columns)) {
      if (KEPT.includes(name)) expect(read[name]).toEqual(cells);
      else for (const cell of cells) expect(JSON.stringify(read)).not.toContain(String(cell));
    }
    expect([read.id[0], read.borrower[2], read.card_pin[0], `${read.salary[0]}`, read.born[0]].join()).toMatch(
      /^LN-1000,[A-Z][a-z]+ [A-Z][a-z]+,PIN-\d{4},\d{5},19\d\d-[01]\d-[01]\d$/,
    );
  });

  it('a safe column loses only the names, secrets and contacts in it', () => {
    const { note, borrower } = columnsOf(loansFrom(columns, { ...secret, note: { safe: true } }));
    expect(note).toEqual([
      expect.stringMatching(`^${borrower[0]}, \\+999`),
      `for ${borrower[1]}: (withheld)`,
      `${borrower[2]}来电`,
      'Blue cover',
    ]);
  });

  it('a safe column loses a surname that stands alone or first', () => {
    const note = ['Gift for Mrs Zumwinkel', 'Brandt, Hildegard', 'x', 'y'];
    const read = columnsOf(loansFrom({ borrower: columns.borrower, note }, { note: { safe: true } }));
    expect(read.note.join()).toMatch(/^Gift for Mrs (?!.*(?:Zumwinkel|Brandt|Hildegard))/);
  });

  const refusing = (when) => (catalog) => {
    catalog.context.me = { values: ['U-100'] };
    catalog.actions.extend_loan.rules.unshift({
      id: 'hit',
      when,
      behavior: 'refuse',
      failure: 'invalid_state',
      reason: 'No.',
    });
  };
  const note = ['FRAUD by Ada', 'Fraud, says Bo', 'fine', 'a fraud'];

  it('a replaced text keeps what a rule looks for, in any case', () => {
    const read = columnsOf(loansFrom({ note }, {}, refusing("loan.note.lowerAscii().contains('fraud')")));
    expect(read.note.map((text) => /fraud/i.test(text))).toEqual([true, true, false, true]);
  });

  it('a rule that the replacement sways is named', () => {
    const { dir } = loansFrom({ note }, {}, refusing("loan.note.matches('[Ff]raud')"));
    expect(checkCatalog('c.yaml', workspaceIn(dir)).problems[0].message).toMatch(/reads "note".* 2 of 4 rows/);
  });

  it('a value is spelt as the fact that it is compared with', () => {
    const read = columnsOf(loansFrom({ login: ['u-100', 'U-200', 'U-300'] }, {}, refusing('loan.login == context.me')));
    expect(read.login).toEqual(['U-100', 'U-200', 'U-300']);
  });

  it('a fictional source is used as it is', () => {
    const declare = (catalog) => Object.assign(catalog.entities.loan, { fictional: true });
    expect(columnsOf(loansFrom(columns, secret, declare))).toMatchObject(columns);
  });

  it('a confidential value that a rule names does not stay with its record', () => {
    const status = range(40).map((row) => (row < 20 ? 'out' : 'returned'));
    const read = columnsOf(loansFrom({ status }, { status: { confidential: true } }));
    const returned = (cells) => range(40).filter((row) => cells[row] === 'returned');
    expect(returned(read.status)).toHaveLength(20);
    expect(returned(read.status)).not.toEqual(returned(status));
  });

  it('the manifest names no folder', async () => {
    const here = loansFrom(columns, secret);
    here.write('c.yaml', here.read('c.yaml').replace('"loans.csv"', JSON.stringify(here.path('loans.csv'))));
    await generate({ catalog: here.path('c.yaml'), cwd: here.dir, output: 'out' });
    expect(here.read('out/scenarios.run/manifest.json')).not.toContain(here.dir);
  });
});

describe("a rule against other people's records", () => {
  const owned = (users) =>
    loansFrom({ user_id: range(600).map((row) => `U-${100 + (row % 300)}`) }, {}, (catalog) => {
      const action = catalog.actions.extend_loan;
      catalog.context.user_id = users;
      catalog.actions.other = structuredClone({ ...action, tool: { ...action.tool, name: 'other' } });
      const when = 'loan.user_id != context.user_id';
      action.rules.unshift({
        id: 'not_yours',
        when,
        behavior: 'refuse',
        failure: 'no_permission',
        reason: 'Not yours.',
      });
    });

  it('lets calls spread over all records, and guards the questions of every action', async () => {
    const here = owned({ pattern: 'U-###' });
    const records = await generate({ catalog: 'c.yaml', cwd: here.dir, count: 1200, output: 'out' });
    const calls = records.filter(({ task, expected_action }) => expected_action && task === 'extend_loan');
    expect(new Set(calls.map(({ metadata }) => metadata.entity)).size).toBeGreaterThan(0.65 * calls.length);
    const { answer_question, ambiguous_reference, not_yours } = groupBy(records, ({ policy }) => policy.rule);
    for (const { context, expected_response } of [...answer_question, ...ambiguous_reference]) {
      const told = context.loans.filter(({ id }) => expected_response.includes(id));
      expect([...new Set(told.map(({ user_id }) => user_id))]).toEqual([context.user_id]);
    }
    const asked = not_yours.filter(({ metadata }) => metadata.asked_field);
    expect(Object.keys(countBy(asked, ({ task }) => task)).sort()).toEqual(['extend_loan', 'other']);
    const { scenarios, notes } = (await here.run('report out --json --no-html')).json();
    expect([scenarios.failed, scenarios.stale, notes.join().includes('few records')]).toEqual([0, 0, false]);
  });

  it('is warned of by check and report if few records pass it', async () => {
    const here = owned({ values: ['U-100'] });
    expect(checkCatalog('c.yaml', workspaceIn(here.dir)).warnings).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining('allowed decides only 2 of the 600 rows') }),
    );
    await generate({ catalog: 'c.yaml', cwd: here.dir, count: 600, output: 'out' });
    expect((await here.run('report out --json --no-html')).json().notes.join()).toContain('rests on few records');
  });
});

describe('records from a file', () => {
  const catalog = LOANS.replace('    known_by:', '    source: loans.csv\n    known_by:')
    .replace('pattern: "LN-####"', 'column: Loan No')
    .replace('borrower: { names: true }', 'borrower: { column: Name }\n      note: { column: Note }');
  const people = ['Ada Quill', '欧阳小满', 'Bo Tarn', 'Cy Wren'];
  const rows = people.map(
    (name, index) => `L-${index}00,${name},"${name}: q${index}@mail.cn, 1391234567${index}",unread${index}`,
  );
  const csv = `Loan No,Name,Note,Salary\n${rows.join('\n')}\n`;

  it('lets no personal data and no other column into a prompt or a file', async () => {
    const here = project({ 'c.yaml': catalog, 'loans.csv': csv });
    const { env } = await server();
    expect((await here.run('scenarios c.yaml --count 60 --output out', env)).code).toBe(0);
    const files = [FILE, 'scenarios.run/manifest.json', 'scenarios.run/journal.jsonl'].map((name) =>
      here.read(`out/${name}`),
    );
    const prompts = (await here.run('scenarios c.yaml --count 60 --dry-run')).stdout;
    for (const text of [...files, prompts])
      expect(text).not.toMatch(/Quill|小满|Tarn|Wren|mail\.cn|1391234567|unread\d/);

    const loans = here.lines(`out/${FILE}`).flatMap(({ context }) => context.loans);
    expect(new Set(loans.map(({ id, note }) => id + note)).size).toBe(4);
    expect(JSON.parse(files[1]).runs[0].commands[0].privacy).toMatchObject({
      files_read: [{}, { fields: ['Loan No', 'Name', 'Note'], replaced_as_personal: ['Name', 'Note'] }],
      fields_sent_to_endpoints: ['loan.id', 'loan.borrower', 'extend_loan.days'],
    });
  });

  it('reads a state as the rules spell it', async () => {
    const { dir: cwd } = project({
      'c.yaml': catalog.replace('values: [out, out, returned]', 'column: State'),
      'loans.csv': 'Loan No,Name,Note,State\nL-1,Al,a,Out\nL-2,Bo,b,RETURNED\nL-3,Cy,c,out\n',
    });
    const loans = (await generate({ catalog: 'c.yaml', cwd })).flatMap(({ context }) => context.loans);
    expect(Object.keys(countBy(loans, ({ id, status }) => `${id} ${status}`)).sort()).toEqual([
      'L-1 out',
      'L-2 returned',
      'L-3 out',
    ]);
  });

  it.each([
    [csv.replace('Name', 'Who'), 'no values in a column named "Name"'],
    [csv.replace('L-100', 'L-000'), 'repeats the id'],
  ])('names what is wrong with the file', (text, message) => {
    expect(problemsOf(catalog, { 'loans.csv': text })[0].message).toContain(message);
  });
});
