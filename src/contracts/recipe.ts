import type { AssistantMessage, ChatRequest, Role } from './chat.js';

/** Why a reply was rejected. */
export interface Problem {
  /** A stable name in snake case, under which rejections are summed up. */
  code: string;
  /** Shown to the model on the next draw, so it says what to do differently. */
  message: string;
  /** No other draw can do better, so the run stops with `message`. */
  stops?: boolean;
}

/** What made a record. Stored as `metadata.generation`. */
export interface Generation {
  format: number;
  version: string;
  seed: string;
  slot: number;
  backend: string;
  model: string;
  language: string;
}

/** The engine finds a run's own lines in the output file by the seed and slot that they carry. */
export interface GeneratedRecord {
  metadata: { generation: Generation };
}

export type Verdict<Item> = { record: Item } | { problems: Problem[] };

/** A whole reply. As a message, it can go into the history of a later request. */
export interface Answer {
  /** Its text has any reasoning removed. */
  message: AssistantMessage;
  /** For a record that this reply wrote. */
  generation: Generation;
}

export interface DrawContext<Item> {
  /** What was wrong with the draw before. Empty for the first. */
  feedback: readonly Problem[];
  /** Shows the record that the draw means to return. If it is a duplicate, the draw ends before its next request is paid for. */
  propose(record: Item): void;
  /** For a record that the latest reply led to, even if that was no whole answer. */
  generation(): Generation;
}

/** Yields requests, is fed what became of each, and returns a verdict. A cut-off, empty or withheld reply is a Problem. */
export type Steps<Result> = AsyncGenerator<ChatRequest, Result, Answer | Problem>;

/** One try at filling a slot. */
export interface Draw<Item> {
  /** Given the same answers it must make the same requests, since resuming and replay feed it the stored ones again. */
  run(context: DrawContext<Item>): Steps<Verdict<Item>>;
  /** It makes one request, so its reply and its verdict can share a line of the journal. */
  readonly singleRequest?: boolean;
  /** The verdict on what code writes with no model, for the `offline` backend. */
  draft?(generation: Generation): Verdict<Item> | Promise<Verdict<Item>>;
  /** Its language and its place in the mix, as in `en simple`. Records that were left out are replaced by these. */
  readonly stratum?: string;
  /** What --dry-run counts, by heading: `{ tier: ['simple'], domain: ['file-io'] }`. */
  facets?(): { [heading: string]: readonly string[] };
}

/**
 * Makes draw 0, 1, 2… of one slot. The result depends on the seed, the slot and the arguments alone.
 * `variant` is the recipe's variant at the time of the draw.
 */
export type Slot<Item> = (draw: number, variant: string | undefined) => Draw<Item>;

/** Decides what counts as a duplicate. */
export interface DuplicateGate<Item> {
  /** Takes note of a line that is in the file already, whoever wrote it. False if it is not of this kind. */
  remember(stored: unknown): boolean;
  /** Lets a new record in and remembers it, or says what it repeats. */
  admit(record: Item): Problem | undefined;
  /** Says what a record repeats, and does not remember it. Without it, duplicates are found only by `admit`. */
  check?(record: Item): Problem | undefined;
}

/** Settings that the plan depends on. Plain JSON: it is stored, compared on resuming, and reused by a replay. */
export interface PlanSettings {
  language: string;
}

export interface Planner<Item> {
  /** Plans a slot. Slots are asked for in rising order, and some may be skipped. */
  slot(index: number): Slot<Item>;
  /**
   * For records that refer to one another: the last word on a line of the run when the run ends, given
   * which of the run's slots are filled. Called again if the run is resumed. Undefined keeps the line.
   */
  revise?(line: Buffer, slot: number, isFilled: (slot: number) => boolean): Item | undefined;
}

/** About how many tokens a request takes and gives. */
export interface StepEstimate {
  role: Role;
  input: number;
  output: number;
}

/** One kind of data that the engine can make. It does no I/O. */
export interface Recipe<Item extends GeneratedRecord, Settings extends PlanSettings = PlanSettings> {
  /** Records go to `<name>.jsonl`, and the manifest and journal to `<name>.run/`. */
  readonly name: string;
  readonly settings: Settings;
  /** The roles that its requests name. --model is for the first. */
  readonly roles: readonly [Role, ...Role[]];
  /** A hash for each input that the plan depends on, such as a pool. An unfinished run refuses a change, unless it comes with an upgrade. */
  readonly inputs: Readonly<{ [name: string]: string }>;
  /** A way of prompting that may change while a run is unfinished. It is journalled with each reply. */
  readonly variant?: string;
  /** About how long a reply is, for the estimate of --dry-run. Defaults to 300. */
  readonly replyTokens?: number;
  /** The requests that usually follow a draw's first, for the same estimate. */
  readonly laterSteps?: readonly StepEstimate[];
  /** Plain JSON that the manifest notes for each command, such as which files were read. */
  readonly provenance?: object;
  /** What the user can do when the problem of that code keeps a run from finishing. */
  readonly remedies?: Readonly<{ [code: string]: string }>;
  /** `settings` are this recipe's own or, in a replay, the recorded ones. */
  planner(seed: string, settings: Settings): Planner<Item>;
  gate(): DuplicateGate<Item>;
  /** Where a fresh draw can make the same record: what names it, so that one that the user deleted stays out. */
  idOf?(record: Item): string;
  /** Throws an InputError if the slots from `first` cannot give `count` records, before anything is written. */
  checkCount?(first: number, count: number): void;
}

/** One remedy for several codes of rejection. */
export function remedyFor(codes: readonly string[], remedy: string): Record<string, string> {
  return Object.fromEntries(codes.map((code) => [code, remedy]));
}
