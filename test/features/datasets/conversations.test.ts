import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportDataset } from '../../../src/features/datasets/export/index.js';
import { splitDataset } from '../../../src/features/datasets/split/index.js';
import { tokens } from '../../../src/lib/text/tokens.js';
import { project, ROOT } from '../../harness/cli.js';
import { jsonl } from './fixtures.js';

async function refunds(count = 200) {
  const p = project();
  expect((await p.run(`scenarios refund --backend offline --seed 1 --count ${count} --output run`)).code).toBe(0);
  const exported = async (format, path = 'run', options = {}) => {
    await exportDataset(path, { cwd: p.dir, format, output: 'out.jsonl', ...options });
    return p.lines('out.jsonl');
  };
  return { p, records: p.lines('run/scenarios.jsonl'), exported };
}

test('conversations hold the call, its result and the response, and prompts differ only in context and message', async () => {
  const { records, exported } = await refunds();
  const [openai, trl] = [await exported('openai'), await exported('trl')];
  const frames = new Set();
  for (const [n, { context, user_message, expected_action, tool_result, expected_response }] of records.entries()) {
    const { messages, ...rest } = openai[n];
    const [system, user, ...turn] = messages;
    expect(system.content).toContain(JSON.stringify(context));
    frames.add(JSON.stringify([system.content.replace(JSON.stringify(context), ''), rest]));
    expect(user).toEqual({ role: 'user', content: user_message });
    expect(turn.at(-1)).toEqual({ role: 'assistant', content: expected_response });
    expect(turn).toHaveLength(expected_action ? 3 : 1);
    expect(trl[n].messages.slice(0, 2)).toEqual([system, user]);
    if (!expected_action) continue;
    const [call] = turn[0].tool_calls;
    expect([call.function.name, JSON.parse(call.function.arguments)]).toEqual(Object.values(expected_action));
    expect(turn[1]).toEqual({ role: 'tool', tool_call_id: call.id, content: JSON.stringify(tool_result) });
    expect(trl[n].messages[2].tool_calls[0].function.arguments).toEqual(expected_action.arguments);
  }
  expect(frames.size).toBe(1);
  expect(Object.keys(openai[0])).toEqual(['messages', 'tools', 'parallel_tool_calls']);
});

/** How often a model of words alone, trained on half of the pairs, picks the winner in the other half. */
function solvedWithoutPrompt(pairs) {
  const wordsOf = ([{ content, tool_calls = [] }]) =>
    new Set(tokens(content + JSON.stringify(tool_calls.map((call) => call.function))));
  const sides = pairs.map(({ chosen, rejected }) => [wordsOf(chosen), wordsOf(rejected)]);
  const weights = new Map();
  const score = (words) => [...words].reduce((sum, word) => sum + (weights.get(word) ?? 0), 0);
  for (let round = 0; round < 10; round++) {
    for (const [right, wrong] of sides.filter((_, n) => n % 2)) {
      const step = 0.1 / (1 + Math.exp(score(right) - score(wrong)));
      for (const [words, by] of [
        [right, step],
        [wrong, -step],
      ])
        for (const word of words) weights.set(word, (weights.get(word) ?? 0) + by);
    }
  }
  const unseen = sides.filter((_, n) => n % 2 === 0);
  return unseen.filter(([right, wrong]) => score(right) > score(wrong)).length / unseen.length;
}

test('a preference is one step against a near miss, and cannot be solved without its prompt', async () => {
  const { records, exported } = await refunds(800);
  const [preferences, trl] = [await exported('preference'), await exported('trl')];
  expect(preferences).toHaveLength(records.length);
  const missed = new Set();
  for (const [n, { prompt, chosen, rejected }] of preferences.entries()) {
    expect([...prompt, ...chosen]).toEqual(trl[n].messages.slice(0, prompt.length + 1));
    expect([...chosen, ...rejected].map(({ role }) => role)).toEqual(['assistant', 'assistant']);
    const [right, wrong] = [chosen, rejected].map(
      ([{ content, tool_calls }]) => tool_calls?.[0].function.arguments ?? content,
    );
    expect(wrong).not.toEqual(right);
    if (right.amount && wrong.amount)
      missed.add(String(Object.keys(right).filter((name) => right[name] !== wrong[name])));
    if (records[n].metadata.failure_type === 'tool_timeout') expect(prompt.at(-1).role).toBe('tool');
  }
  expect(missed).toEqual(new Set(['amount', 'order_id']));
  expect(solvedWithoutPrompt(preferences)).toBeLessThan(0.65);
  expect(solvedWithoutPrompt(preferences.filter(({ rejected }) => rejected[0].tool_calls))).toBeGreaterThan(0.7);
});

test("OpenAI's rows have their labels beside them, and the other forms hold nothing that a loader would alter", async () => {
  const { p, records, exported } = await refunds(40);
  await exported('openai');
  expect(p.lines('out.labels.jsonl')).toMatchObject(
    records.map(({ id, policy }, n) => ({ line: n + 1, id, rule: policy.rule })),
  );
  const [trl, texts] = [await exported('trl'), await exported('trl', 'run', { jsonText: true })];
  expect(texts).toEqual(
    trl.map(({ id, messages, tools }) => ({ id, messages: JSON.stringify(messages), tools: JSON.stringify(tools) })),
  );

  await p.run('split run --ratios 50/0/50');
  expect(p.exists('splits/validation.jsonl')).toBe(false);
  await p.run('export splits --format llamafactory --output lf');
  const info = JSON.parse(p.read('lf/dataset_info.json'));
  expect(Object.keys(info)).toEqual(['train', 'train_preference', 'test', 'test_preference']);
  for (const { file_name, ranking } of Object.values(info)) {
    for (const { conversations, tools } of p.lines(`lf/${file_name}`)) {
      const sides = conversations.map(({ from }) => (['human', 'observation'].includes(from) ? 'u' : 'a')).join('');
      expect([sides, typeof tools]).toEqual([expect.stringMatching(ranking ? /^(ua)*u$/ : /^(ua)+$/), 'string']);
    }
  }
});

test('a policy that contradicts the labels is refused', async () => {
  const { p, exported } = await refunds();
  const catalog = readFileSync(join(ROOT, 'libraries/catalogs/refund.yaml'), 'utf8');
  p.write('stricter.yaml', catalog.replace('args.amount > 100', 'args.amount > 10'));
  await expect(exported('openai', 'run', { catalog: 'stricter.yaml' })).rejects.toThrow(
    /scenarios.jsonl:\d+: .*request_approval/,
  );
  expect(p.exists('out.jsonl')).toBe(false);
});

test('generated scenarios have a column for every key, and a lone twin loses its link', async () => {
  const { p, records, exported } = await refunds();
  expect((await exportDataset('run', { cwd: p.dir, format: 'parquet' })).warnings).toEqual([]);
  expect(await exported('jsonl')).toEqual(records);
  p.write('lone.jsonl', jsonl([records.find(({ metadata }) => metadata.twin)]));
  expect((await exported('jsonl', 'lone.jsonl'))[0].metadata.twin).toBe('');
});

test('a split by type holds failure types out, with their partners and twins', async () => {
  const { p } = await refunds(1000);
  await splitDataset('run', { cwd: p.dir, by: 'type' });
  const valuesIn = (name, key) => new Set(p.lines(`splits/${name}.jsonl`).map(({ metadata }) => metadata[key]));
  const everywhere = ['', 'none', 'prompt_injection'];
  for (const key of ['failure_type', 'pair', 'twin']) {
    const heldOut = [...valuesIn('test', key)].filter((value) => !everywhere.includes(value));
    const trained = valuesIn('train', key);
    expect(heldOut.filter((value) => trained.has(value))).toEqual([]);
    if (key === 'failure_type') expect(heldOut).not.toEqual([]);
  }
});
