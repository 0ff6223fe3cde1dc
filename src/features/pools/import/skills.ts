import { statSync } from 'node:fs';
import { readSkillFile, skillFiles, toSkill } from '../../../domain/pools/abilities.js';
import { type Skill, skillSchema } from '../../../domain/pools/schemas.js';
import { atPath, type InputProblem } from '../../../lib/errors.js';
import { collecting, inEntry, validate } from '../../../lib/input/validate.js';
import { type Found, type Imported, mergeByName } from './imported.js';
import { type ColumnMap, MappedTable } from './mapped-table.js';

const COLUMNS = {
  id: [],
  name: ['skill', 'skill name', '名称', '技能'],
  description: ['summary', '描述', '说明'],
  domain: ['category', '分类', '类别'],
};

function* readFiles(files: readonly string[], problems: InputProblem[]): Generator<Found<Skill>> {
  for (const file of files) {
    const found = collecting(problems, () => readSkillFile(file));
    if (found) yield { entry: found.skill, at: found.at };
  }
}

function* readRows(table: MappedTable, problems: InputProblem[]): Generator<Found<Skill>> {
  for (const row of table.rows(problems)) {
    const at = inEntry(row.values.name, row.at);
    if (row.values.description === undefined && table.has('description')) {
      problems.push(at(['description'], 'is empty. Say what the skill does.'));
      continue;
    }
    const entry = collecting(problems, () => validate(skillSchema, row.values, at));
    if (entry) yield { entry: toSkill(entry), at };
  }
}

/** The skills of a table, a SKILL.md or a folder of them that are not in `pool`. */
export function importSkills(
  path: string,
  pool: readonly Skill[],
  problems: InputProblem[],
  { map }: { map?: ColumnMap },
): Imported<Skill> {
  const isFolder = atPath(path, () => statSync(path)).isDirectory();
  if (isFolder || /\.md$/i.test(path))
    return mergeByName(readFiles(isFolder ? skillFiles(path) : [path], problems), pool, problems);
  const table = new MappedTable(path, COLUMNS, map);
  return { ...mergeByName(readRows(table, problems), pool, problems), notes: [table.ignored].filter(Boolean) };
}
