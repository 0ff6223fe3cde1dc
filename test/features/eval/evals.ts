import { readdirSync, readFileSync, statSync } from 'node:fs';
import { evaluate } from '../../../src/index.js';
import { project } from '../../harness/cli.js';
import { scriptedAgent } from '../../harness/scripted-agent.mjs';
import { generate } from '../episodes/episodes.js';

const made = new Map();

/** The files of such a run. */
async function make(catalog, count, options) {
  const { dir: cwd, path } = project();
  await generate({ catalog, count, cwd, output: 'set', ...options });
  const names = readdirSync(cwd, { recursive: true }).filter((name) => statSync(path(name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(path(name))]));
}

/** A project with such episodes in `set`, and a way to score an agent that strays from their references. */
export async function withSet(catalog, count, options = {}) {
  const key = JSON.stringify([catalog, count, options]);
  if (!made.has(key)) made.set(key, make(catalog, count, options));
  const here = project(await made.get(key));
  const episodes = here.lines('set/episodes.jsonl');
  const score = (stray = undefined, more = {}, path = 'set') =>
    evaluate(path, {
      agent: scriptedAgent(here.lines(`${path}/episodes.jsonl`), stray),
      cwd: here.dir,
      env: {},
      output: `${path}-eval`,
      ...more,
    });
  const results = (output = 'set-eval') => here.lines(`${output}/results.jsonl`);
  return { ...here, episodes, score, results };
}
