import { html } from 'hono/html';
import type { Origins } from '../../../domain/kinds/record-kind.js';
import type { Review } from '../../../domain/records/reviews.js';
import type { Row } from '../../../domain/records/row.js';
import { page } from '../pages/page.js';
import { recordCards } from '../pages/record-card.js';
import { runReview } from './review-script.js';

export const LONGEST_COMMENT = 5000;

export function reviewPage(
  title: string,
  rows: readonly Row[],
  origins: Origins,
  reviews: ReadonlyMap<string, Review>,
): string {
  const { cards, policies } = recordCards(rows, origins);
  const squares = rows.map(({ id }, index) => {
    const { decision = 'undecided', comment = '' } = reviews.get(id) ?? {};
    // As JSON, since an attribute does not keep every character that an id may hold.
    const state = JSON.stringify({ id, decision, comment });
    return html`<button tabindex="-1" aria-label="Record ${index + 1}" data-state="${state}"></button>`;
  });
  const body = html`<main class="narrow">
<h1>Review</h1>
<p class="soft">${title} · <span id="progress"></span></p>
<div class="work">
<p class="soft"><b>Accept</b> means that ${rows[0]!.kind.acceptMeans}. <b>Reject</b> leaves the record out of what dedup, split and export write.</p>
<div class="strip">${squares}</div>
${cards.map((card) => html`<div class="slide" hidden>${card}</div>`)}
${policies}
</div>
<div class="bar">
<p id="status" role="status"></p>
<div class="work">
<textarea id="comment" rows="1" maxlength="${LONGEST_COMMENT}" aria-label="Comment" placeholder="Comment: C or just type, and Enter to save"></textarea>
<div class="controls">
<button id="accept">Accept <kbd>A</kbd></button>
<button id="reject">Reject <kbd>R</kbd></button>
<button id="undo">Undo <kbd>U</kbd></button>
<button id="back">Back <kbd>←</kbd></button>
<button id="next">Next <kbd>→</kbd></button>
<button id="finish">Finish <kbd>Q</kbd></button>
</div>
</div>
</div>
</main>`;
  return page({ title: `Review of ${title}`, body, script: runReview });
}
