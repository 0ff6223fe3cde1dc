import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { openTab } from '../../../harness/browser.js';
import { project, until } from '../../../harness/cli.js';
import { FAKE_KEY, intentLine } from '../../../harness/intent-lines.js';

import { withSet } from '../../eval/evals.js';

const HOSTILE =
  '</script></svg></title>"\'><img src=x onerror="window.hit=1"><script>window.hit=1</script> &amp; 请帮我';
const DATA = [
  intentLine(HOSTILE, `Sort the invoices. ${HOSTILE}`, { tasks: { [HOSTILE]: 'Sort the invoices' } }),
  intentLine('two', `Chart the rain, then ${HOSTILE}`, { complexity: 'complex', tasks: { Chart: 'Chart the rain' } }),
  intentLine('three', 'Plan a menu for the week.', { complexity: 'medium', tasks: { Plan: '' } }),
].join('');

const expectNoInjection = async (page) =>
  expect(await page.evaluate('[window.hit, document.images.length, document.scripts.length]')).toEqual([
    undefined,
    0,
    1,
  ]);

test('the report draws charts, highlights evidence, filters examples and loads nothing', async (context) => {
  const { page, errors, requests } = await openTab(context);
  const work = project({ 'data.jsonl': DATA + intentLine('four', `Use ${FAKE_KEY} for it.`) });
  await work.run('report data.jsonl --output page.html');
  const url = pathToFileURL(work.path('page.html')).href;
  await page.goto(url);

  expect(await page.getByRole('alert').innerText()).toMatch(/^1 record holds a key/);
  await page.setViewportSize({ width: 390, height: 800 });
  const sizes = await page
    .locator('.bars span, .ticks span')
    .evaluateAll((all) => all.map((one) => Number.parseFloat(getComputedStyle(one).fontSize)));
  expect([Math.min(...sizes), await page.evaluate('document.documentElement.scrollWidth')]).toEqual([13, 390]);
  expect(await page.locator('[aria-label=tiers] li').first().textContent()).toBe('simple2 · 50%');
  expect(await page.locator('[aria-label=tasks] li > :first-child').allTextContents()).toContain(HOSTILE);
  await page.fill('#search', 'RAIN, menu');
  expect(await page.locator('.record:visible').count()).toBe(0);
  await page.fill('#search', 'then RAIN,');
  expect(await page.locator('.hit').allTextContents()).toEqual(['rain', ',', 'then']);
  await page.fill('#search', 'INVOICES');
  expect(await page.locator('.record:visible .text').allTextContents()).toEqual([`Sort the invoices. ${HOSTILE}`]);
  await page.fill('#search', '');
  await page.selectOption('#label', 'complex');
  expect(await page.locator('.record:visible .text mark').allTextContents()).toEqual(['Chart the rain']);
  expect(await page.locator('.record:visible mark[data-task="1"]').allTextContents()).toEqual([
    'Chart the rain',
    'Chart',
  ]);
  await expectNoInjection(page);
  expect([errors, requests]).toEqual([[], [url]]);
});

async function openReview(context, work = project({ 'data.jsonl': DATA }), path = 'data.jsonl') {
  const command = work.start(`review ${path}`);
  await until(() => command.output.stdout.endsWith('\n'));
  async function open() {
    const tab = await openTab(context);
    const { page } = tab;
    // The page's clock moves only when the reviewer waits.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(1000);
    await page.goto(command.output.stdout.trim());
    const wait = () => page.clock.runFor(1100);
    const press = async (key) => {
      await wait();
      await page.keyboard.press(key);
      await page.clock.runFor(710);
    };
    return { ...tab, wait, press, shows: (text) => page.getByText(text).waitFor() };
  }
  const saved = () => [
    ...new Map(
      work.lines('data.review/reviews.jsonl').map(({ id, decision, comment }) => [id, `${decision} ${comment}`.trim()]),
    ).values(),
  ];
  return { ...(await open()), ...command, open, saved };
}

test('a review is done with the keyboard, and a reason or a draft stays with its record', async (context) => {
  const { page, errors, done, saved, press, wait, shows } = await openReview(context);
  await press('a');
  await shows('record 2 of 3 · 1 accepted');
  await wait();
  await page.keyboard.type('rtoo <b>vague\n');
  await shows('record 3 of 3');
  expect(saved()).toEqual(['accept', 'reject too <b>vague']);

  await wait();
  for (const key of 'a rare quote') {
    await page.keyboard.press(key);
    await page.clock.runFor(450);
  }
  await page.reload();
  expect(await page.inputValue('#comment')).toBe('a rare quote');
  await expectNoInjection(page);
  await press('q');
  await press('Enter');
  await shows('Finished');
  expect(saved()[2]).toBe('undecided a rare quote');
  expect(await done).toMatchObject({ code: 0, stderr: expect.stringContaining('1 are accepted and 1 rejected') });
  expect(errors).toEqual([]);
});

test('no slip decides an unread record, and undo takes back what was last done', async (context) => {
  const { page, saved, press, wait, shows } = await openReview(context);
  await wait();
  await page.dblclick('#accept');
  await shows('record 2 of 3');
  await page.click('#accept');
  await shows('too soon');
  for (const key of ['Space', 'Enter', 'a']) await press(key);
  await shows('record 3 of 3 · 2 accepted');
  for (const place of [2, 1]) {
    await press('ArrowLeft');
    await shows(`record ${place} of 3`);
  }
  await press('r');
  await shows('Type a reason');
  await press('Enter');
  await shows('record 2 of 3');
  await press('u');
  await shows('record 1 of 3 · 2 accepted · 0 rejected');
  expect(saved()).toEqual(['accept', 'accept']);
});

test("a second tab undoes nothing of the first's", async (context) => {
  const first = await openReview(context);
  const second = await first.open();
  await first.press('r');
  await first.shows('Type a reason');
  await first.page.keyboard.type('wrong\n');
  await first.shows('record 2 of 3');
  await second.page.keyboard.type('hm\n');
  await second.shows('record 1 of 3 · 0 accepted · 1 rejected');
  await until(() => first.saved()[0].includes('hm'));
  expect(first.saved()).toEqual(['reject wrong\nhm']);
});

test('with the command suspended or stopped, the page stays and says so in view', async (context) => {
  const { page, child, done, press, shows } = await openReview(context);
  await page.setViewportSize({ width: 390, height: 300 });
  child.kill('SIGSTOP');
  await press('a');
  await page.clock.runFor(3000);
  await shows('Not saved yet');
  expect(await page.textContent('#progress')).toBe('record 1 of 3 · 0 accepted · 0 rejected');
  child.kill('SIGCONT');
  await shows('record 2 of 3 · 1 accepted');
  child.kill('SIGTERM');
  await done;
  await press('a');
  await shows('Not saved:');
  expect(await page.textContent('#progress')).toBe('record 2 of 3 · 1 accepted · 0 rejected');
  const { y, height } = await page.locator('#status').boundingBox();
  expect([y > 0, y + height < 300]).toEqual([true, true]);
});

test('a scenario shows its policy, its rule and the record in question, and that a label is false', async (context) => {
  const work = project({ 'config.yaml': 'scenarios: { mix: { none: 1 }, questions: 0 }' });
  await work.run('scenarios refund --backend offline --seed 1 --count 1 --output run');
  const [record] = work.lines('run/scenarios.jsonl');
  record.context.orders.find(({ id }) => id === record.metadata.entity).status = 'cancelled';
  work.write('run/scenarios.jsonl', `${JSON.stringify(record)}\n`);
  const { page } = await openReview(context, work, 'run');
  expect(await page.locator('.meant').innerText()).toMatch(new RegExp(`${record.metadata.entity}.*cancelled`, 's'));
  expect(await page.locator('main').innerText()).toMatch(
    /Accept means.*catalog disagrees.*order_not_refundable.*Any other refund goes ahead/s,
  );
  expect(await page.locator('.policy:visible').textContent()).toContain('max_refund');
});

test('the report of an eval shows failures beside their reference with the wrong step marked, and compares two agents', async (context) => {
  const { page, errors } = await openTab(context);
  const { score, run, path } = await withSet('refund', 40);
  await score(undefined, { output: 'good' });
  const { failures } = await score(({ act }) => (act === 'answer' ? '<img src=x> Who knows?' : undefined), {
    output: 'bad',
  });
  const { comparison } = (await run('report bad --compare good --json')).json();
  expect(comparison).toMatchObject({ better: [], difference: expect.closeTo(-failures[0].count / 40) });
  expect(comparison.interval[1]).toBeLessThan(0);
  await page.goto(pathToFileURL(path('bad/report.html')).href);
  expect(await page.locator('article .wrong').allInnerTexts()).toEqual(
    Array(failures[0].count).fill(expect.stringContaining('<img src=x>')),
  );
  expect(await page.locator('article h3').nth(1).innerText()).toMatch(/reference/i);
  expect(errors).toEqual([]);
});
