import type { AuditReport } from '../../../domain/audit/audit-results.js';
import type { KindFigures, KindName } from '../../../domain/kinds/record-kind.js';
import type { DuplicateReport } from './duplicates.js';
import type { LexicalDiversity } from './lexical.js';
import type { ReviewReport } from './review-results.js';
import type { TextFindings } from './text-findings.js';
import type { VendiReport } from './vendi.js';

/** What the runs that wrote the file drew and paid, from their journal. */
export interface YieldReport {
  accepted: number;
  rejected: number;
  /** Accepted draws over all draws. */
  pass_rate: number;
  /** Rejected draws by reason. */
  rejections: Record<string, number>;
  /** Null where the server reported none. */
  tokens: { input: number | null; cached: number; output: number | null };
  /** With any of these, tokens and cost are lower bounds. */
  replies_without_usage: number;
  /** As the run recorded it, or else at the price in config.yaml. Null without either. */
  cost: number | null;
  /** For each accepted record, rejected draws included. */
  tokens_per_record: number | null;
  cost_per_record: number | null;
}

/** All that is measured of a dataset. A part is null where it does not apply or has nothing to go on. */
export interface Measurements extends KindFigures {
  kind: KindName;
  files: string[];
  records: number;
  /** Records by the model that wrote them, and by language. */
  models: Record<string, number>;
  languages: Record<string, number>;
  yield: YieldReport | null;

  duplicates: DuplicateReport;
  personal_data: TextFindings;
  secrets: TextFindings;
  damaged_text: TextFindings;
  diversity: LexicalDiversity & { vendi: VendiReport | null };

  audit: AuditReport | null;
  review: ReviewReport | null;
}
