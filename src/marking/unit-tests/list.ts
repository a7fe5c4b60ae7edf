// Finds out which tests there are, by running them on the teacher's solution, and what students may see of each.

import type { FoundTest } from '../../project/events.js';
import type { FileSet } from '../../project/space.js';
import { count, oneLine, someOf } from '../../shared/text.js';
import { type Assignment, testRulesOf } from '../../suite/assignment.js';
import type { Case, Suite } from '../../suite/cases.js';
import type { TestFolders } from '../../suite/rules.js';
import { settingsOf, type TestCase, toTestCases } from '../../suite/test-cases.js';
import { identityOfMachine } from '../assignment-inputs.js';
import { findHost, type HostOptions } from '../host.js';
import { type ClosedFiles, findClosedFiles } from './open-files.js';
import { findUnsteadyTests, runSolution, type SolutionJob, testsPassedWith } from './solution-runs.js';
import { readList } from './stored-list.js';
import { readTeacherTests, type TeacherTests } from './teacher-tests.js';

export interface ListOptions extends HostOptions {
  /** For a class or a handout: the solution is run now, whatever it did before. */
  isFresh?: boolean;
}

interface FoundCases {
  cases: readonly TestCase[];
  closed: ClosedFiles;
  /** The signs of tampering that the solution shows too. */
  usualSigns: readonly string[];
  /** How many of the teacher's tests this copy of the assignment lacks. */
  leftOut: number;
  /** For a class: the ids of the tests that the solution itself fails now and then. */
  unsteadyTests?: () => Promise<ReadonlySet<string>>;
}

export interface ListedTests extends TeacherTests, FoundCases {
  /** The files of the tests that students may read. */
  open: FileSet;
  /** With a case for each test. */
  suite: Suite;
}

const listed = new WeakMap<Assignment, Promise<ListedTests>>();

/** Throws if the teacher's solution does not pass them all. */
export function listTests(suite: Suite, options: ListOptions): Promise<ListedTests> | undefined {
  const folders = testRulesOf(suite.assignment);
  if (folders === undefined) return undefined;
  const listing = listed.get(suite.assignment) ?? list(suite, folders, options);
  listed.set(suite.assignment, listing);
  return listing;
}

async function list(suite: Suite, folders: TestFolders, options: ListOptions): Promise<ListedTests> {
  const { assignment } = suite;
  const teacher = readTeacherTests(assignment, folders);
  const { reference } = teacher;
  const host = await findHost(assignment, { ...options, onNotice: undefined });
  const machine = reference && !options.isFresh ? await identityOfMachine(assignment) : undefined;
  const listing = reference
    ? await listBySolution(suite, { ...teacher, reference, host, machine }, options)
    : await listOfCopy(assignment, teacher);
  return {
    ...teacher,
    ...listing,
    open: openFiles(teacher.tests, listing.closed),
    suite: { ...suite, cases: listing.cases.flatMap((one) => toCase(one, assignment)) },
  };
}

async function listBySolution(suite: Suite, job: SolutionJob, { onNotice, isFresh }: ListOptions): Promise<FoundCases> {
  const { assignment, testSettings = [] } = suite;
  const { passed, skipped, usualSigns } = await runSolution(job);
  const cases = toTestCases(assignment, testSettings, passed);
  if (skipped.length > 0) {
    const names = oneLine(
      someOf(
        skipped.map(({ method, title }) => method || title),
        5,
      ),
    );
    onNotice?.(`Your solution skips ${count(skipped.length, 'test')}, which will not be marked: ${names}.`);
  }
  // A hidden test that is switched off is still a secret.
  const isHidden = (test: FoundTest): boolean => settingsOf(test, testSettings).hidden;
  const visible = passed.filter((test) => !isHidden(test));
  const closed = await findClosedFiles(assignment, job, { visible, hidden: [...passed, ...skipped].filter(isHidden) });
  const inOpenFiles = visible.filter((test) => !liesIn(closed, test, job));
  const explained =
    closed.size === 0 ? visible : await testsPassedWith({ ...job, tests: openFiles(job.tests, closed) }, inOpenFiles);
  let unsteady: Promise<ReadonlySet<string>> | undefined;
  return {
    cases: cases.map((one) =>
      one.hidden || explained.some(({ id }) => id === one.test.id) ? one : { ...one, isClosed: true },
    ),
    closed,
    usualSigns,
    leftOut: 0,
    unsteadyTests: isFresh ? () => (unsteady ??= findUnsteadyTests(job, passed)) : undefined,
  };
}

async function listOfCopy(assignment: Assignment, teacher: TeacherTests): Promise<FoundCases> {
  const { cases = [], open, usualSigns = [], leftOut = 0 } = readList(assignment) ?? {};
  const having = (isHidden: boolean): FoundTest[] =>
    cases.filter(({ hidden }) => hidden === isHidden).map(({ test }) => test);
  const closed: ClosedFiles =
    open === undefined
      ? await findClosedFiles(assignment, teacher, { visible: having(false), hidden: having(true) })
      : new Map([...teacher.tests.keys()].filter((file) => !open.includes(file)).map((file) => [file, 'not listed']));
  return {
    cases: cases.map((one) => (!one.hidden && liesIn(closed, one.test, teacher) ? { ...one, isClosed: true } : one)),
    closed,
    usualSigns,
    leftOut,
  };
}

export function liesIn(closed: ClosedFiles, test: FoundTest, { framework, tests }: TeacherTests): boolean {
  return framework.filesOf(test, tests).some((file) => closed.has(file));
}

function openFiles(tests: FileSet, closed: ClosedFiles): FileSet {
  return new Map([...tests].filter(([file]) => !closed.has(file)));
}

function toCase({ name, part: id, weight, hidden, hint }: TestCase, { parts }: Assignment): Case[] {
  return parts
    .filter((part) => part.id === id)
    .map((part) => ({ name, part, weight, hidden, hint, scenario: [], repeat: 1 }));
}
