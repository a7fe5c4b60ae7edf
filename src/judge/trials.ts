import type { Attempt } from './attempt.js';
import type { JudgedCases } from './judge-part.js';
import type { Trial } from './repair/trials.js';

/** The runs that speak for a part's cases. One step of a random game cannot be run again with a change. */
export function trialsOf(verdicts: JudgedCases | undefined): Trial[] {
  const { decisions = [], formSlips = [] } = verdicts ?? {};
  return decisions.flatMap(({ attempt, reason }) => {
    const ofForm = formSlips.find((one) => one.attempt === attempt)?.slip;
    const failure = reason.rule === 'leak' ? 'leak' : 'cause' in reason ? reason.cause.slip : ofForm;
    const isPlain = failure !== undefined || reason.rule === 'passed' || reason.rule === 'did-nothing';
    return isPlain && reason.rule !== 'twins' && !attempt.substitute?.moment ? [trialOf(attempt, failure)] : [];
  });
}

export function trialOf(attempt: Attempt, failure: Trial['failure']): Trial {
  const { testCase, evidence, aids, asked, substitute, comparison } = attempt;
  const { part } = testCase;
  return {
    testCase,
    part,
    evidence,
    aids,
    failure,
    slips: comparison.slips,
    purpose: { asked, substitute, topics: part.judges },
  };
}
