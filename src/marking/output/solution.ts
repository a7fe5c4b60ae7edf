// The solution is the first student: whatever it loses, every student would lose through no fault of their own.

import { join } from 'node:path';
import type { Listed } from '../../build/target.js';
import { explainLoss } from '../../diagnose/explain.js';
import { lossOfCase } from '../../diagnose/losses.js';
import { judge } from '../../judge/judge.js';
import { referenceOf } from '../../oracle/index.js';
import { isFailure } from '../../shapes/result.js';
import { GradeError } from '../../shared/errors.js';
import { count, oneLine, shellQuote } from '../../shared/text.js';
import type { Suite } from '../../suite/cases.js';
import { isCopy } from '../../suite/copies.js';
import type { HostOptions } from '../host.js';
import { withCandidate } from './open.js';

/** Throws unless a teacher's program gets full marks. Returns what the teacher should know. */
export async function markSolutionFirst(suite: Suite, options: HostOptions): Promise<string[]> {
  const reference = referenceOf(suite.assignment);
  const solution = reference?.solution();
  if (solution === undefined) {
    const isMisnamed = reference !== undefined && reference.path !== '' && !isCopy(suite.assignment.folder);
    return isMisnamed ? [`The solution ${reference.path} is not there, so it was not marked before the class.`] : [];
  }
  const loss = await firstLossOf(solution, suite, options);
  if (loss === undefined) return [];
  const path = oneLine(shellQuote(join(solution.folder, solution.entry)));
  throw new GradeError(`Your solution ${path} does not get full marks, so nobody is marked. ${loss}`);
}

/** Why it loses marks, if it does. Bans are for students, so they play no part. */
export function firstLossOf(solution: Listed, suite: Suite, options: HostOptions): Promise<string | undefined> {
  const { assignment, cases, paths } = suite;
  const quiet = { ...options, onNotice: undefined, hide: paths, cases, suite: cases, isSolution: true };
  return withCandidate(solution, assignment, quiet, async (opened) => {
    const { buildFailure } = opened.programs.asWritten;
    if (buildFailure !== undefined)
      return `It does not compile as a student's work does. Correct it, or the build:\n${buildFailure.log}`;
    const { decisions } = await judge(opened, cases);
    const [first, ...others] = decisions.filter(({ verdict }) => isFailure(verdict));
    if (first === undefined) return undefined;
    const more = others.length > 0 ? ` and ${count(others.length, 'other')}` : '';
    const remedy =
      first.verdict === 'failed'
        ? 'If the stored answers are out of date, run: grade expect --write'
        : 'Correct it, or the limits.';
    return `It fails the case "${oneLine(first.testCase.name)}"${more}. ${explainLoss(opened, lossOfCase(first)).message} ${remedy}`;
  });
}
