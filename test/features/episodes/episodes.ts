import { parse } from 'yaml';
import { generateEpisodes } from '../../../src/features/episodes/index.js';
import { openCatalog } from '../../../src/runtime/catalogs.js';
import { project } from '../../harness/cli.js';
import { BORROWERS, workspaceIn } from '../scenarios/catalogs.js';

export const borrowers = () => JSON.parse(JSON.stringify(parse(BORROWERS)));

export async function generate(options) {
  const records = [];
  for await (const record of generateEpisodes({ backend: 'offline', seed: 1, env: {}, ...options }))
    records.push(record);
  return records;
}

/** A project with that catalog as c.yaml, and ways to use it. */
export function withCatalog(catalog, files = {}) {
  const here = project({ 'c.yaml': JSON.stringify(catalog), ...files });
  return {
    ...here,
    generate: (count, options = {}) => generate({ catalog: 'c.yaml', cwd: here.dir, count, ...options }),
    words: () => openCatalog('c.yaml', workspaceIn(here.dir)).episodeWords('en'),
  };
}

/** Each call with its result and its place among the messages. */
export const callsOf = ({ messages }) =>
  messages.flatMap(({ tool_calls: [call] = [] }, index) =>
    call
      ? {
          tool: call.function.name,
          arguments: JSON.parse(call.function.arguments),
          result: JSON.parse(messages[index + 1].content),
          index,
        }
      : [],
  );

export const saidBy = (role, { messages }) => messages.flatMap((one) => (one.role === role && one.content) || []);
export const actsOf = ({ metadata }) => metadata.turns.map(({ act }) => act);
export const mainOf = ({ goals, metadata }) => goals[metadata.main_goal];
export const only = (type, more = {}) => ({ config: { episodes: { mix: { [type]: 1 }, goals: [1], ...more } } });

/** The paths at which two values differ. */
export function differences(one, other, path = '') {
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return one === other ? [] : [path];
  return Object.keys({ ...one, ...other }).flatMap((key) => differences(one[key], other[key], `${path}.${key}`));
}
