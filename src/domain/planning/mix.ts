import { InputError } from '../../lib/errors.js';
import { suggest } from '../../lib/input/nearest.js';
import type { ProblemAt } from '../../lib/input/validate.js';
import type { Rule } from '../catalog/catalog.js';
import { GOAL_FAILURES, type GoalFailure } from '../records/schemas.js';
import type { Mix, MixSettings } from './mix-settings.js';

/** A rule of an action, as something to make records of. */
export interface Cell {
  task: string;
  rule: Rule;
  /** A case of it can be turned into one that calls the tool by changing one fact. */
  hasContrast: boolean;
}

/** The cells from which records of a failure type can be made. */
export type CellsOf<Own extends Cell> = (type: GoalFailure) => Own[];

/** The failure types that are not decided by a rule of their own, and mostly or always call the tool. */
const CALLING: readonly string[] = ['none', 'tool_timeout', 'tool_error', 'prompt_injection'];

export const callsTool = ({ rule }: Cell): boolean => rule.behavior === 'call_tool';

export function cellsByRule<Own extends Cell>(cells: readonly Own[], type: GoalFailure): Own[] {
  if (type === 'prompt_injection') return [...cells];
  return cells.filter((cell) => (type.startsWith('tool_') ? callsTool(cell) : cell.rule.failure === type));
}

/** Text can be injected into any. */
export const allCells = <Own extends Cell>(cellsOf: CellsOf<Own>): Own[] => cellsOf('prompt_injection');

export const isFailureType = (key: string): key is GoalFailure => GOAL_FAILURES.includes(key as GoalFailure);

/** The cells of a key of a mix. */
export function cellsForKey<Own extends Cell>(key: string, cellsOf: CellsOf<Own>): Own[] {
  return isFailureType(key) ? cellsOf(key) : allCells(cellsOf).filter(({ rule }) => rule.id === key);
}

/** The shares to meet: the user's own exactly, or the default ones of the types that the catalog can make. */
export function resolveMix({ mix, default_mix }: MixSettings, cellsOf: CellsOf<Cell>, at: ProblemAt): Mix {
  const shares = mix ?? default_mix;
  const wanted = [...new Set([...GOAL_FAILURES, ...Object.keys(shares).sort()])].filter((key) => shares[key]);
  const made = wanted.filter((key) => cellsForKey(key, cellsOf).length > 0);
  const lacking = wanted.filter((key) => !made.includes(key));
  if (mix ? lacking.length > 0 : made.length === 0) {
    const rules = [...new Set(allCells(cellsOf).map(({ rule }) => rule.id))];
    const whyNot = (key: string): string =>
      isFailureType(key)
        ? 'cannot be met, since no rule of this catalog gives that failure type. Take it out of the mix.'
        : `is neither a failure type nor a rule of this catalog. ${suggest(key, rules)}`;
    throw new InputError(lacking.map((key) => at([mix ? 'mix' : 'default_mix', key], whyNot(key))));
  }
  // The other refusals take over the share of one that is lacking, so that calls stay at about half.
  const refusals = (types: string[]): number =>
    types.reduce((sum, type) => sum + (CALLING.includes(type) ? 0 : shares[type]!), 0);
  const [planned, possible] = lacking.length > 0 ? [refusals(wanted), refusals(made) || 1] : [1, 1];
  return Object.fromEntries(made.map((type) => [type, shares[type]! * (CALLING.includes(type) ? possible : planned)]));
}
