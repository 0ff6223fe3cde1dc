import { EPISODE_KIND } from './episode-kind.js';
import { INTENT_KIND } from './intent-kind.js';
import type { KindName, RecordKind } from './record-kind.js';
import { SCENARIO_KIND } from './scenario-kind.js';

/** Every kind of record. The dataset commands take whatever is listed here. */
export const RECORD_KINDS: readonly RecordKind[] = [INTENT_KIND, SCENARIO_KIND, EPISODE_KIND];

export function kindNamed(wanted: KindName): RecordKind {
  return RECORD_KINDS.find(({ name }) => name === wanted)!;
}
