import { readFileSync } from 'node:fs';
import { parquetReadObjects } from 'hyparquet';
import { expect, it } from 'vitest';
import { jsonl } from '../../harness/intent-lines.js';
import { judge } from '../../harness/judge.js';
import { borrowers, withCatalog } from './episodes.js';

async function made(count) {
  const here = withCatalog(borrowers());
  await here.generate(count, { output: 'out' });
  const json = async (command, env) => {
    const { code, stdout, stderr } = await here.run(`${command} --json`, env);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  return { ...here, json, episodes: here.lines('out/episodes.jsonl') };
}

it('are merged, split with their pairs, and rechecked far from their catalog', async () => {
  const here = await made(120);
  const edited = structuredClone(here.episodes.find(({ metadata }) => !metadata.pair));
  edited.messages.at(-1).content = '<b>Try LN-00001.</b>';
  here.write('more.jsonl', jsonl([here.episodes[3], edited]));
  here.write('c.yaml', '');
  await here.json('dedup out more.jsonl --output all');
  expect(here.lines('all/episodes.jsonl')).toHaveLength(121);
  await here.json('split all --by entity --output parts');
  const parts = ['train', 'validation', 'test'].map((name) =>
    here.lines(`parts/${name}.jsonl`).map(({ metadata }) => metadata.pair),
  );
  for (const pairs of parts)
    for (const pair of pairs.filter(Boolean)) expect(pairs.filter((one) => one === pair)).toHaveLength(2);
  const report = await here.json('report parts');
  expect(report.scenarios).toMatchObject({
    failed: 1,
    failures: [{ problems: [expect.stringContaining('LN-00001')] }],
  });
  expect(report.coverage.tools.missing).toEqual([]);
  expect(here.read('parts/report.html')).toMatch(/<ol class="turns".*find_member/s);
  expect(here.read('parts/report.html')).not.toContain('<b>Try');
});

it('are exported whole, and as preferences that differ in one step', async () => {
  const here = await made(80);
  for (const format of ['openai', 'trl', 'preference', 'parquet'])
    await here.json(`export out --format ${format} --output ${format}.${format === 'parquet' ? format : 'jsonl'}`);
  const words = ({ messages }) => messages.map(({ role, content }) => [role, content || '']);
  for (const format of ['openai', 'trl'])
    expect(here.lines(`${format}.jsonl`).map(words)).toEqual(here.episodes.map(words));
  const preferences = here.lines('preference.jsonl');
  expect(preferences).toHaveLength(80);
  for (const [index, { prompt, chosen, rejected }] of preferences.entries()) {
    expect([...chosen, ...rejected].map(({ role }) => role)).toEqual(['assistant', 'assistant']);
    expect(chosen).not.toEqual(rejected);
    expect(words({ messages: [...prompt, ...chosen] })).toEqual(
      words(here.episodes[index]).slice(0, prompt.length + 1),
    );
  }
  const rows = await parquetReadObjects({ file: new Uint8Array(readFileSync(here.path('parquet.parquet'))).buffer });
  expect(rows.map(({ messages }) => JSON.parse(messages))).toEqual(here.episodes.map(({ messages }) => messages));
});

it('are audited turn by turn, beside their policy and without their labels', async () => {
  const here = await made(10);
  const { env, prompts } = await judge();
  await here.json('audit out --count 10', env);
  expect(prompts).toHaveLength(10);
  for (const { user, claims } of prompts) {
    expect(user).toMatch(/^user1: .*^call: find_member.*<policy>/ms);
    expect(user).not.toMatch(/call_tool|turn_down/);
    expect(claims.join()).toMatch(/\(agent\d+\) It/);
  }
});
