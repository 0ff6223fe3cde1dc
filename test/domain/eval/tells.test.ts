import { expect, test } from 'vitest';
import { tells } from '../../../src/domain/eval/tells.js';
import { openCatalog } from '../../../src/runtime/catalogs.js';
import { openWorkspace } from '../../../src/runtime/workspace.js';

const catalog = openCatalog('refund', openWorkspace({ env: {} }));

test.each([
  [
    'en',
    '2026-08-04',
    ['4 August 2026', 'Aug. 4th', '8/4/2026', '04/08/2026', '2026-08-04'],
    ['August 4, 2029', '14 August', '2025-08-04'],
  ],
  ['zh', '2026-08-04', ['到2026年8月4日', '8月4号'], ['2025年8月4日', '8月14日']],
  ['en', 'partly_refunded', ['It is partially refunded.', '**partly_refunded**'], ['It is refunded.']],
  ['en', 'refunded', ['It was Refunded.'], ['It is partly refunded.', "It hasn't been refunded."]],
  ['en', 'unpaid', ['Unpaid.', 'It has not been paid yet.'], ['It is paid.']],
  ['en', 'paid', ['It is paid.'], ['It is not paid.', 'It is unpaid.']],
  ['en', 'cancelled', ['It was canceled.'], ['I can look.']],
  ['en', 1200.5, ['$1,200.50'], ['ORD-1200.5', '200.5']],
])('in %s, %s is told in its usual spellings and by nothing else', (language, value, right, wrong) => {
  const told = (text) => tells(text, 'status', value, catalog.episodeWords(language));
  expect([right.filter((text) => !told(text)), wrong.filter(told)]).toEqual([[], []]);
});
