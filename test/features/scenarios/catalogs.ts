import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { checkCatalog } from '../../../src/features/check/check-catalog.js';
import { generateScenarios } from '../../../src/features/scenarios/index.js';
import { openWorkspace } from '../../../src/runtime/workspace.js';
import { project, ROOT } from '../../harness/cli.js';

export const SHIPPED = ['refund', 'ticket-triage', 'account-unlock'];

export const shippedText = (name) => readFileSync(join(ROOT, `libraries/catalogs/${name}.yaml`), 'utf8');
/** With its YAML aliases copied, so that a change to one rule changes no other. */
export const shipped = (name) => JSON.parse(JSON.stringify(parse(shippedText(name))));

export const TUTORIAL = readFileSync(join(ROOT, 'docs/catalog-tutorial.md'), 'utf8');
export const blocksOf = (kind) =>
  [...TUTORIAL.matchAll(new RegExp(`\`\`\`${kind}\n(.*?)\`\`\``, 'gs'))].map(([, text]) => text);
/** The catalog that the tutorial builds. */
export const LOANS = blocksOf('yaml').join('\n');

/** Its second one, with related tables. */
export const BORROWERS = blocksOf('yml').join('\n');

export const workspaceIn = (cwd) => openWorkspace({ cwd, env: {} });

/** The problems of a catalog, given as text or as a value. */
export function problemsOf(catalog, files = {}) {
  const { dir } = project({ 'c.yaml': typeof catalog === 'string' ? catalog : JSON.stringify(catalog), ...files });
  return checkCatalog('c.yaml', workspaceIn(dir)).problems;
}

export async function generate(options) {
  const records = [];
  for await (const record of generateScenarios({ backend: 'offline', seed: 1, env: {}, ...options }))
    records.push(record);
  return records;
}

export function groupBy(records, keyOf) {
  const groups = {};
  for (const record of records) groups[keyOf(record)] = [...(groups[keyOf(record)] ?? []), record];
  return groups;
}

export const countBy = (records, keyOf) =>
  Object.fromEntries(Object.entries(groupBy(records, keyOf)).map(([key, group]) => [key, group.length]));
