import { isFailure, type Verdict } from '../result.js';
import { roundMark, sum } from '../shared/text.js';

export interface Scored {
  verdict: Verdict;
  weight: number;
}

export interface PartScore {
  score: number;
  max: number;
  /** What each case was worth, in the order given. */
  worth: number[];
}

/**
 * A part is scored on the cases that ran. Blocked cases are another part's fault and are left out, but only up to half
 * of the part: past that there is too little evidence for full marks.
 */
export function scorePart(marks: number, cases: readonly Scored[]): PartScore {
  const weightOf = (counts: (verdict: Verdict) => boolean): number =>
    sum(cases.map(({ verdict, weight }) => (counts(verdict) ? weight : 0)));
  const passed = weightOf((verdict) => verdict === 'passed');
  const blocked = weightOf((verdict) => verdict === 'blocked');
  const judged = passed + weightOf((verdict) => verdict !== 'blocked' && isFailure(verdict));
  const outOf = Math.max(judged, (judged + blocked) / 2);
  if (outOf === 0) return { score: 0, max: 0, worth: cases.map(() => 0) };

  const worth = cases.map(({ verdict, weight }) => {
    const share =
      verdict === 'blocked' ? (outOf - judged) / (blocked || 1) : Number(verdict === 'passed' || isFailure(verdict));
    return (marks * weight * share) / outOf;
  });
  const score = roundMark((marks * passed) / outOf);
  // Rounding must not turn a failure into full marks.
  return { score: passed < outOf ? Math.min(score, Math.max(0, roundMark(marks - 0.01))) : marks, max: marks, worth };
}
