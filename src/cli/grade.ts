import { setImmediate } from 'node:timers/promises';
import { LanguageError } from '../build/target.js';
import { gradeCourse } from '../jobs/course.js';
import { gradeSuite, type MarkOptions } from '../jobs/grade.js';
import type { Result } from '../result.js';
import { findSandbox } from '../run/sandbox.js';
import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { expectFewFiles } from '../source/parse.js';
import { loadSuite, type Suite } from '../suite/cases.js';
import { type Course, whichLab } from '../suite/course.js';
import { toHostOptions } from './host-options.js';
import type { RunFlags } from './options.js';
import { chooseOutputs, writeFailure, writeResult } from './outputs.js';
import { HOW_TO_NAME, looksForeign } from './own-assignment.js';
import { type OwnCaseFlags, ownCaseSuites } from './own-case.js';
import { withProgress } from './progress.js';
import { EXIT, notify } from './terminal.js';

interface GradeFlags extends RunFlags, OwnCaseFlags {
  format?: string[];
  output?: string[];
  verbose?: boolean;
  minScore?: number;
  exact?: boolean;
  showHidden?: boolean;
  case?: string[];
  /** Set when the work does not say which of several labs it is for. */
  course?: Course;
}

export async function gradeCommand(target: string | string[], flags: GradeFlags): Promise<void> {
  expectFewFiles();
  const outputs = chooseOutputs(flags.format ?? [], flags.output ?? []);
  // The probe runs while the cases are read.
  if (flags.sandbox) await Promise.race([findSandbox(), setImmediate()]);
  const mayBeForeign = (): boolean =>
    (flags.assignment ?? flags.cases ?? flags.course) === undefined &&
    typeof target === 'string' &&
    looksForeign(target);
  let result: Result;
  try {
    result = await (flags.course ? markCourse(target, flags.course, flags) : markOne(target, flags));
  } catch (error) {
    writeFailure(error, outputs);
    throw error instanceof LanguageError && mayBeForeign() ? new GradeError(`${error.message}\n${HOW_TO_NAME}`) : error;
  }
  if (result.score === 0 && mayBeForeign()) result = { ...result, notes: [HOW_TO_NAME, ...result.notes] };
  process.exitCode = result.score >= (flags.minScore ?? result.max) ? EXIT.done : EXIT.marksLost;
  writeResult(result, outputs, flags.verbose ?? false);
}

async function markOne(target: string | string[], flags: GradeFlags): Promise<Result> {
  const isOwnCase = [flags.keys, flags.populate, flags.seed, flags.size].some((value) => value !== undefined);
  const [suite, ...others] = isOwnCase ? ownCaseSuites(flags) : [loadSuite(flags)];
  for (const notice of suite.notices) notify(notice);
  const mark = (one: Suite): Promise<Result> => withOptions(flags, (options) => gradeSuite(target, one, options));
  let result = await mark(suite);
  // A part overlooks other parts' slips, with a note. Whoever makes up a case wants to see those too.
  for (const other of others) {
    if (result.score < result.max || result.methodNotes === undefined) break;
    const again = await mark(other);
    if (again.score < again.max) result = again;
  }
  return result;
}

function markCourse(target: string | string[], course: Course, flags: GradeFlags): Promise<Result> {
  const isForOneLab = [flags.part, flags.case, flags.cases, flags.keys, flags.populate].some(
    (value) => value !== undefined,
  );
  if (typeof target !== 'string' || isForOneLab || !statOf(target)?.isDirectory())
    throw whichLab([target].flat().join(' '), course);
  return withOptions(flags, (options) => gradeCourse(target, course.labs, options));
}

function withOptions(flags: GradeFlags, mark: (options: MarkOptions) => Promise<Result>): Promise<Result> {
  const { exact, showHidden, part: parts, case: caseNames } = flags;
  const options = { ...toHostOptions(flags), parts, caseNames, exact, showHidden };
  return withProgress('cases', ({ update, forecast }) =>
    mark({ ...options, onProgress: update, onForecast: forecast }),
  );
}
