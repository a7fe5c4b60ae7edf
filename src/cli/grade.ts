import { setImmediate } from 'node:timers/promises';
import { LanguageError } from '../build/target.js';
import { gradeCourse } from '../jobs/course.js';
import { gradeSuite } from '../jobs/grade.js';
import { filesOf } from '../marking/assignment-inputs.js';
import type { MarkOptions } from '../marking/marker.js';
import { findSandbox } from '../run/sandbox.js';
import type { Result } from '../shapes/result.js';
import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { expectFewFiles } from '../source/parser.js';
import { optionFor } from '../suite/assignment.js';
import { loadSuite, type Suite } from '../suite/cases.js';
import { type Course, whichLab } from '../suite/course.js';
import { toHostOptions } from './host-options.js';
import type { RunFlags } from './options.js';
import { chooseOutputs, writeFailure, writeResult } from './outputs.js';
import { HOW_TO_NAME, looksForeign } from './own-assignment.js';
import { type OwnCaseFlags, ownCaseSuites } from './own-case.js';
import { withProgress } from './progress.js';
import { PlaceError, refuseToReplace } from './report-place.js';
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
  const paths = outputs.flatMap(({ path }) => path ?? []);
  const protect = (inputs: () => readonly string[]): void => {
    for (const path of paths.filter((one) => statOf(one))) refuseToReplace(path, inputs());
  };
  protect(() => [target, flags.cases ?? [], flags.allowRead ?? []].flat());
  let result: Result;
  try {
    const suites = suitesFor(flags);
    protect(() => suites.flatMap(filesOf));
    result = await (flags.course ? markCourse(target, flags.course, suites, flags) : markOne(target, suites, flags));
  } catch (error) {
    if (!(error instanceof PlaceError)) writeFailure(error, outputs);
    throw error instanceof LanguageError && mayBeForeign() ? new GradeError(`${error.message}\n${HOW_TO_NAME}`) : error;
  }
  if (result.score === 0 && mayBeForeign()) result = { ...result, notes: [HOW_TO_NAME, ...result.notes] };
  process.exitCode = exitCodeOf(result, flags.minScore ?? result.max);
  writeResult(result, outputs, flags.verbose ?? false);
}

function exitCodeOf({ score, withheld }: Result, passMark: number): number {
  if (score < passMark) return EXIT.marksLost;
  return withheld === undefined ? EXIT.done : EXIT.couldNot;
}

function suitesFor(flags: GradeFlags): Suite[] {
  if (flags.course) return flags.course.labs.map((lab) => loadSuite({ assignment: optionFor(lab) }));
  const isOwnCase = [flags.keys, flags.populate, flags.seed, flags.size].some((value) => value !== undefined);
  return isOwnCase ? ownCaseSuites(flags) : [loadSuite(flags)];
}

async function markOne(
  target: string | string[],
  [suite, ...others]: readonly Suite[],
  flags: GradeFlags,
): Promise<Result> {
  if (suite === undefined) throw new RangeError('There is no suite to mark by.');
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

function markCourse(
  target: string | string[],
  course: Course,
  suites: readonly Suite[],
  flags: GradeFlags,
): Promise<Result> {
  const isForOneLab = [flags.part, flags.case, flags.cases, flags.keys, flags.populate].some(
    (value) => value !== undefined,
  );
  if (typeof target !== 'string' || isForOneLab || !statOf(target)?.isDirectory())
    throw whichLab([target].flat().join(' '), course);
  return withOptions(flags, (options) => gradeCourse(target, suites, options));
}

function withOptions(flags: GradeFlags, mark: (options: MarkOptions) => Promise<Result>): Promise<Result> {
  const { exact, showHidden, part: parts, case: caseNames } = flags;
  const options = { ...toHostOptions(flags), parts, caseNames, exact, showHidden };
  return withProgress('cases', ({ update, forecast }) =>
    mark({ ...options, onProgress: update, onForecast: forecast }),
  );
}
