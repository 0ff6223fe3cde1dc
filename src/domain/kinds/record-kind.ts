import type { Message, ToolDefinition } from '../../contracts/chat.js';
import type { ProblemAt } from '../../lib/input/validate.js';
import type { Share } from '../../lib/rate.js';
import type { Facet } from '../coverage/facet.js';
import type { IntentSpace } from '../coverage/intent-coverage.js';
import type { RecheckReport } from '../coverage/rechecks.js';
import type { Claims, Judged } from '../judging/claims.js';
import type { Citation } from '../records/citation.js';
import type { Episode } from '../records/episode.js';
import type { Intent, IntentFile, Scenario } from '../records/schemas.js';
import type { Policy, PolicyOf } from '../world/policy.js';
import type { Columns } from './columns.js';

export type StoredRecord = Intent | Scenario | Episode;
/** Also the name of the kind's file, without `.jsonl`. */
export type KindName = 'intents' | 'scenarios' | 'episodes';

/** What a dataset's records were made from, as far as it can be found. */
export interface Origins {
  pools(): IntentSpace;
  policyOf: PolicyOf;
}

/** The part of a report that depends on the kind of record. */
export interface KindFigures {
  coverage: Record<string, Facet>;
  /** Intents: the labelled tasks whose evidence stands in the text. */
  evidence: Share | null;
  /** The labels, worked out again from the catalog. */
  scenarios: RecheckReport | null;
  /** What could not be measured, and why. */
  notes: string[];
}

export interface KindMeter<Item> {
  add(record: Item, place: Citation): void;
  result(): KindFigures;
}

/** One way to keep related records in the same split. */
export interface Grouping<Item = StoredRecord> {
  /** Records that share this stay together. Empty for one that belongs to no group. */
  key(record: Item): string;
  /** Only records with the same scope can be near duplicates. Without it, any two can. */
  scope?(record: Item): number;
  /** What is to have the same share in every split, besides label and language. */
  traits(record: Item): string[];
  /** How much an uneven trait counts, by its first word. The default is 1. */
  weights: Readonly<Record<string, number>>;
  /** The first word of the traits that every split should have. A split that lacks one is named in a warning. */
  inEverySplit?: string;
  /** What to try when the groups do not allow the ratios. */
  remedy(hasNearLinks: boolean): string;
}

/** A record as the pages show it. All of it is plain text. */
export interface RecordView {
  about: string[];
  /** A fact with `evidence` shares its number and colour with those words of the record's text. One that `decides` or `warns` stands out. */
  facts: { term: string; detail: string; evidence?: string; decides?: boolean; warns?: boolean }[];
  /** Records of the world, with the indexes of those in question. */
  tables?: { name: string; rows: readonly object[]; meant: readonly number[] }[];
  /** What the agent is told. Many records share it. */
  policy?: string;
  files?: readonly IntentFile[];
  /** Shown in place of the record's text. A call and its result are `data`. */
  conversation?: { speaker: string; text: string; data?: boolean }[];
}

/** A record as a training example. */
export interface Conversation {
  id: string;
  /** For a format that has no place for them. */
  labels: object;
  system: string;
  /** All of the catalog's, since offering only the needed one would give the answer away. */
  tools: readonly ToolDefinition[];
  /** After the system's. */
  messages: Message[];
}

/** For records that are made from a catalog. */
export interface CatalogUse<Item> {
  /** Records that share any of these share a catalog. The first is the surest. */
  keys(record: Item): string[];
  /** Throws an InputError if the record cannot be taught under this policy. */
  conversation(record: Item, policy: () => Policy, at: ProblemAt, notice: (message: string) => void): Conversation;
}

/** All that the dataset commands know of one kind of record. */
export interface RecordKind<Item = StoredRecord> {
  name: KindName;
  /** One of them, with its article. */
  noun: string;

  // Reading
  /** A line with this key is of this kind. */
  marker: string;
  /** Fills in what lines from other tools and earlier formats lack. */
  read(value: unknown, at: ProblemAt): Item;
  /** What the user says, without any files. Duplicates and diversity are judged on it. */
  text(record: Item): string;
  label(record: Item): string;
  /** All the free text that a model would be trained on or prompted with. */
  freeText(record: Item): string;

  // Comparing
  /** Two records are exact duplicates when this is the same. */
  duplicateKey(record: Item): string;
  /** Why records that read alike are no duplicates. Without it they are. */
  exactOnly?: string;
  /** The id for a record whose own is taken, from the hash of its `duplicateKey`. */
  newId(record: Item, hash: string): string;
  /** The metadata keys under which two records that belong together share a value. */
  links: readonly string[];

  // Grouping
  /** By the name after --by. The first is the default. */
  groupings: Readonly<Record<string, Grouping<Item>>>;
  /** A sample for review has each of these in proportion. */
  stratum(record: Item): string;

  // Showing and judging
  view(record: Item, origins: Origins): RecordView;
  /** What a reviewer says of a record by accepting it. */
  acceptMeans: string;
  meter(origins: Origins): KindMeter<Item>;
  /** The heading of the coverage that a report leads with. */
  mainCoverage: string;
  /** Whether its Vendi score can be set beside that of the ISE corpus. */
  likeIseCorpus: boolean;
  claims(origins: Origins): Claims<Item>;
  judged(record: Item): Judged;
  /** The labels that a judge's verdict is about. A change in them outdates it. */
  judgedLabels(record: Item): unknown[];

  // Exporting
  /** The schema of the typed exports. It does not depend on the data, so exports of any two runs can be joined. */
  columns: Columns;
  /** More columns for people who read a spreadsheet, by name. */
  sheetColumns: Readonly<Record<string, SheetColumn<Item>>>;
  /** The keys that `read` lets through and that have no column. */
  keysWithoutColumn(record: Item): string[];
  datasetCard: { title: string; about: string; fields: Readonly<Record<string, string>> };
  catalog?: CatalogUse<Item>;
  /** The files of a folder in which an agent can be set to work. Throws an InputError if a path cannot be written. */
  folder?(record: Item, at: ProblemAt): FolderEntry[];
}

/** A file or, with no content, an empty folder. */
export interface FolderEntry {
  path: string;
  content?: string;
}

interface SheetColumn<Item> {
  valueIn(record: Item): unknown;
}
