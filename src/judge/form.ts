import { uniq } from 'es-toolkit';
import type { Slip } from '../oracle/slips.js';
import { type FormSlip, formKey, isForm } from '../oracle/slips.js';
import { groupBy } from '../shared/lists.js';
import type { Part } from '../suite/assignment.js';
import type { Attempt } from './attempt.js';
import { statusOf } from './fairness/status.js';

/** A slip of form, such as a stray line, in an attempt that has nothing else wrong with it. */
export interface FormFailure {
  attempt: Attempt;
  /** In a teacher's own words, it is wrong output that comes right when its form is set aside. */
  slip: Slip;
}

interface OwnFormFailure extends FormFailure {
  slip: FormSlip;
}

/** A slip of form counts only where it is all that is wrong, as it may be a symptom of something worse. */
export function formSlipsIn(attempts: readonly Attempt[]): OwnFormFailure[] {
  return attempts.flatMap((attempt) =>
    attempt.causes.length === 0 ? attempt.comparison.slips.filter(isForm).map((slip) => ({ attempt, slip })) : [],
  );
}

/** Takes the attempts of all the parts, in order. Each slip of form costs one part, and no part pays for more than one. */
export function formSlipOf(part: Part, attempts: readonly Attempt[]): FormFailure | undefined {
  const fails = attempts.some((attempt) => attempt.testCase.part === part && statusOf(attempt).kind === 'wrong');
  // A step that is handled wrongly often gets the wrong number of answers too.
  const isSymptom = ({ slip }: OwnFormFailure): boolean => fails && (slip.how === 'skipped' || slip.how === 'repeated');
  const own = [...groupBy(formSlipsIn(attempts), ({ slip }) => formKey(slip)).values()]
    .filter((same) => ownerOfForm(same) === part)
    .flat()
    .filter((failure) => failure.attempt.testCase.part === part && !isSymptom(failure));
  return own.find(({ attempt }) => !attempt.testCase.hidden) ?? own[0];
}

/** A line that is printed only at moves is part 2's, though part 1's cases move too. One that is printed anywhere is the first part's. */
function ownerOfForm(failures: readonly FormFailure[]): Part | undefined {
  const parts = uniq(failures.map(({ attempt }) => attempt.testCase.part));
  const isAlwaysAbout = (part: Part, some: readonly FormFailure[]): boolean =>
    part.judges.some((topic) => some.every(({ slip }) => slip.topics.includes(topic)));
  const inFirst = failures.filter(({ attempt }) => attempt.testCase.part === parts[0]);
  return (
    parts.findLast((part) => isAlwaysAbout(part, failures)) ??
    parts.findLast((part) => isAlwaysAbout(part, inFirst)) ??
    parts[0]
  );
}
