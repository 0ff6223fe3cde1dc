// Times offline episodes: node scripts/bench/episodes.mjs [count] [a checkout of tau2-bench]
import { rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CLI, measure, ROOT, scratch, table } from './measure.mjs';

const count = Number(process.argv[2] ?? 20_000);
const checkout = process.argv[3];
const cwd = scratch();

const retail = checkout && [
  join(ROOT, 'scripts/tau2/retail.yaml'),
  '--database',
  resolve(checkout, 'data/tau2/domains/retail/db.json'),
];
const runs = [
  ...[10, count / 4, count, 4 * count].map((episodes) => ['helpdesk', 'en', episodes]),
  ['helpdesk', 'zh', count],
  ...['refund', 'ticket-triage', 'account-unlock', ...(retail ? ['retail'] : [])].map((name) => [name, 'en', count]),
];
const row = table(['catalog', 'language', 'episodes', 'seconds', 'CPU seconds', 'peak MB', 'file MB']);
for (const [name, language, episodes] of runs) {
  const flags = ['--backend', 'offline', '--language', language, '--count', String(episodes), '--output', 'out'];
  const command = [...CLI, 'episodes', ...(name === 'retail' ? retail : [name]), ...flags];
  const { seconds, cpuSeconds, megabytes } = await measure(command, { cwd });
  const file = Math.round(statSync(join(cwd, 'out/episodes.jsonl')).size / 1e6);
  row([name, language, episodes.toLocaleString('en'), seconds.toFixed(1), cpuSeconds.toFixed(1), megabytes, file]);
  rmSync(join(cwd, 'out'), { recursive: true });
}
