import { expect, test } from 'vitest';
import { project } from '../../harness/cli.js';
import { judge, verdict } from '../../harness/judge.js';
import { ids, jsonl, many, rejecting, saying, words } from './fixtures.js';

test.each([
  ['en', 'held.jsonl', (texts) => jsonl(texts.map((prompt, n) => ({ task_id: `T/${n}`, prompt }))), ''],
  ['zh', 'held.json', (texts) => JSON.stringify(texts.map((question) => ({ question }))), ''],
  ['en', 'held.csv', (texts) => `id,Instruction\n${texts.map((text, n) => `${n},${text}\n`).join('')}`, ''],
  [
    'en',
    'held.jsonl',
    (texts) => jsonl(texts.map((text) => ({ item: { turns: [{ role: 'user', content: text }] } }))),
    ' --field item.turns',
  ],
])(
  'in %s, a text of %s is found inside a longer request, in a file, and a little edited',
  async (language, name, spell, flags) => {
    const held = many(4, (n) => words(`held ${n}`, 40, language));
    const around = (n, text) => `${words(n, 80, language)} ${text} ${words(-n, 80, language)}`;
    const inFile = saying(2, `${words(2, 60, language)}\n\ncode.py:\n\`\`\`\n${held[1]}\n\`\`\``);
    inFile.metadata.request = words(2, 60, language);
    const middle = held[2].length >> 1;
    const records = [
      saying(1, around(1, held[0])),
      inFile,
      saying(3, around(3, `${held[2].slice(0, middle)} changed ${held[2].slice(middle)}`.toUpperCase())),
      saying(4, around(4, held[3].slice(0, middle / 2))),
    ];
    const p = project({ 'a.jsonl': jsonl(records), [name]: spell(held) });
    expect((await p.run(`dedup a.jsonl --against ${name} --json${flags}`)).json().reasons).toEqual({ held_out: 3 });
    expect(ids(p.lines('deduped/intents.jsonl'))).toEqual([records[3].id]);
    expect((await p.run(`split a.jsonl --ratios 100/0/0 --holdout ${name} --json${flags}`)).json().left_out).toEqual({
      held_out: 3,
    });
  },
);

test("Alpaca's input is held out too, and is found as JSON escapes it", async () => {
  const input = `${words('a', 12, 'zh')}\n${words('b', 12, 'zh')}`;
  const escaped = JSON.stringify(input).replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16)}`);
  const p = project({
    'a.jsonl': jsonl([saying(1, `${words(1)} ${escaped}`), saying(2, words(2))]),
    'held.jsonl': jsonl([{ instruction: 'Sum up.', input }]),
  });
  expect((await p.run('dedup a.jsonl --against held.jsonl --json')).json().kept).toBe(1);
});

test('--total does not make up a Chinese file in English', async () => {
  const p = project();
  await p.run('scenarios refund --backend offline --language zh --count 5 --output run');
  p.write('run/scenarios.review/reviews.jsonl', rejecting(p.lines('run/scenarios.jsonl')[0].id));
  expect((await p.run('scenarios refund --backend offline --total 5 --output run')).stderr).toMatch(
    /Pass --language zh/,
  );
});

test('a held-out phrase of a few words drops nothing that merely has it', async () => {
  const p = project({ 'a.jsonl': jsonl([saying(1, `${words(1)} thanks a lot`)]), 'held.txt': 'Thanks a lot!\n' });
  expect((await p.run('dedup a.jsonl --against held.txt --json')).json().kept).toBe(1);
});

function tally(records, keyOf) {
  const counts = {};
  for (const key of records.map(keyOf)) counts[key] = (counts[key] ?? 0) + 1;
  return counts;
}

test('what an audit failed is left out, replaced in the mix, and reported on the card', async () => {
  const p = project();
  const run = async (command, env) => (await p.run(`${command} --json`, env)).json();
  await run('--backend offline --seed 1 --count 100 --output run');
  const before = p.lines('run/intents.jsonl');
  const bad = before.filter(({ complexity }) => complexity === 'complex').slice(0, 30);
  const isBad = ({ message }) => bad.some(({ metadata }) => message.startsWith(metadata.request.slice(0, 150)));
  expect((await p.run('dedup run --drop-failed')).stderr).toMatch(/has no audit/);
  await run(
    'audit run --count 100',
    (await judge((prompt) => verdict(prompt, (key) => key !== 'real' || !isBad(prompt)))).env,
  );
  p.write('run/intents.review/reviews.jsonl', jsonl([{ id: bad[0].id, decision: 'accept' }]));
  expect((await run('dedup run --drop-failed --output clean')).reasons).toEqual({ failed_audit: 29 });

  await run('--backend offline --total 100 --output clean');
  expect(tally(p.lines('clean/intents.jsonl'), ({ complexity }) => complexity)).toEqual({
    simple: 10,
    medium: 40,
    complex: 50,
  });
  await run('--replay clean --output again');
  expect(p.read('again/intents.jsonl')).toBe(p.read('clean/intents.jsonl'));

  await run('export run --format hf --drop-failed --license CC-BY-4.0 --output hub');
  expect(p.read('hub/README.md')).toMatch(
    /^license: cc-by-4.0$.*## Example.*## Fields.*failed the audit: 29.*one real need \| 70%/ms,
  );
});

test.each(['scenarios', 'episodes'])(
  '--total replaces rejected %s by their like, once, and pairs stay pairs',
  async (kind) => {
    const p = project();
    const command = `${kind} refund --backend offline --seed 1 --total 200 --output run`;
    await p.run(command);
    const typeOf = ({ metadata }) => metadata.failure_type;
    const before = p.lines(`run/${kind}.jsonl`);
    const rejected = ids(before.filter((one) => ['needs_approval', 'cross_tenant'].includes(typeOf(one))));
    p.write(`run/${kind}.review/reviews.jsonl`, rejecting(...rejected));
    await p.run(command);
    await p.run(command);
    const added = p.lines(`run/${kind}.jsonl`).slice(200);
    expect(added).toHaveLength(rejected.length);
    expect(added.filter((one) => ['needs_approval', 'cross_tenant'].includes(typeOf(one))).length).toBeGreaterThan(
      0.75 * added.length,
    );
    const pairs = tally(
      [...before, ...added].filter(({ metadata }) => metadata.pair),
      ({ metadata }) => metadata.pair,
    );
    expect(new Set(Object.values(pairs))).toEqual(new Set([2]));
  },
);
