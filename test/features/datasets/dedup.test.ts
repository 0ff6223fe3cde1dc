import { expect, test } from 'vitest';
import { MOST_EMBEDDED } from '../../../src/domain/duplicates/drop-semantic.js';
import { dedupDataset } from '../../../src/features/datasets/dedup.js';
import { Random } from '../../../src/lib/random.js';
import { VectorIndex } from '../../../src/lib/similarity/vector-index.js';
import { project } from '../../harness/cli.js';
import { ids, jsonl, many, pythonIntent, rejecting, saying, scenario, words } from './fixtures.js';

test('merges runs, keeps the first of each set as it was, and lists the rest', async () => {
  const chinese = words('zh', 80, 'zh');
  const first = [pythonIntent(0, { own_key: 1 }), pythonIntent(1), saying(2, chinese)];
  const second = [saying(3, words(0)), saying(4, `${words(1).toUpperCase()}, thanks!`), saying(5, `请${chinese}。`)];
  const p = project({ 'a/intents.jsonl': jsonl(first), 'b.jsonl': jsonl([...second, pythonIntent(6)]).trim() });
  const result = await p.run('dedup a b.jsonl --output out --json');
  expect(result.json()).toMatchObject({ read: 7, kept: 4, reasons: { exact: 1, near: 2 } });
  expect(p.read('out/intents.jsonl')).toBe(jsonl([...first, pythonIntent(6)]));
  expect(p.lines('out/dropped.jsonl')).toMatchObject([
    { file: 'b.jsonl', line: 1, reason: 'exact', duplicate_of: { id: first[0].id, file: 'a/intents.jsonl', line: 1 } },
    { line: 2, reason: 'near', duplicate_of: { id: first[1].id }, similarity: Number((58 / 59).toFixed(3)) },
    { line: 3, reason: 'near', duplicate_of: { id: first[2].id } },
  ]);
  expect(p.read('a/intents.jsonl')).toBe(jsonl(first));
  expect((await p.run('dedup a b.jsonl --output out')).stdout).toMatch(/Kept 4 of 7.*\n.*\n {2}1 exact/);
});

test('the threshold is met by the exact similarity, not by an estimate', async () => {
  // 100 runs of three words each, of which 83 or 82 are shared: 0.709 and 0.695.
  const pairOf = (n, shared) => [
    saying(2 * n, words(n, 102)),
    saying(2 * n + 1, `${words(n, shared + 2)} ${words(`tail ${n}`, 100 - shared)}`),
  ];
  const p = project({
    'over.jsonl': jsonl(many(100, (n) => pairOf(n, 83)).flat()),
    'under.jsonl': jsonl(many(100, (n) => pairOf(n, 82)).flat()),
  });
  expect((await dedupDataset('over.jsonl', { cwd: p.dir })).dropped).toBeGreaterThanOrEqual(97);
  expect((await dedupDataset('under.jsonl', { cwd: p.dir })).dropped).toBe(0);
  expect((await dedupDataset('under.jsonl', { cwd: p.dir, threshold: 0.5 })).dropped).toBe(100);
});

test('different texts with one id are both kept, under two ids', async () => {
  const p = project({ 'a.jsonl': jsonl([pythonIntent(1), pythonIntent(2, { id: pythonIntent(1).id })]) });
  expect(await dedupDataset('a.jsonl', { cwd: p.dir })).toMatchObject({ kept: 2, new_ids: 1 });
  expect(ids(p.lines('deduped/intents.jsonl'))).toEqual([pythonIntent(1).id, expect.stringMatching(/^intent_\w{16}$/)]);
});

test('scenarios are duplicates only in message, context and result, and a lone partner loses its pair', async () => {
  const same = (n, fields) => scenario(n, { user_message: words('same'), ...fields });
  const p = project({
    'a.jsonl': jsonl([
      same(0),
      same(1, { context: { role: 'support_agent', tenant: 'acme' }, metadata: { pair: 'broken' } }),
      same(2, { context: { role: 'finance_admin', tenant: 'acme' }, metadata: { pair: 'broken' } }),
      same(3, { tool_result: { status: 'timeout' } }),
      same(4, { user_message: `${words('same')} 99`, metadata: { pair: 'whole' } }),
      same(5, { user_message: `${words('same')} 101`, metadata: { pair: 'whole' } }),
    ]),
  });
  expect(await dedupDataset('a.jsonl', { cwd: p.dir })).toMatchObject({ reasons: { exact: 1 }, unpaired: 1 });
  expect(p.lines('deduped/scenarios.jsonl').map(({ metadata }) => metadata.pair)).toEqual([
    '',
    '',
    '',
    'whole',
    'whole',
  ]);
});

test('a rejected record does not come back, and does not take its near twin with it', async () => {
  const p = project({
    'a/intents.jsonl': jsonl([pythonIntent(0), saying(1, `${words(0)} please`)]),
    'a/intents.review/reviews.jsonl': rejecting(pythonIntent(0).id),
    'b/intents.jsonl': jsonl([pythonIntent(0)]),
  });
  expect((await dedupDataset(['a', 'b'], { cwd: p.dir })).reasons).toEqual({ rejected: 2 });
  expect(ids(p.lines('deduped/intents.jsonl'))).toEqual([pythonIntent(1).id]);
});

test('--against takes records, bare texts and plain lines', async () => {
  const p = project({
    'a.jsonl': jsonl(many(5, pythonIntent)),
    'held.jsonl': jsonl([pythonIntent(0), { text: `Hello. ${words(1)}` }]),
    'held.txt': `\r\n${words(2)}\r\n`,
  });
  const result = await p.run('dedup a.jsonl --against held.jsonl --against held.txt --json');
  expect(result.json()).toMatchObject({ kept: 2, reasons: { held_out: 3 } });
  expect(p.lines('deduped/dropped.jsonl')[2].duplicate_of).toEqual({ id: '', file: 'held.txt', line: 2 });
});

test('with embeddings, texts that mean the same go too, and known duplicates are not embedded', async () => {
  const meanings = { cat: [1, 0, 0], kitten: [0.98, 0.1, 0], car: [0, 1, 0], boat: [0, 0, 1], ship: [0, 0.1, 2] };
  const asked = [];
  const embed = async (texts) => texts.map((text) => asked.push(text) && Float32Array.from(meanings[text]));
  const p = project({
    'a.jsonl': jsonl(['cat', 'cat', 'kitten', 'car', 'boat'].map((text, n) => saying(n, text))),
    'held.txt': 'ship',
  });
  const summary = await dedupDataset('a.jsonl', {
    cwd: p.dir,
    against: 'held.txt',
    embedder: { model: 'table', embed },
  });
  expect(summary.reasons).toEqual({ exact: 1, semantic: 1, held_out: 1 });
  expect(p.lines('deduped/intents.jsonl').map((line) => line.natural_language_intent)).toEqual(['cat', 'car']);
  expect(asked).toEqual(['ship', 'cat', 'kitten', 'car', 'boat']);
});

test('past the limit nothing is embedded', async () => {
  const p = project({
    'a.jsonl': jsonl([pythonIntent(1)]),
    'held.txt': many(MOST_EMBEDDED, (n) => `t${n}`).join('\n'),
  });
  const embedder = { model: 'none', embed: () => expect.unreachable() };
  await expect(dedupDataset('a.jsonl', { cwd: p.dir, against: 'held.txt', embedder })).rejects.toThrow(
    /at most 100000/,
  );
});

test.each([384, 1536])('the vector index finds pairs just over its threshold, and none under it (%i)', (size) => {
  const random = new Random('vectors');
  const unit = (vector) => {
    const length = Math.hypot(...vector);
    return vector.map((value) => value / length);
  };
  const drawn = () => unit(Float32Array.from({ length: size }, () => random.next() - 0.5));
  const vectors = many(200, drawn);
  const index = new VectorIndex(0.9, vectors.length);
  for (const [key, vector] of vectors.entries()) index.add(vector, key);
  const turned = (vector, cosine) => {
    const other = drawn();
    const along = other.reduce((sum, value, at) => sum + value * vector[at], 0);
    const across = unit(other.map((value, at) => value - along * vector[at]));
    return vector.map((value, at) => cosine * value + Math.sqrt(1 - cosine ** 2) * across[at]);
  };
  expect(vectors.map((vector) => index.find(turned(vector, 0.901))?.key)).toEqual([...vectors.keys()]);
  expect(vectors.filter((vector) => index.find(turned(vector, 0.899)))).toEqual([]);
});

test.each([
  ['a --output a', /is an input/],
  ['a --output run', /records of a run/],
  ['a --output theirs', /not known as a file that intent-creator wrote/],
  ['a scenarios.jsonl', /once for each kind/],
  ['a bad.jsonl', /bad.jsonl:2: is not JSON/],
  ['a --against bad-held.jsonl', /bad-held.jsonl:1: has no text/],
  ['a --threshold 70', /--threshold: must be a number from 0.3 to 1/],
  ['a --semantic-threshold 0.9', /needs embeddings/],
])('dedup %s is refused, and writes nothing', async (args, message) => {
  const records = jsonl([pythonIntent(1), pythonIntent(1)]);
  const files = { 'a/intents.jsonl': records, 'run/intents.jsonl': records, 'theirs/intents.jsonl': records };
  const p = project({
    ...files,
    'run/intents.run/manifest.json': '{}',
    'scenarios.jsonl': jsonl([scenario(1)]),
    'bad.jsonl': `${jsonl([pythonIntent(2)])}{oops\n`,
    'bad-held.jsonl': '{"riddle":"why"}',
  });
  expect(await p.run(`dedup ${args}`)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  for (const name of Object.keys(files)) expect(p.read(name)).toBe(records);
  expect(p.exists('deduped')).toBe(false);
});

test('--against finds an intent whose held-out text has its files', async () => {
  const p = project();
  await p.run('--backend offline --seed 1 --count 10 --output a');
  p.write(
    'held.jsonl',
    jsonl(
      p
        .lines('a/intents.jsonl')
        .slice(2)
        .map(({ natural_language_intent: text }) => ({ text })),
    ),
  );
  expect((await p.run('dedup a --against held.jsonl --json')).json()).toMatchObject({ kept: 2 });
});
