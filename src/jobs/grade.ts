import type { Target } from '../build/prepare.js';
import { markWork } from '../marking/index.js';
import type { MarkOptions } from '../marking/marker.js';
import type { Result } from '../shapes/result.js';
import { GradeError } from '../shared/errors.js';
import { parserNotices } from '../source/parser.js';
import { loadSuite, type Suite, type SuiteOptions } from '../suite/cases.js';

export type GradeOptions = MarkOptions & SuiteOptions;

/** Marks a program, a source file or a folder; or, given an array, a command with its arguments. */
export async function grade(target: string | readonly string[], options: GradeOptions = {}): Promise<Result> {
  const suite = loadSuite(options);
  for (const notice of suite.notices) options.onNotice?.(notice);
  return gradeSuite(target, suite, options);
}

/** As `grade`, for a suite that is already loaded. */
export async function gradeSuite(target: Target, suite: Suite, options: MarkOptions = {}): Promise<Result> {
  // A class's work has been found already, and may be for marking by hand.
  const isOfClass = typeof target !== 'string' && 'folder' in target;
  if (suite.assignment.parts.length === 0 && !isOfClass)
    throw new GradeError(
      `${suite.assignment.name} has no automatic part. For remarks on style, give your source files to grade style. A teacher uses: grade mark`,
    );
  const result = await markWork(target, suite, options);
  for (const notice of parserNotices()) options.onNotice?.(notice);
  return result;
}
