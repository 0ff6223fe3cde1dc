/** Runs in the browser: filters the examples, marks what was searched for, and shows a few at a time. */
export function browseExamples(): void {
  const step = 6;
  const search = document.querySelector<HTMLInputElement>('#search')!;
  const label = document.querySelector<HTMLSelectElement>('#label')!;
  const more = document.querySelector<HTMLElement>('#more')!;
  const cards = [...document.querySelectorAll<HTMLElement>('.record')];
  const blocksOf = (card: Element): Element[] => [
    ...card.querySelectorAll('header > *, .text, .turns span, figcaption, pre, td, .fields li, dt, dd'),
  ];

  /** A match may run across the marks of evidence, so each text node gets its part of it. */
  function mark(block: Element, pattern: RegExp): void {
    const spans = [...block.textContent.matchAll(pattern)].map(
      ({ 0: text, index }) => [index, index + text.length] as const,
    );
    const nodes: [node: Text, start: number][] = [];
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    for (let start = 0; walker.nextNode(); start += (walker.currentNode as Text).length)
      nodes.push([walker.currentNode as Text, start]);
    for (const [from, to] of spans.reverse()) {
      for (const [node, start] of nodes.filter(([text, first]) => first < to && first + text.length > from)) {
        const range = new Range();
        range.setStart(node, Math.max(0, from - start));
        range.setEnd(node, Math.min(node.length, to - start));
        range.surroundContents(Object.assign(document.createElement('mark'), { className: 'hit' }));
      }
    }
  }

  let most = step;
  function show(count: number): void {
    most = count;
    for (const hit of document.querySelectorAll('.hit')) hit.replaceWith(...hit.childNodes);
    const wanted = search.value.match(/\S+/g)?.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')) ?? [];
    const pattern = new RegExp(wanted.join('|'), 'gi');
    let matches = 0;
    for (const card of cards) {
      const found =
        wanted.length > 0 ? blocksOf(card).filter(({ textContent }) => textContent.search(pattern) >= 0) : [];
      const has = (word: string): boolean => found.some(({ textContent }) => new RegExp(word, 'i').test(textContent));
      const fits = (!label.value || card.dataset.label === label.value) && wanted.every(has);
      card.hidden = !fits || ++matches > most;
      if (card.hidden) continue;
      card.normalize();
      for (const block of found) mark(block, pattern);
    }
    more.hidden = matches <= most;
    document.querySelector('#matches')!.textContent = `${matches} of ${cards.length} sampled records`;
  }
  search.oninput = () => show(step);
  label.oninput = () => show(step);
  more.onclick = () => show(most + 2 * step);
  show(step);
}
