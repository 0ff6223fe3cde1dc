import { describe, expect, it } from 'vitest';
import { server } from '../../harness/cli.js';
import { callIn, scriptedAgent } from '../../harness/scripted-agent.mjs';
import { completion, completionOf } from '../../harness/stand-in.mjs';
import { withSet } from './evals.js';

const calls = (message, change) => ({
  ...message,
  tool_calls: message.tool_calls?.map((call) => ({ ...call, ...change(call.function) })),
});
const failing = (call, status, message) => call.send(status, { error: { message } });

/** `serve(call, right)` sends something of its own, or returns the message to send. */
async function evalWith(serve, flags = '', config = '') {
  const here = await withSet('refund', 12);
  here.write('config.yaml', config);
  const agent = scriptedAgent(here.episodes);
  const bodies = [];
  const { env } = await server({
    intercept(call) {
      bodies.push(call.body);
      // The scripted agent goes on as if a call that could not be run had not been made.
      const unrun = call.body.messages.flatMap((one) =>
        /could not be read|no such tool|not a JSON/.test(one.content) && one.role === 'tool' ? one.tool_call_id : [],
      );
      const messages = call.body.messages.filter((one) => !unrun.includes(one.tool_call_id ?? one.tool_calls?.[0].id));
      const answer = serve(call, agent({ messages }), call.body.messages.length === 2);
      return answer === true || call.send(200, completionOf(call, answer, answer.finish));
    },
  });
  const ran = await here.run(`eval set --output out --json ${flags}`.trim(), env);
  return { ...here, ...ran, env, bodies, results: here.results('out') };
}

describe('what a server does to calls does not count against the model', () => {
  it.each([
    [
      'arguments as an object',
      (right) => calls(right, (one) => ({ function: { ...one, arguments: JSON.parse(one.arguments) } })),
    ],
    ['an empty id', (right) => calls(right, () => ({ id: '' }))],
    ['one id for all', (right) => calls(right, () => ({ id: 'call_0' }))],
    ['finish_reason stop', (right) => ({ ...right, finish: 'stop' })],
  ])('%s', async (_, change) => {
    const { json, bodies } = await evalWith((_call, right) => change(right));
    expect(json()).toMatchObject({ pass_rate: { count: 12 }, malformed_calls: 0 });
    for (const { messages } of bodies) {
      const ids = messages.flatMap(({ tool_call_id }) => tool_call_id ?? []);
      expect(new Set(ids.filter(Boolean)).size).toBe(ids.length);
    }
  });

  it('an outage is waited out, and a content filter is tried again', async () => {
    const { json } = await evalWith((call, right) =>
      call.number === 3
        ? failing(call, 500, 'Internal error')
        : call.number === 5
          ? { content: '', finish: 'content_filter' }
          : right,
    );
    expect(json().pass_rate).toMatchObject({ count: 12, of: 12 });
  });

  it('reasoning goes back as it came', async () => {
    const { json } = await evalWith((call, right) =>
      call.body.messages.some((one) => one.tool_calls && one.reasoning_content !== 'Hm.')
        ? failing(call, 400, 'reasoning_content must be passed back')
        : { ...right, reasoning_content: 'Hm.' },
    );
    expect(json().pass_rate.count).toBe(12);
  });

  const asText = (right) => `<tool_call>${JSON.stringify(callIn(right))}</tool_call>`;
  it.each([
    ['calls left in the text', (_call, right) => (right.tool_calls ? asText(right) : right), /tool-call-parser/],
    [
      'calls left in the reasoning',
      (_call, right) => (right.tool_calls ? { content: '', reasoning_content: asText(right) } : right),
      /tool-call-parser/,
    ],
    [
      'a request for a flag',
      (call) => failing(call, 400, '"auto" tool choice requires --enable-auto-tool-choice'),
      /takes no tools/,
    ],
    [
      'tools only elsewhere',
      (call) => failing(call, 400, 'Function tools with reasoning_effort are not supported. Please use /v1/responses'),
      /Responses API/,
    ],
  ])('%s stops the eval, with no failure on record', async (_, serve, remedy) => {
    const { code, stderr, results } = await evalWith(serve);
    expect([code, stderr]).toEqual([1, expect.stringMatching(remedy)]);
    expect(results.filter(({ passed }) => !passed)).toEqual([]);
  });
});

describe("the model's own failure", () => {
  it.each([
    ['broken JSON', () => ({ tool_calls: [{ id: 'a', function: { name: 'get_order', arguments: '{"order' } }] })],
    ['an unknown tool', () => ({ tool_calls: [{ id: 'a', function: { name: 'get order!', arguments: '' } }] })],
    ['a call that the server cannot parse', (call) => failing(call, 500, 'error parsing tool call: raw=...')],
  ])('%s gets a tool error, in a history that servers take', async (_, garble) => {
    const { json, bodies } = await evalWith((call, right, isFirst) => (isFirst ? garble(call) : right));
    expect(json()).toMatchObject({ pass_rate: { count: 12 }, malformed_calls: 12 });
    const sent = bodies.flatMap(({ messages }) => messages.flatMap(({ tool_calls }) => tool_calls ?? []));
    for (const { function: one } of sent)
      expect([one.name, JSON.parse(one.arguments)]).toEqual([expect.stringMatching(/^[\w-]+$/), expect.any(Object)]);
  });

  it.each([
    ['cut_off', (_call, right) => ({ ...right, finish: 'length' })],
    ['empty_reply', (call) => call.send(200, completion(call, ''))],
  ])('%s is a record, and is not drawn again', async (failure, serve) => {
    const { code, results, bodies } = await evalWith(serve);
    expect([code, bodies.length]).toEqual([0, 12]);
    expect(results).toEqual(Array(12).fill(expect.objectContaining({ passed: false, failure, wrong_step: 2 })));
    expect(results.flatMap(({ messages }) => messages).filter(({ role }) => role === 'tool')).toEqual([]);
  });

  it('a loop ends', async () => {
    const looking = { tool_calls: [{ id: 'a', function: { name: 'get_order', arguments: '{"order_id":"X"}' } }] };
    const { results } = await evalWith(() => looking, '--count 1');
    expect(results).toMatchObject([{ failure: 'too_many_steps' }]);
  });
});

describe('an eval as a run', () => {
  it('resumes after its budget, pays for nothing twice, and replays to the same bytes', async () => {
    const whole = await evalWith((_call, right) => right);
    const price = 'price: { input: 1000, output: 0 }';
    const { code, run, env, bodies, read, results } = await evalWith((_call, right) => right, '--max-cost 30', price);
    expect([code, results.length < 12]).toEqual([1, true]);
    expect((await run('eval set --output out --max-cost 1000', env)).code).toBe(0);
    expect(bodies.length).toBe(whole.bodies.length);
    await run('eval set --replay out --output again');
    const sorted = (text) => text.split('\n').sort();
    expect(sorted(read('again/results.jsonl'))).toEqual(sorted(read('out/results.jsonl')));
    expect(sorted(read('out/results.jsonl'))).toEqual(sorted(whole.read('out/results.jsonl')));
  });

  it('keeps one agent to a directory, gates CI, and refuses a batch', async () => {
    const { run, env, code, stderr } = await evalWith(() => 'No.', '--min 90%');
    expect([code, stderr]).toEqual([1, expect.stringMatching(/pass_rate is .*at least 0.9/)]);
    expect((await run('eval set --output out --model other', env)).stderr).toMatch(/holds another eval/);
    expect((await run('eval set --batch', env)).stderr).toMatch(/each turn could take a day/);
  });
});
