import { html } from 'hono/html';
import type { Facet } from '../../../domain/coverage/facet.js';
import type { Share } from '../../../lib/rate.js';
import { figure, percent, whole, words } from '../../../lib/text/format.js';
import type { Phrase } from '../report/phrases.js';
import type { Report } from '../report/report.js';
import { describeAcceptance } from '../report/review-results.js';
import type { TextFindings } from '../report/text-findings.js';
import { grid, type Part, panel, remark, table, tile, tiles, where } from './blocks.js';
import { bars, intervals, lengthHistogram, vendiCurve } from './charts.js';

const MOST_BARS = 12;

const known = (value: number | null): string => (value === null ? 'unknown' : figure(value));
const largestFirst = (counts: Record<string, number>): [string, number][] =>
  Object.entries(counts).sort(([, one], [, other]) => other - one);

export function thresholdSection({ thresholds }: Report): Part {
  const rows = thresholds.map(({ figure: name, bound, limit, value, passed }) => [
    name,
    `at ${bound === 'min' ? 'least' : 'most'} ${limit}`,
    value === null ? 'not measured' : String(Number(value.toPrecision(6))),
    passed ? html`<b class="good">met</b>` : html`<b class="bad">missed</b>`,
  ]);
  return rows.length > 0 && grid(table('As given to this report', ['Figure', 'Threshold', 'Value', 'Result'], rows));
}

export function yieldSection({ yield: run }: Report): Part {
  if (!run) return false;
  const { input, cached, output } = run.tokens;
  const reasons = largestFirst(run.rejections);
  return html`${tiles(
    tile('Pass rate', percent(run.pass_rate), `${whole(run.accepted)} accepted, ${whole(run.rejected)} rejected`),
    tile(
      'Tokens a record',
      known(run.tokens_per_record),
      `${known(input)} in (${whole(cached)} cached), ${known(output)} out`,
    ),
    tile(
      'Cost a record',
      known(run.cost_per_record),
      run.cost === null ? 'needs usage and a price' : `${figure(run.cost)} in all`,
    ),
  )}${reasons.length > 0 && grid(panel('Reasons for rejection', 'draws', bars('Rejections', reasons)))}`;
}

function facetPanel(
  [heading, { distinct, possible, covered, spread, counts, missing }]: [string, Facet],
  records: number,
): Part {
  if (distinct === 0 && !possible) return false;
  const gaps = (possible ?? 0) - (covered ?? 0);
  const [least, most] = spread.map(whole);
  const all = largestFirst(counts);
  const top = heading === 'rules' ? all : distinct > MOST_BARS && least === most ? [] : all.slice(0, MOST_BARS);
  // The counts of the commonest alone give no shares.
  const total = all.length === distinct && all.reduce((sum, [, count]) => sum + count, 0);
  const format = (count: number): string => (total ? `${whole(count)} · ${percent(count / total)}` : whole(count));
  const rest = top.length > 0 ? all.slice(top.length) : [];
  const evenness =
    least === most
      ? `Each of the ${whole(distinct)} is in the same number of records: ${most}.`
      : `The commonest of ${whole(distinct)}. Each is in ${least} to ${most} records.`;
  return panel(
    words(heading),
    possible ? `${whole(covered!)} of ${whole(possible)} covered` : `${whole(distinct)} different`,
    top.length > 0 && bars(words(heading), top, format),
    distinct > top.length && remark(evenness),
    top.length > 0 &&
      total !== false &&
      total !== records &&
      remark(`Shares are of all ${whole(total)} uses, and not of the records.`),
    covered !== null &&
      covered > 0 &&
      distinct > covered &&
      remark(`With ${whole(distinct - covered)} more that are built in, or not in the pools.`),
    total !== false &&
      rest.length > 0 &&
      html`<details><summary>The other ${whole(rest.length)}</summary>${bars(`other ${words(heading)}`, rest, format, top[0]![1])}</details>`,
    gaps > 0 &&
      html`<details ${gaps <= MOST_BARS ? 'open' : ''}><summary>${whole(gaps)} missing</summary>
<p>${missing.join(' · ')}${gaps > missing.length ? ' · …' : ''}</p></details>`,
  );
}

export function coverageSection({ coverage, records }: Report): Part {
  return grid(...Object.entries(coverage).map((facet) => facetPanel(facet, records)));
}

export function diversitySection({ diversity }: Report): Part {
  const { sample, distinct_n, compression_ratio, words: lengths, vendi } = diversity;
  const phrasePanel = (title: string, phrases: Phrase[]): Part => {
    const rates = phrases.map(({ text, rate }): [string, number] => [text, rate]);
    return panel(
      title,
      'share of records',
      rates.length > 0 ? bars(title, rates, percent) : remark('None is repeated.'),
    );
  };
  const nGrams = panel(
    'Distinct n-grams',
    `in ${whole(sample)} records`,
    bars(
      'Distinct n-grams',
      Object.entries(distinct_n).map(([n, rate]) => [`distinct-${n}`, rate ?? 0]),
      figure,
    ),
    remark(
      `Different n-grams over all n-grams. The compression ratio is ${figure(compression_ratio)}; lower is more varied.`,
    ),
  );
  return html`${grid(
    vendi &&
      panel(
        'Vendi score',
        vendi.model,
        vendiCurve(vendi),
        vendi.reference &&
          remark("The ISE corpus's scores at 200 and 43,956 are published, and those between are read off its plot."),
      ),
    panel('Length', `median ${whole(lengths.median)} words`, lengthHistogram(lengths)),
    !vendi && nGrams,
    phrasePanel('Most used phrases', diversity.phrases),
    phrasePanel('Most used openings', diversity.openings),
    vendi && nGrams,
  )}`;
}

export function findingsSection({ duplicates, personal_data, secrets, damaged_text }: Report): Part {
  const count = (name: string, value: number, detail: string): Part =>
    tile(name, whole(value), detail, value > 0 ? 'bad' : 'good');
  const kinds = (found: TextFindings): string =>
    Object.entries(found.kinds)
      .map(([kind, records]) => `${kind} ${whole(records)}`)
      .join(', ') || 'records';
  const list = (title: string, { examples }: TextFindings): Part =>
    table(
      title,
      ['Line', 'Id', 'Holds'],
      examples.map((found) => [where(found), found.id, found.kinds.join(', ')]),
    );
  return html`${tiles(
    count('Exact duplicates', duplicates.exact, 'records'),
    count('Near duplicates', duplicates.near, `similarity from ${duplicates.threshold}`),
    count('Repeated ids', duplicates.repeated_ids, 'records'),
    count('Personal data', personal_data.records, kinds(personal_data)),
    count('Secrets', secrets.records, kinds(secrets)),
    count('Damaged text', damaged_text.records, kinds(damaged_text)),
  )}${grid(
    table(
      'The first duplicates',
      ['Line', 'Id', 'Repeats', 'Kind', 'Similarity'],
      duplicates.examples.map((copy) => [
        where(copy),
        copy.id,
        where(copy.repeats),
        copy.kind,
        figure(copy.similarity),
      ]),
    ),
    list('The first records with personal data', personal_data),
    list('The first records with secrets', secrets),
    list('The first records with damaged text', damaged_text),
  )}`;
}

export function labelSection({ scenarios }: Report): Part {
  if (!scenarios) return false;
  const rateTile = (name: string, { rate, count, of }: Share): Part =>
    tile(name, percent(rate), `${whole(count)} of ${whole(of)}`, count < of ? 'bad' : 'good');
  const failures = scenarios.failures.map((failure) => [where(failure), failure.id, failure.problems.join('; ')]);
  return html`${remark(`Worked out again from the catalog ${scenarios.catalog}, rules version ${scenarios.rules_version}.`)}${tiles(
    rateTile('Rule pass rate', scenarios.rule_pass_rate),
    rateTile('Execution correctness', scenarios.execution_correctness),
    rateTile('Policy consistency', scenarios.policy_consistency),
    tile('Stale', whole(scenarios.stale), 'made under other rules', scenarios.stale > 0 ? 'bad' : 'good'),
  )}${grid(table(`The first of ${whole(scenarios.failed)} that fail`, ['Line', 'Id', 'Problem'], failures))}`;
}

export function judgementSection({ audit, review }: Report): Part {
  if (!audit && !review) return false;
  return grid(
    audit &&
      panel(
        `Audit, model-labelled${audit.stale ? ' and stale' : ''}`,
        `${whole(audit.judged)} records; ${audit.judges.join(', ')}`,
        audit.judged > 0 &&
          intervals('Audit', [
            ['labels confirmed', audit.labels_confirmed],
            ['records wholly confirmed', audit.records_confirmed],
            ['coherent', audit.coherent],
            ['one real need', audit.real],
            ['has its inputs', audit.feasible],
            ['checks right', audit.checks],
            ['decoys confirmed', audit.decoys_confirmed],
            ['near decoys confirmed', audit.near_decoys_confirmed],
          ]),
        remark(
          'Bands are 95% intervals. Decoys are claims that no label makes: the fewer confirmed, the better the judge.',
        ),
      ),
    review &&
      panel(
        'Review',
        `${whole(review.accepted)} accepted, ${whole(review.rejected)} rejected`,
        review.accept_rate.of > 0 &&
          intervals('Review', [['all', review.accept_rate], ...Object.entries(review.by_label)]),
        remark(describeAcceptance(review)),
      ),
    table(
      'What the judge doubted',
      ['Line', 'Id', 'Faults', 'Its note'],
      audit?.doubts.map((doubt) => [where(doubt), doubt.id, doubt.faults.join('; '), doubt.note]) ?? [],
    ),
    table(
      'Rejections and comments in review',
      ['Line', 'Id', 'Decision', 'Comment'],
      review?.notes.map((note) => [where(note), note.id, note.decision, note.comment]) ?? [],
    ),
  );
}
