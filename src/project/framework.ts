import type { Host } from '../run/host.js';
import type { FoundTest, JavacError } from './events.js';
import type { FileSet, Limits } from './space.js';
import type { Submitted } from './submitted.js';
import type { TestResult } from './test-runs.js';

/** A teacher's tests, ready to run on anyone's work. */
export interface TestJob {
  host: Host;
  /** The folder of tests. */
  tests: FileSet;
  /** Where a test may expect that folder to be, apart from the one that it starts in. */
  testsPath: string;
  /** The classes or modules of the teacher's solution. */
  names: readonly string[];
  libraries: readonly string[];
  /** For one test. */
  limits: Limits;
  /** With none, all that can be found are run. */
  asked?: readonly FoundTest[];
}

/** The stacks in it name the student's files by their paths in the submission, and the tests' as `TESTS + path`. */
export interface TestRun {
  results: TestResult[];
  /** The student's source files that took part. */
  code: string[];
  errors: JavacError[];
  missingLibraries: string[];
  /** Each class that the tests need and do not find, by its simple name, with the reason in the student's words. */
  missingClasses: Map<string, string>;
  notes: string[];
}

/** No path in a submission can start like this. */
export const TESTS = '/tests/';

/** JUnit or pytest. */
export interface Framework {
  name: string;
  language: 'java' | 'python';
  packages: readonly string[];
  isSource(file: string): boolean;
  /** The classes or modules of a solution. */
  namesIn(solution: Submitted): string[];
  /** Whether a file is a version of one of those, such as a starter that lies among the tests. */
  isSolution(file: string, content: Buffer, names: readonly string[]): boolean;
  /** The file that holds a test's source. */
  fileOf(test: FoundTest, tests: FileSet): string | undefined;
  run(work: Submitted, job: TestJob): Promise<TestRun>;
}

/** The student's data files, and over them those of the tests. */
export function withTestData(own: FileSet, { tests, testsPath }: TestJob, isSource: Framework['isSource']): FileSet {
  const given = [...tests]
    .filter(([file]) => !isSource(file))
    .flatMap(([file, content]) => [file, `${testsPath}/${file}`].map((path) => [path, content] as const));
  const clashes = (file: string): boolean =>
    given.some(([path]) => path.startsWith(`${file}/`) || file.startsWith(`${path}/`));
  return new Map([...[...own].filter(([file]) => !clashes(file)), ...given]);
}

/** Gives each frame the path that `fileOf` knows it by, and drops those that are nobody's here. */
export function withOwnFrames({ test, outcome }: TestResult, fileOf: (file: string) => string | undefined): TestResult {
  const own = <Place extends { file: string; line: number }>(stack: readonly Place[]): Place[] =>
    stack.flatMap((frame) => {
      const file = fileOf(frame.file);
      return file === undefined || frame.line < 1 ? [] : [{ ...frame, file }];
    });
  if (outcome.kind === 'stopped') return { test, outcome: { ...outcome, stack: own(outcome.stack) } };
  if (outcome.kind !== 'failed') return { test, outcome };
  return { test, outcome: { ...outcome, failure: { ...outcome.failure, stack: own(outcome.failure.stack) } } };
}
