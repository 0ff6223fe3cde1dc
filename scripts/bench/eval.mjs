// Times eval with an agent that follows the references: node scripts/bench/eval.mjs [a checkout of tau2-bench]
// With a checkout, the episodes are retail ones, and TAU2_PYTHON may name an interpreter that has tau2 installed.
import assert from 'node:assert';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { evaluate, openEnvironment } from '../../dist/index.js';
import { scriptedAgent } from '../../test/harness/scripted-agent.mjs';
import { PROFILES, start } from '../../test/harness/stand-in.mjs';
import { CLI, measure, ROOT, scratch, table } from './measure.mjs';

const [COUNT, SERVED, IN_FLIGHT] = [5000, 1000, 50];
const checkout = process.argv[2] && resolve(process.argv[2]);
const cwd = scratch();
const catalog = checkout
  ? [join(ROOT, 'scripts/tau2/retail.yaml'), '--database', join(checkout, 'data/tau2/domains/retail/db.json')]
  : ['helpdesk'];
await measure([...CLI, 'episodes', ...catalog, '--backend', 'offline', '--count', `${COUNT}`, '--output', 'set'], {
  cwd,
});
const episodes = readFileSync(join(cwd, 'set/episodes.jsonl'), 'utf8').trimEnd().split('\n').map(JSON.parse);
const agent = scriptedAgent(episodes);

/** `play` returns how many passed. */
async function perCpuSecond(play) {
  const before = process.cpuUsage();
  assert.equal(await play(), COUNT);
  const { user, system } = process.cpuUsage(before);
  return (COUNT * 1e6) / (user + system);
}

const rates = {
  'the environment, with opening and checking the file': await perCpuSecond(() => {
    const environment = openEnvironment('set', { cwd });
    return episodes.filter(({ messages }, index) => {
      let step = environment.reset(index);
      while (!step.done) step = environment.step(messages[step.messages.length]);
      return step.reward;
    }).length;
  }),
  '`evaluate` with a function, its journal and its results': await perCpuSecond(
    async () => (await evaluate('set', { agent, cwd, output: 'function' })).pass_rate.count,
  ),
};
const python = checkout && process.env.TAU2_PYTHON;
const theirs =
  python && Number((await measure([python, join(ROOT, 'scripts/bench/tau2-environment.py'), checkout])).stdout);
const row = table(['plays and grades', 'episodes a CPU second', 'times tau2-bench']);
if (theirs) row(["tau2-bench's environment, on its own tasks", theirs.toFixed(1), 1]);
for (const [name, rate] of Object.entries(rates))
  row([name, Math.round(rate), theirs ? Math.round(rate / theirs) : '']);

const server = await start({ ...PROFILES.steady, agent });
const flags = ['--count', `${SERVED}`, '--max-concurrent', `${IN_FLIGHT}`, '--output', 'served', '--min', '1'];
const env = { OPENAI_BASE_URL: `${server.origin}/v1`, OPENAI_API_KEY: 'dummy' };
const { seconds, cpuSeconds, megabytes } = await measure([...CLI, 'eval', 'set', ...flags], { cwd, env });
server.close();
const limit = server.stats.serviceSeconds / IN_FLIGHT;
console.log(
  `\nOn steady, ${SERVED} episodes took ${server.stats.requests} requests and ${seconds.toFixed(1)} s, which is ` +
    `${(seconds / limit).toFixed(2)} of the server's ${limit.toFixed(1)} s, with ${cpuSeconds.toFixed(1)} CPU s and ${megabytes} MB.`,
);
