import type { Command } from 'commander';
import { addCatalog, addExamples, addGeneratorFlags, type RunFlags } from '../flags.js';

export function addScenarios(program: Command): void {
  const command = program
    .command('scenarios')
    .description('make samples whose labels are computed from a policy and checked in a sandbox');
  addExamples(addGeneratorFlags(addCatalog(command)), [
    'scenarios refund --backend offline --count 1000 --output refunds    # no model, no key',
    'scenarios ticket-triage --language zh --count 500 --output tickets  # a model rewords each message',
    'scenarios ./my-catalog.yaml --count 1000 --dry-run',
  ]).action(async (catalog: string, flags: RunFlags) => {
    const [{ runGenerator }, { scenarioRecipe }] = await Promise.all([
      import('../run-command.js'),
      import('../../features/scenarios/index.js'),
    ]);
    await runGenerator(flags, (workspace) => scenarioRecipe(workspace, { ...flags, catalog }));
  });
}
