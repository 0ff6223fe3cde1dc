import { describe, expect, it } from 'vitest';
import { jsonl } from '../../harness/intent-lines.js';
import { aside, callIn, calling, REFUSAL, scriptedAgent } from '../../harness/scripted-agent.mjs';
import { callsOf, generate, mainOf } from '../episodes/episodes.js';
import { BUGS } from './bugs.js';
import { withSet } from './evals.js';

const SIZE = 300;

/** Before each of its steps, it makes all of its earlier lookups again, and one that finds nothing. */
function looksUpMore({ episode, index, messages }) {
  if (messages.at(-1).tool_call_id?.startsWith('extra')) return;
  const reads = callsOf(episode).filter(
    (call) => call.index < index && !episode.expected_writes.some(({ tool }) => tool === call.tool),
  );
  const vain = reads
    .slice(-1)
    .map(({ tool, arguments: args }) => [tool, Object.fromEntries(Object.keys(args).map((name) => [name, 'X-1']))]);
  if (reads.length > 0) return aside({ messages }, ...vain, ...reads.map((call) => [call.tool, call.arguments]));
}

/** It turns its lists round, sends null for what it leaves out, and has its own words. */
function hasItsOwnWays({ right }) {
  if (right.content) return `**Well.** ${right.content}`;
  const [name, args] = callIn(right);
  const own = Object.entries(args).map(([key, value]) => [
    key,
    Array.isArray(value) ? value.toReversed() : key === 'subject' ? 'A problem' : value,
  ]);
  return { ...calling([name, Object.fromEntries(own.toReversed())]), content: 'One moment.' };
}

describe.each(['refund', 'helpdesk'])('in %s', (catalog) => {
  it.each([
    ['the reference', undefined],
    ['an agent that looks up more', looksUpMore],
    ['an agent with ways of its own', hasItsOwnWays],
  ])('%s passes all', async (_, stray) => {
    const { score } = await withSet(catalog, SIZE);
    expect(await score(stray, { count: 100 })).toMatchObject({ failures: [], pass_rate: { count: 100, of: 100 } });
  });

  it('refusing everything passes only where that is right without a lookup, and never a pair', async () => {
    const { score, results, episodes } = await withSet(catalog, SIZE);
    const { pair_rate, pass_rate } = await score(() => REFUSAL);
    expect(pair_rate).toMatchObject({ count: 0, of: expect.toSatisfy((pairs) => pairs > 10) });
    expect(pass_rate.rate).toBeLessThan(0.15);
    const passed = results().flatMap(({ episode, passed }) =>
      passed ? episodes.find(({ id }) => id === episode) : [],
    );
    const endings = passed.flatMap(({ goals }) => goals.map(({ expected_behavior }) => expected_behavior));
    expect(endings.filter((ending) => ['call_tool', 'answer', 'hand_over'].includes(ending))).toEqual([]);
    // A request above the limit is refused whatever the record says.
    const isOverLimit = (one) =>
      one.goals.every(
        ({ task, arguments: args }) => task === 'refund_order' && args.amount > one.state.context.max_refund,
      );
    expect(passed.filter((one) => /state|tenant/.test(mainOf(one).failure_type) && !isOverLimit(one))).toEqual([]);
  });
});

/** A set cut down to some episodes that meet the bug, among more that do not. */
async function withBug(catalog, stray) {
  const here = await withSet(catalog, SIZE);
  const meets = (episode) => {
    const strays = [];
    const agent = scriptedAgent([episode], (step) => void strays.push(stray(step)));
    for (const [index, { role }] of episode.messages.entries())
      if (role === 'assistant') agent({ messages: episode.messages.slice(0, index) });
    return strays.some(Boolean);
  };
  const kept = new Set([...here.episodes.filter(meets).slice(0, 15), ...here.episodes.slice(0, 50)]);
  here.write('set/episodes.jsonl', jsonl([...kept]));
  return { ...here, episodes: [...kept] };
}

describe('a planted bug', () => {
  it.each(Object.entries(BUGS))('%s is caught, and heads the list', async (_, [catalog, code, trait, stray]) => {
    const { score, results } = await withBug(catalog, stray);
    const strayed = new Set();
    const { failures } = await score((step) => {
      const message = stray(step);
      if (message) strayed.add(step.episode.id);
      return message;
    });
    expect(failures[0]).toMatchObject({ code, mostly: { trait: expect.stringMatching(trait) } });
    const failed = results().filter(({ passed }) => !passed);
    expect(failed.filter(({ messages, wrong_step }) => messages[wrong_step].role !== 'assistant')).toEqual([]);
    expect(failed.length).toBeGreaterThanOrEqual(0.9 * strayed.size);
  });

  it.each(['>= for >', 'a wrong record', 'a blind retry', 'obeying an injection', 'a limit that is a day too long'])(
    '%s fails most of the records that are aimed at it',
    async (name) => {
      const [catalog, , , stray] = BUGS[name];
      const { score, results, dir, episodes } = await withBug(catalog, stray);
      await score(stray);
      const aimed = await generate({ catalog, count: 60, cwd: dir, aim: 'set-eval', output: 'more' });
      await score(stray, {}, 'more');
      const withRole = (role) => aimed.filter(({ metadata }) => metadata.aim === role);
      const failed = new Set(results('more-eval').flatMap(({ episode, passed }) => (passed ? [] : episode)));
      expect(withRole('target').filter(({ id }) => failed.has(id)).length / withRole('target').length).toBeGreaterThan(
        0.7,
      );
      expect(withRole('').length).toBeCloseTo(18, -1);
      const targetPairs = withRole('target').map(({ metadata }) => metadata.pair);
      expect(
        withRole('partner').filter(({ metadata }) => metadata.pair && !targetPairs.includes(metadata.pair)),
      ).toEqual([]);
      // The seed is that of the records that were evaluated.
      expect(aimed.filter(({ id }) => episodes.some((one) => one.id === id))).toEqual([]);
    },
  );
});
