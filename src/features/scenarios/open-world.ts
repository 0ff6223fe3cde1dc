import { readSources } from '../../domain/catalog/sources/read-sources.js';
import type { FlatWords } from '../../domain/flat/message.js';
import { seedCaseProblems } from '../../domain/flat/seed-cases.js';
import { fold, mentions } from '../../domain/world/mentions.js';
import { distinctProblems, InputError, type InputProblem } from '../../lib/errors.js';
import { collecting } from '../../lib/input/validate.js';
import { Random } from '../../lib/random.js';
import type { World } from './sample.js';
import { addBystanders } from './sampling/bystanders.js';
import { Space } from './sampling/space.js';

/** A rule is warned of if it decides fewer rows than this, and under a tenth of its file. */
const FEW_ROWS = 20;

function narrowRules(space: Space, rows: number): InputProblem[] {
  const { rules, at, entity } = space.action;
  return rules.flatMap((rule, index) => {
    const count = space.rules.includes(rule) ? space.rowsFor(rule) : Infinity;
    const message =
      `the rule ${rule.id} decides only ${count} of the ${rows} rows of ${entity.source}, so a model could learn its ` +
      'label from those records. Add such rows, or list more values for the facts that it compares them with.';
    return count < Math.min(FEW_ROWS, rows / 10) ? at(['rules', index], message) : [];
  });
}

/**
 * Reads a catalog's source files, runs its seed cases and explores its rules. Throws an InputError with every fault,
 * so that none is found after money has been spent.
 */
export function openWorld(file: string, { catalog, phrasebook }: FlatWords): World {
  const { drawName } = phrasebook;
  const world: World = { catalog, phrasebook, drawName, spaces: [], ...readSources(file, catalog, drawName) };
  const { sources } = world;
  // They may be why a rule is dead.
  const causes = [...world.warnings];
  const problems = seedCaseProblems(catalog, sources);
  for (const action of catalog.actions.values()) {
    collecting(problems, () => {
      const space = new Space(action, world);
      const random = new Random('trial');
      world.spaces.push(space);
      problems.push(...space.problems);
      world.warnings.push(...narrowRules(space, sources.get(action.entity.name)?.length ?? 0));
      for (const facts of space.rules.map((rule) => space.draw(rule, random)))
        addBystanders(action, facts, [facts], world, random);
    });
    for (const name of ['tool_timeout', 'tool_error']) {
      const random = new Random('trial');
      const texts = action.responses.get(name)?.map((wording) => fold(wording.render(() => '…', random))) ?? [];
      if (texts.every((text) => phrasebook.failureWords.some((word) => mentions(text, word)))) continue;
      const message = `must say that the call failed, with one of: ${phrasebook.failureWords.join(', ')}.`;
      problems.push(action.at(['responses', name], message));
    }
  }
  if (problems.length > 0) throw new InputError([...causes, ...distinctProblems(problems)]);
  return world;
}
