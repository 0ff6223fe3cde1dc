import { expect, test } from 'vitest';
import { checkWorkspace } from '../../../src/features/check/index.js';
import { loadPools } from '../../../src/features/intents/intent-builder.js';
import { openWorkspace } from '../../../src/runtime/workspace.js';
import { project } from '../../harness/cli.js';

const PERSON = {
  name: 'Bo',
  role: 'Cook',
  industry: 'Food',
  expertise: ['stock'],
  experience_level: 'Junior',
  communication_style: 'Warm',
  work_context: 'Write to bo.lind@gmail.com.',
};
const PERSONAS = 'libraries/personas/personas.jsonl';

test('lists the problems of config, .env, prompts and pools at once, each with its line', async () => {
  const { role, ...roleless } = PERSON;
  const tasks = [
    { name: 'A', description: 'a', recommended_tools: ['serach'] },
    { name: 'A', description: 'b', recomended_skills: [] },
  ];
  const dir = project({
    'config.yaml': 'count: 5\ntemprature: 1\nsampling:\n  domains: { include: [mien] }\n',
    '.env': 'OPENAI_APIKEY=hunter2\n',
    'libraries/prompts/briefs.yaml': 'occasion: [',
    [PERSONAS]: [PERSON, PERSON, { ...roleless, roel: role }].map((line) => JSON.stringify(line)).join('\n'),
    'libraries/tools/tools.jsonl': '{"name": "search", "description": ""}',
    'domains/mine.json': `{"name": "mine", "description": "d", "tasks": [\n${tasks.map((task) => JSON.stringify(task)).join(',\n')}]}`,
  });
  const { code, stderr } = await dir.run('check');
  expect(code).toBe(2);
  for (const message of [
    /config\.yaml:2: temprature: .*"temperature"/,
    /config\.yaml:4: sampling\.domains\.include: .*"mine"/,
    /\.env:1: .*"OPENAI_API_KEY"/,
    /briefs\.yaml:1: /,
    /personas\.jsonl:2: .*duplicate/,
    /personas\.jsonl:3: roel: .*"role"/,
    /mine\.json:2: tasks\[0\]\.recommended_tools\[0\]: .*"search"/,
    /mine\.json:3: tasks\[1\]\.name: .*duplicate/,
    /mine\.json:3: tasks\[1\]\.recomended_skills/,
    /tools\.jsonl:1: name: no task recommends "search"/,
  ])
    expect(stderr).toMatch(message);
  expect(stderr).not.toContain('hunter2');
});

test('checks a catalog by name', () => {
  const options = { cwd: project().dir, env: {} };
  expect(checkWorkspace({ ...options, catalog: 'refund' }).ok).toBe(true);
  expect(checkWorkspace({ ...options, catalog: 'refnud' }).problems[0].message).toContain('"refund"');
});

test('config, .env and pools give the same result as Windows saves them', () => {
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`;
  const line = JSON.stringify({ ...PERSON, extra: 1 });
  const dir = project({
    'config.yaml': windows('count: 7\nlanguage: zh'),
    '.env': Buffer.from(windows('# keys\nexport openai_api_key = "dummy"'), 'utf16le'),
    [PERSONAS]: windows(`${line.replace('work_context', 'Work Context')}\n`),
  });
  const { config, variable } = openWorkspace({ cwd: dir.dir, env: {} });
  expect([config.count, config.language, variable('OPENAI_API_KEY')]).toEqual([7, 'zh', 'dummy']);
  const { personas } = loadPools({ cwd: dir.dir });
  expect(personas).toEqual(loadPools({ cwd: project({ [PERSONAS]: line }).dir }).personas);
  expect(personas[0].work_context).not.toContain('gmail');
});

test.each([
  [PERSONAS, `{"name": ${'['.repeat(50_000)}${']'.repeat(50_000)}}`, /nests deeper than the limit/],
  [PERSONAS, 'x\n'.repeat(5000), /not read further/],
  [PERSONAS, '\n', /holds no personas/],
  ['config.yaml', `#${' '.repeat(2_000_000)}`, /larger than the limit/],
])('refuses %s beyond its limits (%#)', (name, content, message) => {
  const { problems } = checkWorkspace({ cwd: project({ [name]: content }).dir, env: {} });
  expect(problems.at(-1).message).toMatch(message);
});

test('check config.yaml checks the settings, and does not take them for a catalog', async () => {
  const { code, stderr } = await project({ 'config.yaml': 'count: 5\nformat: "1"\n' }).run('check config.yaml');
  expect([code, stderr.trim().split('\n')]).toEqual([2, [expect.stringContaining('format: must be the number 1')]]);
});
