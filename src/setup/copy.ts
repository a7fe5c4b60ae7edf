import { readFileSync, realpathSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { listFiles } from '../build/submission.js';
import { consultOn } from '../jobs/expect.js';
import { answerOf } from '../oracle/endings.js';
import { oracleOf, referenceOf } from '../oracle/index.js';
import { GradeError } from '../shared/errors.js';
import { isInside } from '../shared/files.js';
import { ASSIGNMENT_FILE, type Assignment } from '../suite/assignment.js';
import type { Suite } from '../suite/cases.js';
import { kitFiles } from '../suite/kit.js';
import { formatCases } from '../suite/write-cases.js';

/** Files by their paths below a folder. */
export type Files = Map<string, Buffer>;

/** Everything of an assignment, for a teacher. */
export function wholeCopy(assignment: Assignment): Files {
  const { folder, path } = assignment;
  const cases = listFiles(folder).filter(
    (file) => /\.ya?ml$/i.test(file) && file !== basename(path) && file !== ASSIGNMENT_FILE,
  );
  const others = [...cases.map((name) => join(folder, name)), ...(referenceOf(assignment)?.secrets() ?? [])];
  return new Map([
    ...withoutCases(assignment),
    ...others.map((file) => [inside(assignment, file), readFileSync(file)] as const),
  ]);
}

/** An assignment that marks with no reference at hand, as each case holds what is right for it. */
export async function markingCopy(suite: Suite, withHidden: boolean): Promise<Files> {
  const { assignment } = suite;
  await consultOn(suite, {});
  const cases = suite.cases
    .filter(({ hidden }) => withHidden || !hidden)
    .map((testCase) => ({
      ...testCase,
      part: testCase.part.id,
      answers: oracleOf(assignment).expected(testCase.scenario).map(answerOf),
    }));
  const files = withoutCases(assignment);
  if (cases.length > 0) files.set('cases.yaml', Buffer.from(formatCases(assignment, cases, {})));
  return files;
}

function withoutCases(assignment: Assignment): Files {
  const kit = kitFiles(assignment).map(({ path, followed }) => [inside(assignment, path), followed] as const);
  return new Map([[ASSIGNMENT_FILE, readFileSync(assignment.path)], ...kit]);
}

function inside({ folder }: Assignment, path: string): string {
  const home = [folder, realpathSync(folder)].find((one) => isInside(path, one));
  if (home !== undefined) return relative(home, path);
  throw new GradeError(`${path} lies outside the assignment's folder, so it cannot be copied with it. Move it inside.`);
}
