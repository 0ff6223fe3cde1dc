import type { GoalFailure } from '../records/schemas.js';
import { allCells, type Cell, type CellsOf } from './mix.js';

/** How many drafts are tried for one that has all the traits of its target. */
const TRIES = 200;

/** A kind of goal that an agent has failed. */
export interface AimTarget {
  task: string;
  rule: string;
  failure: GoalFailure;
  /** What else a record needs to be like those that it failed. */
  traits: string[];
  weight: number;
}

export interface Aim {
  targets: AimTarget[];
  /** Of all slots, with the partners. */
  share: number;
}

/** Why a record was made: for an eval's failures, as the contrast partner of such a one, or in the ordinary mix. */
export type AimRole = 'target' | 'partner' | '';

/** The cells that can give a target. Scenarios and episodes name a few things differently, so the task may have to give way. */
export function cellsForTarget<Own extends Cell>({ task, rule, failure }: AimTarget, cellsOf: CellsOf<Own>): Own[] {
  const ofRule = allCells(cellsOf).filter((cell) => cell.rule.id === rule);
  const ways = [
    ofRule.filter((cell) => cell.task === task),
    ofRule,
    cellsOf(failure).filter((cell) => cell.task === task),
  ];
  return ways.find(({ length }) => length > 0) ?? [];
}

/** The first of the drafts 0, 1, 2… that has all of `wanted`, or else the one that has most. */
export function closestDraft<Draft>(
  wanted: readonly string[],
  draft: (tries: number) => Draft,
  traitsOf: (one: Draft) => string[],
): Draft {
  let best: { one: Draft; has: number } | undefined;
  for (let tries = 0; tries < TRIES && best?.has !== wanted.length; tries++) {
    const one = draft(tries);
    const traits = wanted.length > 0 ? traitsOf(one) : [];
    const has = wanted.filter((trait) => traits.includes(trait)).length;
    if (!best || has > best.has) best = { one, has };
  }
  return best!.one;
}
