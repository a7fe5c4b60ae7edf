import { sum } from 'es-toolkit';
import { isFailure, type RuleId, type Verdict } from '../shapes/result.js';
import { groupBy } from '../shared/lists.js';
import { roundMark } from '../shared/text.js';
import type { Assignment, Part } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';
import type { JudgedCases } from './judge-part.js';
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

/** What one case came to, whichever way it was marked. */
export interface CaseMark {
  testCase: Pick<Case, 'name' | 'part' | 'weight' | 'hidden'>;
  verdict: Verdict;
  rule: RuleId;
}

/** What costs a share of a part, over and above its cases. */
export interface Deductions {
  /** The parts that pay for a mistake in the form of the output. */
  forForm: readonly Part[];
  breaksBan: boolean;
}

export interface ScoredPart extends PartScore {
  part: Part;
  marks: readonly CaseMark[];
  /** What each deduction cost, in marks. */
  formCost?: number;
  banCost?: number;
}

/** The parts come in the order of their first cases. */
export function scoreCases(
  assignment: Assignment,
  all: readonly CaseMark[],
  { forForm, breaksBan }: Deductions,
): ScoredPart[] {
  const { memory_share = 0, form_share = DEFAULT_FORM_SHARE, ban_share = 1 } = assignment;
  return [...groupBy(all, ({ testCase }) => testCase.part)].map(([part, marks]) => {
    const weighed = marks.map(({ verdict, rule, testCase: { weight } }) => ({
      verdict,
      weight,
      keeps: rule === 'memory' ? memory_share : 0,
    }));
    const earned = { part, marks, ...scorePart(part.marks, weighed) };
    const { cost: formCost, ...afterForm } = afterCost(earned, forForm.includes(part) ? form_share : 0);
    const { cost: banCost, ...afterBan } = afterCost(afterForm, breaksBan ? ban_share : 0);
    return { ...afterBan, formCost, banCost };
  });
}

/** For an audit, where no ban plays a part. */
export function scoreParts(assignment: Assignment, judgement: JudgedCases): ScoredPart[] {
  return scoreCases(assignment, judgement.decisions.map(markOf), {
    forForm: partsPayingForForm(judgement),
    breaksBan: false,
  });
}

export function markOf({ testCase, verdict, reason: { rule } }: Decision): CaseMark {
  return { testCase, verdict, rule };
}

export function partsPayingForForm({ formSlips }: JudgedCases): Part[] {
  return formSlips.map(({ attempt }) => attempt.testCase.part);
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

/** A share of the part's marks comes off what the cases earned, evenly, and never takes it below 0. */
function afterCost(earned: ScoredPart, share: number): ScoredPart & { cost?: number } {
  if (share === 0) return earned;
  const cost = Math.min(earned.score, Math.max(LEAST_LOSS, roundMark(share * earned.part.marks)));
  const lostShare = earned.score === 0 ? 0 : cost / earned.score;
  const cases = earned.cases.map(({ score, max }) => ({
    score: score * (1 - lostShare),
    max: max - score * lostShare,
  }));
  return { ...earned, cost, score: roundMark(earned.score - cost), cases };
}

export function losesMarks({ decisions, formSlips }: Omit<JudgedCases, 'attempts'>): boolean {
  const { score, max } = scorePart(
    1,
    decisions.map(({ verdict, testCase: { weight } }) => ({ verdict, weight })),
  );
  return score < max || formSlips.length > 0;
}
