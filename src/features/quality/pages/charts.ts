import { html } from 'hono/html';
import type { Estimate } from '../../../lib/rate.js';
import { figure, percent, whole } from '../../../lib/text/format.js';
import type { Lengths } from '../report/lexical.js';
import type { VendiReport } from '../report/vendi.js';
import type { Markup } from './page.js';

// The charts are HTML, so that their text keeps its size and wraps at any width.

const width = (share: number): string => `${(100 * share).toFixed(2)}%`;

function rows(name: string, all: readonly [label: string, marks: Markup, value: string][]): Markup {
  const items = all.map(
    ([label, marks, value]) =>
      html`<li><span>${label}</span><span class="track">${marks}</span><span>${value}</span></li>`,
  );
  return html`<ul class="bars" aria-label="${name}">${items}</ul>`;
}

export function bars(
  name: string,
  values: readonly [string, number][],
  format = whole,
  most = Math.max(...values.map(([, value]) => value)),
): Markup {
  return rows(
    name,
    values.map(([label, value]) => [label, html`<i style="width:${width(value / most || 0)}"></i>`, format(value)]),
  );
}

/** Rates with their intervals, on a scale from 0 to 100%. */
export function intervals(name: string, estimates: readonly [string, Estimate][]): Markup {
  return rows(
    name,
    estimates.flatMap(([label, { rate, interval, of }]): [string, Markup, string][] => {
      if (!interval) return [];
      const [low, high] = interval;
      const marks = html`<i class="band" style="left:${width(low)};width:${width(high - low)}"></i><i class="dot" style="left:${width(rate!)}"></i>`;
      return [
        [`${label} (${whole(of)})`, marks, `${percent(rate)} (${Math.round(100 * low)}–${Math.round(100 * high)})`],
      ];
    }),
  );
}

export function lengthHistogram({ histogram, bin }: Lengths): Markup {
  const most = Math.max(...histogram);
  const columns = histogram.map(
    (count, index) =>
      html`<i style="height:${width(count / most)}" title="From ${index * bin} words: ${whole(count)}"></i>`,
  );
  const ticks = [0, 0.25, 0.5, 0.75, 1].map(
    (share) => html`<span>${Math.round(share * histogram.length * bin)}</span>`,
  );
  return html`<p class="soft">The tallest column has ${whole(most)} records.</p><div class="columns" role="img" aria-label="Length in words">${columns}</div><div class="ticks soft">${ticks}</div>`;
}

export function vendiCurve({ curve, reference }: VendiReport): Markup {
  const points = [
    ...curve.map((point) => ({ ...point, own: true })),
    ...(reference ?? []).map((point) => ({ ...point, own: false })),
  ];
  const most = Math.max(...points.map(({ score }) => score));
  return rows(
    'Vendi score by sample size',
    points
      .sort((one, other) => one.size - other.size)
      .map(({ size, score, own }) => [
        `${whole(size)} ${own ? 'records' : 'of the ISE corpus'}`,
        html`<i class="${own ? '' : 'second'}" style="width:${width(score / most)}"></i>`,
        figure(score),
      ]),
  );
}
