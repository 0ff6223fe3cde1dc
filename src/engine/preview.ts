import type { Prompt } from '../contracts/chat.js';
import type { GeneratedRecord, Recipe } from '../contracts/recipe.js';
import { estimateTokens } from '../contracts/token-estimate.js';
import { entryOf } from '../lib/maps.js';
import { chooseRun, pendingSlots, type RunRequest } from './directory/choose-run.js';
import { readDirectoryState } from './directory/directory-state.js';
import { runPaths } from './directory/run-directory.js';
import { plannerOf } from './top-up.js';

const PROMPTS_SHOWN = 3;
/** Prompts are built for this many slots, and the rest are taken to be as long. */
const PROMPTS_MEASURED = 2000;

/** What a run would do. */
export interface Preview {
  file: string;
  seed: string;
  resumes: boolean;
  /** How many records would be added. */
  count: number;
  /** The planned slots, counted under the headings that the recipe gives them. */
  plan: Record<string, Record<string, number>>;
  /** The first request of each of the first slots. */
  prompts: (Prompt & { slot: number })[];
  /** For one draw of each slot. */
  input_tokens: number;
}

/** Plans a run without sending or writing anything. */
export async function previewRun(
  recipe: Recipe<GeneratedRecord>,
  request: RunRequest & { output: string },
): Promise<Preview> {
  const paths = runPaths(request.output, recipe.name);
  const found = await readDirectoryState(paths, recipe.gate());
  const { run, resumed } = chooseRun(found, request, recipe);
  recipe.checkCount?.(run.first_slot, run.count);
  const planner = plannerOf(recipe, run);
  const preview: Preview = {
    file: paths.records,
    seed: run.seed,
    resumes: resumed,
    count: 0,
    plan: {},
    prompts: [],
    input_tokens: 0,
  };
  const counts = new Map<string, Map<string, number>>();
  let tokens = 0;
  const { count, has } = resumed ? found.scan.lines : { count: 0, has: () => false };
  for (const slot of pendingSlots(run, count, has)) {
    const draw = planner.slot(slot)(0, recipe.variant);
    for (const [heading, values] of Object.entries(draw.facets?.() ?? {})) {
      const byValue = entryOf(counts, heading, () => new Map());
      for (const value of values) byValue.set(value, (byValue.get(value) ?? 0) + 1);
    }
    if (++preview.count > PROMPTS_MEASURED) continue;
    const first = await draw.run({ feedback: [], propose() {}, generation: notYet }).next();
    if (first.done) continue;
    const { system, messages } = first.value;
    tokens += estimateTokens(first.value);
    if (preview.count <= PROMPTS_SHOWN) preview.prompts.push({ slot, system, user: messages.at(-1)?.content ?? '' });
  }
  for (const [heading, byValue] of counts) preview.plan[heading] = Object.fromEntries(byValue);
  preview.input_tokens = Math.round(tokens * Math.max(1, preview.count / PROMPTS_MEASURED));
  return preview;
}

function notYet(): never {
  throw new Error('A draw asked what had answered it before its first request.');
}
