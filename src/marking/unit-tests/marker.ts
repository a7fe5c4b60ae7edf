import type { Target } from '../../build/prepare.js';
import { LIMIT_VERDICTS } from '../../judge/rules.js';
import type { CaseMark } from '../../judge/score.js';
import { firstErrors } from '../../project/events.js';
import type { TestBench } from '../../project/framework.js';
import type { Submitted } from '../../project/submitted.js';
import type { TestOutcome } from '../../project/test-runs.js';
import type { Result, RuleId, Verdict } from '../../shapes/result.js';
import { GradeError } from '../../shared/errors.js';
import { count, oneLine, shellQuote, someOf, visible } from '../../shared/text.js';
import type { Assignment } from '../../suite/assignment.js';
import type { Suite } from '../../suite/cases.js';
import type { TestCase } from '../../suite/test-cases.js';
import { chooseCases } from '../choose-cases.js';
import { findProject } from '../find-project.js';
import { findHost } from '../host.js';
import {
  type CaseDetails,
  type Explanation,
  HIDDEN_MESSAGE,
  type Marker,
  type MarkOptions,
  type Marks,
} from '../marker.js';
import { styleOf } from '../remarks.js';
import { notAnOption, optionsFor } from '../rerun.js';
import { remarksOnClosedTests } from './closed-tests.js';
import { doubtsOf } from './doubts.js';
import { TEST_FAULT_TITLES } from './explain.js';
import { buildFinding, type CaseRun, explainFailures, needsUnbuiltCode } from './findings.js';
import { type ListedTests, listTests } from './list.js';
import { lackOfLibraries } from './reference-faults.js';
import { runOpenTests, shownRuns } from './shown-runs.js';
import { languageOfTests } from './teacher-tests.js';
import { decideTests, type Verdicts } from './verdicts.js';

const CLOSED_MESSAGE = 'This test uses a file that only the teacher has, so its details are not shown.';

/** Runs the teacher's unit tests on a student's code. */
export const byUnitTests: Marker = {
  mark,
  withCases: async (suite, options) => (await listTests(suite, options))?.suite ?? suite,
  // The tests are found by running the solution.
  async markSolutionFirst(suite, options) {
    const listed = await listTests(suite, options);
    return listed ? remarksOnClosedTests(listed) : [];
  },
  faultTitles: () => TEST_FAULT_TITLES,
  packages: (assignment) => languageOfTests(assignment).tests.packages.flatMap((names) => names.split(' ')),
  mainLanguage: languageOfTests,
};

interface TestedWork {
  target: Target;
  work: Submitted;
  listed: ListedTests;
  bench: TestBench;
  verdicts: Verdicts;
  results: readonly CaseRun[];
  /** Those whose details may be shown. */
  shown(): Promise<readonly CaseRun[]>;
}

async function mark(
  target: Target,
  suite: Suite,
  options: MarkOptions,
  use: (marks: Marks) => Promise<Result>,
): Promise<Result> {
  const { assignment } = suite;
  const listed = await listTests(suite, options);
  if (listed === undefined) throw new RangeError('This assignment has no unit tests.');
  const chosen = new Set(chooseCases(listed.suite, options.parts, options.caseNames).map(({ name }) => name));
  const cases = listed.cases.filter(({ name }) => chosen.has(name));
  if (cases.length === 0)
    throw new GradeError(
      `Your teacher has kept every test of ${assignment.name}, so there is none that you can run here.`,
    );
  if (typeof target !== 'string' && !('folder' in target))
    throw new GradeError(
      'Unit tests need your source, and not a command. Give the folder of your project, or its source file.',
    );
  const work = typeof target === 'string' ? findProject(target, assignment, []) : target;
  const host = await findHost(assignment, options);
  // With no sandbox, code could leave what it reads of a hidden test where a later run finds it.
  const isExposed = host.sandbox === undefined && listed.closed.size > 0 && !options.showHidden;
  const early = isExposed ? await runOpenTests(work, listed, cases, host) : undefined;
  const { bench, verdicts } = await listed.framework.open(work, { ...listed, host }, async (opened) => ({
    bench: opened,
    verdicts: await decideTests(
      opened,
      cases.map(({ test }) => test),
    ),
  }));
  const results = cases.map((testCase): CaseRun => {
    const result = verdicts.results.find(({ test }) => test.id === testCase.test.id);
    return { testCase, test: testCase.test, outcome: { kind: 'missing' }, ...result };
  });
  if (verdicts.missingLibraries.length > 0 && (results.some(needsUnbuiltCode) || bench.errors.length === 0))
    throw new GradeError(
      `There is no mark yet, as the code needs ${lackOfLibraries(verdicts.missingLibraries, listed.framework)}`,
    );

  const shown = async (): Promise<readonly CaseRun[]> =>
    options.showHidden ? results : shownRuns(work, listed, results, { host, early });
  const marks = new Map(
    assignment.parts.flatMap((part) =>
      results
        .filter(({ testCase }) => testCase.part === part.id)
        .map((run): [CaseRun, CaseMark] => [run, { testCase: { ...run.testCase, part }, ...decide(run.outcome) }]),
    ),
  );
  return use({
    cases: [...marks.values()],
    ownCode: { folder: work.folder, files: bench.code, hasOwnMain: true },
    language: listed.language,
    explain: async () => ({
      ...(await explainTests({ target, work, listed, bench, verdicts, results, shown }, marks, options)),
      sandboxed: host.sandbox !== undefined,
    }),
  });
}

async function explainTests(
  { target, work, listed, bench, verdicts, results, shown }: TestedWork,
  marks: ReadonlyMap<CaseRun, CaseMark>,
  { showHidden }: MarkOptions,
): Promise<Omit<Explanation, 'sandboxed'>> {
  const { assignment } = listed.suite;
  const { details, findings } = await explainFailures({
    work,
    bench,
    language: listed.language,
    results: await shown(),
    files: showHidden ? listed.tests : listed.open,
    parts: assignment.parts.map(({ id }) => oneLine(id)),
    commandFor: (name) => commandFor(target, assignment, name),
  });
  const failed = [...marks].filter(([{ outcome }]) => outcome.kind !== 'passed');
  const unbuilt = results.filter(needsUnbuiltCode).length;
  const unexplained = failed.map(([run]) => run).filter((run) => !details.has(run.testCase) && !needsUnbuiltCode(run));
  const code = { folder: work.folder, files: bench.code };
  return {
    details: new Map(failed.map(([{ testCase }, mark]) => [mark, details.get(testCase) ?? withoutDetails(testCase)])),
    findings: unbuilt > 0 ? [buildFinding(bench, listed.language, unbuilt, results.length), ...findings] : findings,
    notes: [...notesOn(bench, unbuilt, findings.length === 0 ? unexplained : []), ...notesOnCopy(listed)].map(oneLine),
    flags: bench.notes.map(oneLine),
    lacks: verdicts.missingImports,
    code,
    remarks: await styleOf(code, assignment),
    doubts: await doubtsOf(verdicts, results, listed),
  };
}

function withoutDetails({ hidden, hint }: TestCase): CaseDetails {
  return hidden ? { message: HIDDEN_MESSAGE } : { message: CLOSED_MESSAGE, hint: hint && visible(hint.trim()) };
}

function decide(outcome: TestOutcome): { verdict: Verdict; rule: RuleId } {
  if (outcome.kind === 'passed') return { verdict: 'passed', rule: 'passed' };
  if (outcome.kind === 'not built') return { verdict: 'failed', rule: 'not-built' };
  if (outcome.kind !== 'stopped' || outcome.cause === 'exit') return { verdict: 'failed', rule: 'own-mistake' };
  return { verdict: outcome.cause === 'crash' ? 'crashed' : LIMIT_VERDICTS[outcome.cause], rule: 'own-mistake' };
}

function notesOn({ errors, notes }: TestBench, unbuilt: number, unexplained: readonly CaseRun[]): string[] {
  const which = unexplained.every(({ testCase }) => testCase.hidden)
    ? count(unexplained.length, 'hidden test')
    : `${count(unexplained.length, 'test')} whose details are not shown`;
  const broken = unbuilt > 0 ? [] : [...new Set(firstErrors(errors, 'code').map(({ file }) => file))];
  return [
    ...notes,
    ...(broken.length > 0 ? [`These files do not compile here, but no test needs them: ${someOf(broken, 5)}.`] : []),
    ...(unexplained.length > 0
      ? [`The code fails ${which}. Read the handout again, and think of what the other tests do not try.`]
      : []),
  ];
}

function notesOnCopy({ leftOut }: ListedTests): string[] {
  return leftOut > 0 ? [`Your teacher also has ${count(leftOut, 'hidden test')}, so your real mark may differ.`] : [];
}

/** A student's feedback must not show where the teacher keeps things. */
function commandFor(target: Target, assignment: Assignment, caseName: string): string {
  const isTyped = typeof target === 'string';
  const path = isTyped ? notAnOption(target) : '.';
  return oneLine(['grade', path, ...optionsFor(assignment, isTyped), '--case', caseName].map(shellQuote).join(' '));
}
