import { request } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { rejectedIds } from '../../../../src/domain/records/review-files.js';
import { reportDataset } from '../../../../src/features/quality/report/index.js';
import { reviewDataset } from '../../../../src/features/quality/review/index.js';
import { project, until } from '../../../harness/cli.js';
import { intentLine } from '../../../harness/intent-lines.js';

const DATA = ['a', 'b', 'c'].map((id) => intentLine(id, `Private text ${id}`)).join('');
const SAVED = 'data.review/reviews.jsonl';

async function serve(work, options = {}) {
  const session = await reviewDataset('data.jsonl', { cwd: work.dir, ...options });
  onTestFinished(session.close);
  const { origin, searchParams, port } = new URL(session.url);
  const post = async (body, headers = {}) => {
    const sent = { origin, 'x-review-token': searchParams.get('token'), ...headers };
    return (await request(`${origin}/decisions`, { method: 'POST', headers: sent, body: JSON.stringify(body) }))
      .statusCode;
  };
  return { ...session, origin, port: Number(port), post };
}

test('the latest decision wins, and is found with no flag although --output was given', async () => {
  const work = project({ 'data.jsonl': DATA });
  const { post } = await serve(work, { output: 'notes' });
  for (const [id, decision] of [
    ['a', 'reject'],
    ['b', 'reject'],
    ['a', 'accept'],
    ['c', 'undecided'],
  ]) {
    expect(await post({ id, decision, comment: `on ${id}` })).toBe(200);
  }
  expect(rejectedIds(work.path('data.jsonl'))).toEqual(new Set(['b']));
  expect(work.read('notes/reviews.jsonl')).toBe(work.read(SAVED));
  const { review } = await reportDataset('data.jsonl', { cwd: work.dir });
  expect(review).toMatchObject({ accepted: 1, rejected: 1, accept_rate: { rate: 0.5 } });
  expect(review.accept_rate.interval).toEqual([expect.closeTo(0.0945, 4), expect.closeTo(0.9055, 4)]);
  expect(work.read('data.jsonl')).toBe(DATA);
});

test('nothing is read or saved without the token, or under another host or origin', async () => {
  const work = project({ 'data.jsonl': DATA });
  const { url, origin, port, post } = await serve(work);
  const get = async (address, headers = {}) => {
    const { statusCode, body } = await request(address, { headers });
    return [statusCode, (await body.text()).includes('Private text')];
  };
  expect(await get(url)).toEqual([200, true]);
  expect(await get(origin)).toEqual([403, false]);
  expect(await get(url, { host: `other.example:${port}` })).toEqual([403, false]);
  expect(await get(url, { origin: 'http://other.example' })).toEqual([403, false]);
  const decision = { id: 'a', decision: 'reject' };
  expect(await post(decision, { origin: 'http://other.example' })).toBe(403);
  expect(await post(decision, { origin: 'null' })).toBe(403);
  expect(await post(decision, { 'x-review-token': '0'.repeat(48) })).toBe(403);
  expect(await post({ ...decision, id: 'unknown' })).toBe(400);
  expect(await post({ ...decision, decision: 'maybe' })).toBe(400);
  expect(await post({ ...decision, comment: 'x'.repeat(70_000) })).toBe(413);
  expect(work.read(SAVED)).toBe('');
  await expect(serve(work, { port })).rejects.toThrow('it is in use');
});

test.each([
  ['a half-written last line', '{"id":"a","decision":"reject"}\n{"id":"b","deci'],
  ['a byte order mark and no last newline', '\ufeff{"id":"a","decision":"reject"}'],
])('a file with %s loses no decision', async (_, saved) => {
  const work = project({ 'data.jsonl': DATA, [SAVED]: saved });
  await (await serve(work)).post({ id: 'c', decision: 'reject' });
  expect(rejectedIds(work.path('data.jsonl'))).toEqual(new Set(['a', 'c']));
});

test('a damaged decision is named, not passed over', () => {
  const work = project({ [SAVED]: '{"id":"a","decision":"rejcet"}\n' });
  expect(() => rejectedIds(work.path('data.jsonl'))).toThrow(/reviews.jsonl:1: decision: .*"reject"/);
});

test('the command prints its address, and Ctrl-C ends it with 130', async () => {
  const { child, output, done } = project({ 'data.jsonl': DATA }).start('review data.jsonl --count 2 --json');
  await until(() => output.stdout.endsWith('}\n'));
  child.kill('SIGINT');
  const result = await done;
  expect(result.code).toBe(130);
  expect(result.json()).toMatchObject({ url: expect.stringMatching(/^http:\/\/127\.0\.0\.1:/), sample: 2 });
});

test('the acceptance rate counts each stratum by its size', async () => {
  const lines = Array.from({ length: 100 }, (_, n) =>
    intentLine(`r${n}`, `Text ${n}`, { complexity: n < 10 ? 'simple' : 'complex' }),
  );
  const decisions = [0, 1, 2, 3, 4, 5, 6, 7, 50, 51].map(
    (n) => `{"id":"r${n}","decision":"${n === 51 ? 'reject' : 'accept'}"}\n`,
  );
  const work = project({ 'data.jsonl': lines.join(''), [SAVED]: decisions.join('') });
  const { review } = await reportDataset('data.jsonl', { cwd: work.dir, output: false });
  expect(review.accept_rate).toMatchObject({ count: 9, of: 10, rate: expect.closeTo(0.55) });
  expect(review.accept_rate.interval[0]).toBeLessThan(0.2);
});
