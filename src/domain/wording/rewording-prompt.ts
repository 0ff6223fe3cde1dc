import { z } from 'zod';
import type { Prompt } from '../../contracts/chat.js';
import type { Problem } from '../../contracts/recipe.js';
import { readYaml } from '../../lib/input/document.js';
import { templateAt } from '../../lib/input/template.js';
import { validate } from '../../lib/input/validate.js';
import { bullets, retryAt } from '../prompts/retry-text.js';

const promptSchema = z.strictObject({
  system: z.string().min(1),
  user: z.string().includes('<draft>{{draft}}</draft>', 'must show the model <draft>{{draft}}</draft>.'),
  retry: z.string(),
});

export interface RewordingInput {
  draft: string;
  voice: string;
  language: string;
  /** What must come back word for word. */
  keep: readonly string[];
  feedback: readonly Problem[];
}

export type RewordingPrompt = (input: RewordingInput) => Prompt;

/** The editable prompt for rewording. It is given neither the context nor the label. */
export function readRewordingPrompt(file: string): RewordingPrompt {
  const { value, at } = readYaml(file);
  const { system, ...texts } = validate(promptSchema, value, at);
  const user = templateAt(texts.user, ['draft', 'voice', 'language', 'keep', 'retry'], at, ['user']);
  const retry = retryAt(texts.retry, at);
  return ({ draft, voice, language, keep, feedback }) => ({
    system,
    user: user({
      draft,
      voice,
      language,
      keep: bullets(keep.length > 0 ? keep : ['(nothing)']),
      retry: retry(feedback),
    }).trimEnd(),
  });
}
