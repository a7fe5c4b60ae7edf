import { join } from 'node:path';
import * as z from 'zod';
import type { MarkOptions } from '../marking/marker.js';
import { type Adjustment, gradescopeError, toGradescope } from '../report/gradescope.js';
import { GradeError, QuotingError, reasonOf, SubmissionError } from '../shared/errors.js';
import { readJson, writeAtomically } from '../shared/files.js';
import { count, oneLine } from '../shared/text.js';
import { loadSuite, type SuiteOptions } from '../suite/cases.js';
import { markFolder } from './mark-submission.js';
import { afterLateness, type Lateness, latenessOf } from './marks/late.js';
import { finalMax, type Policy, policyOf } from './marks/policy.js';
import { parseTime } from './marks/times.js';

const dated = z.object({ due_date: z.string().nullish() });
const metadataSchema = z.object({
  created_at: z.string(),
  assignment: dated,
  /** A student with an extension has a due date of their own. */
  users: z.array(z.object({ assignment: dated.nullish() })).nullish(),
});

/** Marks the submission in a folder laid out like /autograder. Whatever happens, a results file says whose fault it is. */
export async function runAutograder(root: string, options: SuiteOptions & MarkOptions): Promise<void> {
  const results = join(root, 'results', 'results.json');
  const concerns: string[] = [];
  try {
    const suite = loadSuite(options);
    const policy = policyOf(suite.assignment);
    const lateness = readLateness(join(root, 'submission_metadata.json'), policy);
    const result = await markFolder(suite, join(root, 'submission'), { ...options, hide: [root] }, concerns);
    writeAtomically(
      results,
      toGradescope(result, lateness.hoursLate > 0 ? lateAdjustment(policy, lateness, result.score) : undefined),
    );
  } catch (error) {
    // Only staff see the log, which gets the whole message.
    const said = error instanceof QuotingError ? 'the reason is in its log.' : reasonOf(error);
    const reason = oneLine([said, ...concerns].join('; '));
    if (error instanceof SubmissionError) {
      writeAtomically(
        results,
        gradescopeError(`Your submission could not be marked: ${reason}. Fix that and submit again.`),
      );
      return;
    }
    writeAtomically(
      results,
      gradescopeError(
        `The grader failed: ${reason}\nThis is the grader's fault, not yours, and this 0 is not your mark. Tell the course staff.`,
      ),
    );
    throw error;
  }
}

function readLateness(path: string, policy: Policy): Lateness {
  const metadata = readJson(path, metadataSchema);
  if (metadata === undefined) throw new GradeError(`${path} is missing, or has no created_at and assignment.due_date.`);
  const ownDates = (metadata.users ?? []).flatMap((user) => user.assignment?.due_date ?? []);
  const dues = (ownDates.length > 0 ? ownDates : [metadata.assignment.due_date ?? []].flat()).map((due) =>
    parseTime(due, undefined, path),
  );
  return dues.length === 0
    ? { hoursLate: 0 }
    : latenessOf(policy, parseTime(metadata.created_at, undefined, path), Math.max(...dues));
}

function lateAdjustment(policy: Policy, lateness: Lateness, score: number): Adjustment {
  const { hoursLate, ceiling = finalMax(policy), deduction } = lateness;
  const manual = policy.manual.length > 0 ? ', manual marks included' : '';
  const cost = deduction
    ? `${count(deduction, 'mark')} come off`
    : `the highest possible mark is ${ceiling} of ${finalMax(policy)}${manual}`;
  return { score: afterLateness(score, lateness), reason: `This is ${count(hoursLate, 'hour')} late, so ${cost}.` };
}
