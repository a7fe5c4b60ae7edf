import { misprintsIn } from '../../oracle/slips.js';
import type { Part } from '../../suite/assignment.js';
import { type Attempt, type Cause, isOwnStep } from '../attempt.js';

/** What one attempt says about the code of its case's own part. */
export type AttemptStatus =
  | { kind: 'right' }
  /** The part's own code made this slip. */
  | { kind: 'wrong'; cause: Cause }
  /** Another part's slip hid the point of the case. */
  | { kind: 'obstructed'; cause: Cause }
  /** With no slip, the program's own random choices kept it from the point of the case. */
  | { kind: 'unreached' }
  | { kind: 'ruled-out' };

export function statusOf({ testCase, causes, comparison: { steps } }: Attempt): AttemptStatus {
  const { part } = testCase;
  if (steps?.isRuledOut) return { kind: 'ruled-out' };
  for (const cause of causes) {
    if (cause.owner === part) return { kind: 'wrong', cause };
    // A merge that is right but for a tile that part 1's helper misspells. Nothing after it can be trusted.
    if (isOwnStep(part, cause.slip) && misprintsIn(cause.slip)) return { kind: 'right' };
    const hidesLeaks = testCase.check === 'leaks' && cause.slip.kind !== 'wrong-output';
    if (hidesLeaks || hidesWhatFollows(part, cause)) return { kind: 'obstructed', cause };
  }
  if (steps?.reachedPoint ?? true) return { kind: 'right' };
  const cause = causes.find(({ slip }) => slip.kind === 'stopped') ?? causes[0];
  return cause === undefined ? { kind: 'unreached' } : { kind: 'obstructed', cause };
}

/** Whether the attempt says anything about the part, right or wrong. */
export function isConclusive(attempt: Attempt): boolean {
  const { kind } = statusOf(attempt);
  return kind !== 'obstructed' && kind !== 'unreached';
}

/** Whether it is conclusive with no other part's slip before its outcome, so that no attempt could be better. */
export function isClean(attempt: Attempt): boolean {
  const [first] = attempt.causes;
  return isConclusive(attempt) && (first === undefined || first.owner === attempt.testCase.part);
}

/** Undo can still be judged after a wrong move, from the board that the program showed: part 4 "carries" moves. */
function hidesWhatFollows(part: Part, { slip, culprit }: Cause): boolean {
  // A run ends at any other slip, so `reachedPoint` tells whether that came too soon.
  if (slip.kind !== 'wrong-output') return slip.kind !== 'overran' && isOwnStep(part, slip);
  if (isOwnStep(part, slip)) return true;
  const isCarried = slip.topics.every((topic) => part.carries.includes(topic));
  return !isCarried && slip.detail.kind !== 'surplus' && (culprit !== undefined || slip.index === 0);
}
