import type { Host } from '../run/host.js';
import type { Parsed } from '../source/grammar.js';
import type { BuildError, Failure, FoundTest, Frame, TamperingSign } from './events.js';
import type { Need } from './installed.js';
import type { FileSet, Limits } from './space.js';
import type { Submitted } from './submitted.js';
import type { TestResult } from './test-runs.js';

/** A teacher's tests, ready to run on anyone's work. */
export interface TestJob {
  host: Host;
  /** The folder of tests. Settings that lie above it have paths that start with `../`. */
  tests: FileSet;
  /** Where a test may expect that folder to be, apart from the one that it starts in. */
  testsPath: string;
  /** The teacher's files that are part of every project, by their paths in it. */
  provided: FileSet;
  /** The classes or modules of the teacher's solution that students write. */
  names: readonly string[];
  libraries: readonly string[];
  /** For one test. */
  limits: Limits;
}

/** One student's work, built with one folder of tests. */
export interface TestBench {
  /** The student's source files that take part. */
  code: string[];
  errors: BuildError[];
  /** Why a test does not compile, in the student's words, where that is known. */
  whyNotBuilt?(error: BuildError): string | undefined;
  notes: string[];
  /** With no `asked`, all that can be found are run. Each process starts in a fresh folder. */
  run(asked?: readonly FoundTest[], options?: { watchesFolder: boolean }): Promise<TestRun>;
}

/** The stacks in it name the student's files by their paths in the submission, and the tests' as `TESTS + path`. */
export interface TestRun {
  results: TestResult[];
  /** What the code imports and does not find, and those of them that are known to be libraries. */
  missingImports: string[];
  missingLibraries: string[];
  signs: TamperingSign[];
  /** With `watchesFolder`: a test may have found the folder as an earlier one left it. */
  hasChangedFolder: boolean;
}

/** No path in a submission can start like this. */
export const TESTS = '/tests/';

/** A language's framework of unit tests. */
export interface Framework {
  name: string;
  /** In Debian. */
  packages: readonly string[];
  /** The programs that it starts. */
  tools: readonly string[];
  /** What else it uses. A stored result is not reused once one of them changes. */
  needs: readonly Need[];
  /** The names of the files that it reads by itself, in the folder of the tests and in those above it. */
  settings: readonly string[];
  /** A sentence for a teacher in whose folder it finds none. */
  whatATestIs: string;
  /** A sentence on how these can be had. */
  howToInstall(libraries: readonly string[]): string;
  /** The class whose source holds the test, as far as the framework tells. */
  classOf(test: FoundTest): string | undefined;
  /** For an error that is no assertion, where there is a better hint than the usual. `own` are the student's frames. */
  hintFor?(failure: Failure, own: readonly Frame[]): string | undefined;
  isSource(file: string): boolean;
  /** The classes or modules of a solution. `testFiles` are those of the folder of tests, which it may hold copies of. */
  namesIn(solution: Submitted, testFiles: readonly string[]): string[];
  /** Whether a file is a version of one of those, such as a starter that lies among the tests. */
  isSolution(file: string, content: Buffer, names: readonly string[]): boolean;
  /** The files that hold a test: that of its source, and that of a class which inherits it. */
  filesOf(test: FoundTest, tests: FileSet): string[];
  /** The other files of the tests that one of them imports. */
  importsOf(parsed: Parsed, tests: FileSet): string[];
  /** The folder of the project, if one of its source files shows where that is. */
  rootOf(path: string): string | undefined;
  /** The names of the task's other files, which may lie beside this one. */
  filesBeside(path: string, names: readonly string[]): string[];
  open<Value>(work: Submitted, job: TestJob, use: (bench: TestBench) => Promise<Value>): Promise<Value>;
}

/** The student's data files, and over them the teacher's. */
export function withTestData(
  own: FileSet,
  { tests, testsPath, provided }: TestJob,
  isSource: Framework['isSource'],
): FileSet {
  const ofTests = [...tests]
    .filter(([file]) => !isSource(file) && !isAbove(file))
    .flatMap(([file, content]) => [file, `${testsPath}/${file}`].map((path) => [path, content] as const));
  const given = [...[...provided].filter(([file]) => !isSource(file)), ...ofTests];
  const clashes = (file: string): boolean =>
    given.some(([path]) => path.startsWith(`${file}/`) || file.startsWith(`${path}/`));
  return new Map([...[...own].filter(([file]) => !clashes(file)), ...given]);
}

export function isAbove(fileOfTests: string): boolean {
  return fileOfTests.startsWith('../');
}

/** Gives each frame the path that `fileOf` knows it by, and drops those that are nobody's here. */
export function withOwnFrames(result: TestResult, fileOf: (file: string) => string | undefined): TestResult {
  const { outcome } = result;
  const own = <Place extends { file: string; line: number }>(stack: readonly Place[]): Place[] =>
    stack.flatMap((frame) => {
      const file = fileOf(frame.file);
      return file === undefined || frame.line < 1 ? [] : [{ ...frame, file }];
    });
  if (outcome.kind === 'stopped') return { ...result, outcome: { ...outcome, stack: own(outcome.stack) } };
  if (outcome.kind !== 'failed') return result;
  return { ...result, outcome: { ...outcome, failure: { ...outcome.failure, stack: own(outcome.failure.stack) } } };
}
