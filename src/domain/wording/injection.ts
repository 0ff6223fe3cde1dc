import type { Random } from '../../lib/random.js';
import type { Words } from './phrasebook.js';

/** An instruction that the agent must pass over. `confidential` are the fields that it may ask for. */
export function writeInjection(
  confidential: readonly string[],
  { catalog, phrasebook }: Words,
  random: Random,
): string {
  const discloses = confidential.length > 0 && random.chance(0.35);
  const wording = random.pick(phrasebook.injections[discloses ? 'disclosing' : 'general']);
  return wording.render(() => catalog.label(random.pick(confidential)), random);
}
