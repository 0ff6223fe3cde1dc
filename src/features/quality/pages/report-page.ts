import { basename, dirname } from 'node:path';
import { html } from 'hono/html';
import type { Origins } from '../../../domain/kinds/record-kind.js';
import { kindNamed } from '../../../domain/kinds/record-kinds.js';
import type { Row } from '../../../domain/records/row.js';
import { capitalised, figure, percent, whole } from '../../../lib/text/format.js';
import type { Report } from '../report/report.js';
import { type Part, tile, tiles, where } from './blocks.js';
import { browseExamples } from './browse-examples.js';
import { type Markup, page } from './page.js';
import { recordCards } from './record-card.js';
import * as sections from './report-sections.js';

function exampleSection(examples: readonly Row[], origins: Origins): Markup {
  const { cards, policies } = recordCards(examples, origins);
  const labels = [...new Set(examples.map(({ label }) => label))];
  return html`<div class="controls">
<input id="search" type="search" placeholder="Search the examples" aria-label="Search the examples">
<select id="label" aria-label="Label"><option value="">All labels</option>${labels.map((label) => html`<option value="${label}">${label}</option>`)}</select>
<span id="matches" class="soft"></span>
</div>
${policies}${cards}<button id="more" hidden>Show more</button>`;
}

function secretAlert({ secrets: { records, examples } }: Report): Part {
  const holds = records === 1 ? 'record holds' : 'records hold';
  return (
    records > 0 &&
    html`<p class="card alert" role="alert"><b class="bad">${whole(records)} ${holds} a key or another secret</b>, first at ${where(examples[0]!)}. <a href="#duplicates">See which</a>.</p>`
  );
}

function headline({
  records,
  kind,
  yield: run,
  coverage,
  duplicates,
  diversity,
  evidence,
  scenarios,
  audit,
  review,
}: Report): Markup {
  const { mainCoverage } = kindNamed(kind);
  const { covered, possible, distinct } = coverage[mainCoverage]!;
  const { vendi, distinct_n, sample } = diversity;
  return tiles(
    tile('Records', whole(records), kind),
    run && tile('Pass rate', percent(run.pass_rate), `of ${whole(run.accepted + run.rejected)} draws`),
    tile(
      `${capitalised(mainCoverage)} covered`,
      whole(covered ?? distinct),
      possible ? `of ${whole(possible)}` : 'different',
    ),
    tile('Duplicates', percent(duplicates.rate), `${whole(duplicates.exact)} exact, ${whole(duplicates.near)} near`),
    vendi
      ? tile('Vendi score', figure(vendi.score), `at ${whole(vendi.sample)} records`)
      : tile('Distinct-3', figure(distinct_n[3] ?? 0), `at ${whole(sample)} records`),
    evidence && tile('Evidence', percent(evidence.rate), `of ${whole(evidence.of)} tasks`),
    review?.accept_rate.interval &&
      tile(
        'Accepted in review',
        percent(review.accept_rate.rate),
        review.accept_rate.interval.map(percent).join(' to '),
      ),
    scenarios && tile('Failing labels', whole(scenarios.failed), 'rechecked', scenarios.failed > 0 ? 'bad' : 'good'),
    audit &&
      tile('Labels confirmed', percent(audit.labels_confirmed.rate), audit.stale ? 'stale audit' : 'model-labelled'),
  );
}

/** The whole report as one HTML file that loads nothing. */
export function reportPage(report: Report, examples: readonly Row[], origins: Origins): string {
  const { files, models, languages, notes, passed, seed, version } = report;
  // The page gets passed around, so it leaves out where on the machine the files lie.
  const title = files.map((file) => `${basename(dirname(file))}/${basename(file)}`.replace(/^\.\//, '')).join(', ');
  const all: [string, Part][] = [
    [passed ? 'Thresholds met' : 'Thresholds missed', sections.thresholdSection(report)],
    ['Labels', sections.labelSection(report)],
    ['Diversity', sections.diversitySection(report)],
    ['Coverage', sections.coverageSection(report)],
    ['Audit and review', sections.judgementSection(report)],
    ['Yield', sections.yieldSection(report)],
    ['Duplicates and leaks', sections.findingsSection(report)],
    ['Examples', exampleSection(examples, origins)],
  ];
  const parts = all.filter(([, content]) => content);
  const anchor = (name: string): string => name.split(' ')[0]!.toLowerCase();
  const some = (counts: object): string => Object.keys(counts).slice(0, 5).join(', ');
  const body = html`<main>
<h1>${title}</h1>
<p class="soft">Written by: ${some(models)} · Language: ${some(languages)} · Sample seed: ${seed} · intent-creator ${version}</p>
<nav>${parts.map(([name]) => html`<a href="#${anchor(name)}">${name}</a>`)}</nav>
${secretAlert(report)}${headline(report)}
${notes.length > 0 && html`<ul class="card notes">${notes.map((note) => html`<li>${note}</li>`)}</ul>`}
${parts.map(([name, content]) => html`<section id="${anchor(name)}"><h2>${name}</h2>${content}</section>`)}
</main>`;
  return page({ title: `Report on ${title}`, body, script: browseExamples });
}
