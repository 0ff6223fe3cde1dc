import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { evaluate } from '../../../src/index.js';
import { project } from '../../harness/cli.js';
import { scriptedAgent } from '../../harness/scripted-agent.mjs';
import { generate } from '../episodes/episodes.js';

const made = new Map();
afterAll(async () => {
  for (const dir of made.values()) rmSync(await dir, { recursive: true });
  made.clear();
});

async function make(catalog, count, options) {
  const cwd = mkdtempSync(join(tmpdir(), 'intent-creator-test-'));
  await generate({ catalog, count, cwd, output: 'set', ...options });
  return cwd;
}

/** A project with such episodes in `set`, and a way to score an agent that strays from their references. */
export async function withSet(catalog, count, options = {}) {
  const key = JSON.stringify([catalog, count, options]);
  if (!made.has(key)) made.set(key, make(catalog, count, options));
  const here = project();
  cpSync(await made.get(key), here.dir, { recursive: true });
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
  return { ...here, episodes, score, results, bytes: (name) => readFileSync(here.path(name)) };
}
