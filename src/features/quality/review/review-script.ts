import type { Review } from '../../../domain/records/reviews.js';

type State = Pick<Review, 'id' | 'decision' | 'comment'>;

/** Runs in the browser. It shows a decision, and moves on, only once the server has saved it. */
export function runReview(): void {
  /** In milliseconds: a record that has been shown for less is unread; a key that another follows sooner is typing. */
  const [GLANCE, PAUSE, PATIENCE] = [500, 300, 2000];
  const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];
  const byId = (id: string): HTMLElement => document.getElementById(id)!;
  const comment = byId('comment') as HTMLTextAreaElement;
  const [squares, slides, policies] = [all('.strip button'), all('.slide'), all('.policy')];
  const states = squares.map((square): State => JSON.parse(square.dataset.state!));
  const count = (decision: State['decision']): number => states.filter((state) => state.decision === decision).length;
  /** The decisions of this sitting, each with what it replaced. */
  const history: [index: number, before: State['decision']][] = [];
  const draft: { id: string; text: string } | null = JSON.parse(sessionStorage.getItem('draft') ?? 'null');
  const firstOpen = states.findIndex(({ decision }) => decision === 'undecided');
  let current = [states.findIndex(({ id }) => id === draft?.id), firstOpen, 0].find((index) => index >= 0)!;
  let shownAt = performance.now();
  /** The stored comment that the one in the box was begun from. */
  let basis = states[current]!.comment;
  let [isBusy, hasBrowsed, wantsReason, mayFinish] = [false, false, false, false];

  function say(text: string, tone = 'soft'): void {
    Object.assign(byId('status'), { textContent: text, className: tone });
  }

  function show(): void {
    states.forEach(({ decision }, index) => {
      slides[index]!.hidden = index !== current;
      squares[index]!.dataset.decision = decision;
      squares[index]!.ariaCurrent = String(index === current);
    });
    const { policy } = (slides[current]!.firstElementChild as HTMLElement).dataset;
    for (const [index, one] of policies.entries()) one.hidden = String(index) !== policy;
    for (const id of ['accept', 'reject']) byId(id).ariaPressed = String(states[current]!.decision === id);
    byId('progress').textContent =
      `record ${current + 1} of ${states.length} · ${count('accept')} accepted · ${count('reject')} rejected`;
  }

  function turnTo(index: number): void {
    comment.blur();
    wantsReason = false;
    if (index !== current && states[index]) {
      current = index;
      basis = comment.value = states[current]!.comment;
      shownAt = performance.now();
      scrollTo(0, 0);
    }
    show();
  }

  /** Every answer has all the decisions, so those of another tab show too. */
  async function post(path: string, body: object): Promise<void> {
    const token = new URLSearchParams(location.search).get('token') ?? '';
    const headers = { 'content-type': 'application/json', 'x-review-token': token };
    const response = await fetch(path, { method: 'POST', headers, body: JSON.stringify(body), keepalive: true });
    if (!response.ok) throw new Error(await response.text());
    const stored = new Map(((await response.json()) as State[]).map((state) => [state.id, state]));
    for (const [index, { id }] of states.entries()) states[index] = stored.get(id) ?? states[index]!;
  }

  /** Sends only what has changed, so that it cannot undo what another tab has saved. */
  async function save(decision?: State['decision']): Promise<void> {
    const [text, { id }] = [comment.value.trim(), states[current]!];
    if (!decision && text === basis) return;
    await post('/decisions', { id, decision, ...(text !== basis && { comment: text, basis }) });
    basis = states[current]!.comment;
    if (comment.value.trim() === text) {
      comment.value = basis;
      sessionStorage.removeItem('draft');
    }
    say(count('undecided') === 0 ? 'Saved. Every record is decided: press Q to finish.' : 'Saved.');
    show();
  }

  /** One thing at a time: what is pressed meanwhile is dropped. */
  async function act(action: () => Promise<void>): Promise<void> {
    if (isBusy) return;
    isBusy = true;
    say('');
    const slow = setTimeout(
      () => say('Not saved yet: the review command does not answer. Is it suspended?', 'bad'),
      PATIENCE,
    );
    try {
      await action();
    } catch (error) {
      say(`Not saved: ${(error as Error).message}. Is the review command still running?`, 'bad');
    }
    clearTimeout(slow);
    isBusy = false;
  }

  async function decide(decision: 'accept' | 'reject'): Promise<void> {
    if (performance.now() - shownAt < GLANCE)
      return say('That came too soon after this record was shown, so nothing was decided.');
    const before = states[current]!.decision;
    if (decision === 'reject') comment.focus();
    await save(decision);
    if (before !== decision) history.push([current, before]);
    hasBrowsed = false;
    if (decision === 'accept') return turnTo(current + 1);
    wantsReason = true;
    say('Rejected, and saved. Type a reason if you like, and press Enter to go on.');
  }

  async function browse(index: number): Promise<void> {
    await save();
    hasBrowsed = true;
    turnTo(index);
  }

  const actions: Record<string, () => Promise<void>> = {
    accept: () => decide('accept'),
    reject: () => decide('reject'),
    back: () => browse(current - 1),
    next: () => browse(current + 1),
    async undo() {
      const isOwn = (hasBrowsed || history.length === 0) && states[current]!.decision !== 'undecided';
      const [index, before] = isOwn ? [current, 'undecided' as const] : (history.at(-1) ?? []);
      if (index === undefined) return say('There is nothing to undo.');
      await save();
      turnTo(index);
      await save(before);
      if (!isOwn) history.pop();
      hasBrowsed = false;
    },
    async finish() {
      await save();
      await post('/finish', {});
      for (const part of all('.work')) part.hidden = true;
      say('Finished, and every decision is saved. You can close this tab.', 'good');
    },
  };

  function type(text: string): void {
    comment.focus();
    comment.value += text;
    comment.dispatchEvent(new Event('input'));
  }

  const letters: Record<string, string> = {
    a: 'accept',
    r: 'reject',
    u: 'undo',
    k: 'back',
    j: 'next',
    q: 'finish',
    c: '',
  };
  function obey(letter: string): void {
    if (letter === 'c') comment.focus();
    else if (letter !== 'q' || count('undecided') === 0) void act(actions[letters[letter]!]!);
    else {
      mayFinish = true;
      say(`${count('undecided')} records are undecided. Press Enter to finish all the same.`);
    }
  }

  /** A letter waits a moment, since it may be the first of a word. */
  let held: { key: string; timer: ReturnType<typeof setTimeout> } | undefined;
  function onLetter(key: string, isRepeat: boolean): void {
    const first = held;
    clearTimeout(first?.timer);
    held = undefined;
    if (isRepeat) return;
    if (first && first.key !== key) type(/c/i.test(first.key) && key === ' ' ? '' : first.key + key);
    else if (!Object.hasOwn(letters, key.toLowerCase())) type(key);
    else {
      const timer = setTimeout(() => {
        held = undefined;
        obey(key.toLowerCase());
      }, PAUSE);
      held = { key, timer };
    }
  }

  document.onkeydown = (event) => {
    const { key, target, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || all('.work')[0]!.hidden) return;
    const confirms = mayFinish && key === 'Enter';
    mayFinish = false;
    if (confirms) void act(actions.finish!);
    else if (target === comment) {
      if (key !== 'Escape' && (key !== 'Enter' || event.shiftKey)) return;
      void act(async () => {
        await save();
        turnTo(current + Number(wantsReason && key === 'Enter'));
      });
    } else if (key === 'ArrowLeft' || key === 'ArrowRight')
      void act(key === 'ArrowLeft' ? actions.back! : actions.next!);
    else if (key.length === 1 && (key !== ' ' || held)) onLetter(key, repeat);
    else return;
    event.preventDefault();
  };
  comment.oninput = () =>
    sessionStorage.setItem('draft', JSON.stringify({ id: states[current]!.id, text: comment.value }));
  window.onpagehide = () => void save().catch(() => {});
  window.onfocus = () => void post('/states', {}).then(show, () => {});
  const press = (button: HTMLElement, action: () => Promise<void>): void => {
    button.onclick = ({ detail }) => {
      // With the focus, Space or Enter would press it again for the next record.
      button.blur();
      if (detail < 2 || ['back', 'next'].includes(button.id)) void act(action);
    };
  };
  for (const [id, action] of Object.entries(actions)) press(byId(id), action);
  for (const [index, square] of squares.entries()) press(square, () => browse(index));
  comment.value = draft?.id === states[current]!.id ? draft.text : basis;
  show();
}
