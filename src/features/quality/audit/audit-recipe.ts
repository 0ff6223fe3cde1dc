import type { Draw, DuplicateGate, Planner, Recipe } from '../../../contracts/recipe.js';
import { singleRequest } from '../../../contracts/single-request.js';
import { AUDIT_NAME, type AuditVerdict, auditVerdictSchema, recordHash } from '../../../domain/audit/verdict.js';
import type { Claim, Claims } from '../../../domain/judging/claims.js';
import type { JudgePrompt } from '../../../domain/judging/judge-prompt.js';
import { readAnswers, VERDICT_REMEDIES } from '../../../domain/judging/read-answers.js';
import type { StoredRecord } from '../../../domain/kinds/record-kind.js';
import type { Row, RowPlace } from '../../../domain/records/row.js';
import { InputError } from '../../../lib/errors.js';
import { FORMAT } from '../../../lib/package-info.js';
import { Random } from '../../../lib/random.js';

export interface AuditSubject {
  /** Every row of the dataset. */
  places: readonly RowPlace[];
  /** The `DatasetHash` of those rows. */
  hash: string;
  read(place: RowPlace): Row;
  claims: Claims<StoredRecord>;
  prompt: JudgePrompt;
}

/** Slot N judges the Nth record of the dataset as the seed shuffles it, so any first slots are a uniform sample. */
export class AuditRecipe implements Recipe<AuditVerdict> {
  readonly name = AUDIT_NAME;
  readonly roles = ['judge'] as const;
  /** The language of the prompt and the notes, whatever that of the records. */
  readonly settings = { language: 'en' };
  readonly inputs: { records: string; prompt: string };
  readonly remedies = VERDICT_REMEDIES;
  readonly #subject: AuditSubject;

  constructor(subject: AuditSubject) {
    this.#subject = subject;
    this.inputs = { records: subject.hash, prompt: subject.prompt.hash };
  }

  planner(seed: string): Planner<AuditVerdict> {
    const { places, read, claims } = this.#subject;
    const order = new Random(seed, 'audit').shuffled(places);
    return {
      slot: (index) => {
        const row = read(order[index]!);
        const random = new Random(seed, 'claims', index);
        const draw = this.#draw(row, random.shuffled(claims.of(row.record, random)));
        return () => draw;
      },
    };
  }

  gate(): DuplicateGate<AuditVerdict> {
    return { remember: (stored) => auditVerdictSchema.safeParse(stored).success, admit: () => undefined };
  }

  checkCount(first: number, count: number): void {
    if (count === 0 || first + count <= this.#subject.places.length) return;
    throw new InputError(`This audit has too few records left to judge ${count} more. Pass --new-run to start afresh.`);
  }

  #draw(row: Row, claims: readonly Claim[]): Draw<AuditVerdict> {
    const judged = row.kind.judged(row.record);
    return singleRequest<AuditVerdict>({
      role: 'judge',
      prompt: (feedback) => this.#subject.prompt.render(judged, claims, feedback),
      facets: () => ({ label: [row.label], claims: claims.map(({ kind, decoy }) => (decoy ? 'decoy' : kind)) }),
      read(reply, generation) {
        const verdict = readAnswers(reply, claims.length, judged.questions);
        if ('code' in verdict) return { problems: [verdict] };
        const { coherent = true, real = null, feasible = null, checks = null } = verdict.answers;
        return {
          record: {
            format: FORMAT,
            id: row.id,
            record_hash: recordHash(row),
            labelled_by: 'model',
            claims: claims.map(({ kind, name, decoy, turn }, index) => ({
              kind,
              name: [turn, name].filter(Boolean).join(' '),
              decoy,
              confirmed: verdict.confirmed[index]!,
            })),
            coherent,
            real,
            feasible,
            checks,
            note: verdict.note,
            metadata: { generation },
          },
        };
      },
    });
  }
}
