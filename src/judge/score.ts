import { sum } from 'es-toolkit';
import { isFailure, type Verdict } from '../shapes/result.js';
import { groupBy } from '../shared/lists.js';
import { roundMark } from '../shared/text.js';
import type { Assignment, Part } from '../suite/assignment.js';
import type { FormSighting } from './form.js';
import type { Judgement } from './judge.js';
import type { Decision } from './rules.js';

const DEFAULT_FORM_SHARE = 0.1;
/** Rounding must not turn a failure into full marks. */
const LEAST_LOSS = 0.01;

export interface Weighed {
  verdict: Verdict;
  weight: number;
  /** The share of its marks that a failed case keeps. */
  keeps?: number;
}

export interface Score {
  score: number;
  max: number;
}

export interface PartScore extends Score {
  /** For each case, in the order given. */
  cases: Score[];
}

export interface ScoredPart extends PartScore {
  part: Part;
  decisions: readonly Decision[];
  /** With what it cost, in marks. */
  formSlip?: FormSighting & { cost: number };
  /** What the use of something banned cost, in marks. */
  banCost?: number;
}

export function scoreParts(assignment: Assignment, judgement: Judgement, breaksBan = false): ScoredPart[] {
  const { memory_share = 0, form_share = DEFAULT_FORM_SHARE, ban_share = 1 } = assignment;
  return [...groupBy(judgement.decisions, ({ testCase }) => testCase.part)].map(([part, decisions]) => {
    const weighed = decisions.map(({ verdict, reason, testCase: { weight } }) => ({
      verdict,
      weight,
      keeps: reason.rule === 'memory' ? memory_share : 0,
    }));
    const earned = { part, decisions, ...scorePart(part.marks, weighed) };
    const formSlip = judgement.formSlips.find(({ attempt }) => attempt.testCase.part === part);
    const formed = formSlip === undefined || form_share === 0 ? earned : withFormSlip(earned, formSlip, form_share);
    if (!breaksBan || ban_share === 0) return formed;
    const { cost, ...left } = afterCost(formed, ban_share);
    return { ...formed, ...left, banCost: cost };
  });
}

/**
 * A part is scored on the cases that ran. Blocked cases are another part's fault and are left out, but only up to half
 * of the part: past that there is too little evidence for full marks.
 */
export function scorePart(marks: number, cases: readonly Weighed[]): PartScore {
  const isJudged = (verdict: Verdict): boolean => verdict === 'passed' || (isFailure(verdict) && verdict !== 'blocked');
  const judged = sum(cases.map(({ verdict, weight }) => (isJudged(verdict) ? weight : 0)));
  const blocked = sum(cases.map(({ verdict, weight }) => (verdict === 'blocked' ? weight : 0)));
  const outOf = Math.max(judged, (judged + blocked) / 2);
  if (outOf === 0) return { score: 0, max: 0, cases: cases.map(() => ({ score: 0, max: 0 })) };

  const blockedShare = blocked === 0 ? 0 : (outOf - judged) / blocked;
  const scores = cases.map(({ verdict, weight, keeps = 0 }) => {
    const counted = verdict === 'blocked' ? blockedShare : Number(isJudged(verdict));
    const max = (marks * weight * counted) / outOf;
    return { score: verdict === 'passed' ? max : max * keeps, max };
  });
  if (scores.every(({ score, max }) => score === max)) return { score: marks, max: marks, cases: scores };
  const earned = roundMark(sum(scores.map(({ score }) => score)));
  return { score: Math.min(earned, Math.max(0, roundMark(marks - LEAST_LOSS))), max: marks, cases: scores };
}

function withFormSlip(earned: ScoredPart, formSlip: FormSighting, share: number): ScoredPart {
  const { cost, ...left } = afterCost(earned, share);
  return { ...earned, ...left, formSlip: { ...formSlip, cost } };
}

/** A share of the part's marks comes off what the cases earned, evenly, and never takes it below 0. */
export function afterCost(
  earned: PartScore & { part: Part },
  share: number,
): { cost: number; score: number; cases: Score[] } {
  const cost = Math.min(earned.score, Math.max(LEAST_LOSS, roundMark(share * earned.part.marks)));
  const lostShare = earned.score === 0 ? 0 : cost / earned.score;
  const cases = earned.cases.map(({ score, max }) => ({
    score: score * (1 - lostShare),
    max: max - score * lostShare,
  }));
  return { cost, score: roundMark(earned.score - cost), cases };
}
