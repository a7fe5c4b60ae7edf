// A failed test can say anything that the student's code has read. So what a report shows of one comes from a run that had
// only the files which students may read.
import type { TestBench } from '../../project/framework.js';
import { readText, type Submitted } from '../../project/submitted.js';
import type { TestResult } from '../../project/test-runs.js';
import type { Host } from '../../run/host.js';
import type { TestCase } from '../../suite/test-cases.js';
import type { CaseRun } from './findings.js';
import type { ListedTests } from './list.js';

export function isOpen({ hidden, isClosed }: TestCase): boolean {
  return !hidden && !isClosed;
}

export function runOpenTests(
  work: Submitted,
  listed: ListedTests,
  cases: readonly TestCase[],
  host: Host,
): Promise<TestResult[]> {
  const asked = cases.filter(isOpen).map(({ test }) => test);
  const run = async (bench: TestBench): Promise<TestResult[]> => (await bench.run(asked)).results;
  return asked.length === 0
    ? Promise.resolve([])
    : listed.framework.open(work, { ...listed, host, tests: listed.open }, run);
}

/** The open tests, each with what can be shown of it. `early` is a run of them that has been made already. */
export async function shownRuns(
  work: Submitted,
  listed: ListedTests,
  results: readonly CaseRun[],
  { host, early }: { host: Host; early?: readonly TestResult[] },
): Promise<CaseRun[]> {
  const open = results.filter(({ testCase }) => isOpen(testCase));
  if (listed.closed.size === 0) return open;
  const finished = open.filter(({ outcome }) => outcome.kind !== 'stopped');
  const isNeeded = finished.some(({ outcome }) => outcome.kind !== 'passed');
  const again =
    early ??
    (isNeeded
      ? await runOpenTests(
          work,
          listed,
          finished.map(({ testCase }) => testCase),
          host,
        )
      : []);
  return open.flatMap((result) => {
    if (result.outcome.kind === 'passed') return [result];
    if (result.outcome.kind === 'stopped') return [withOnlyPlaces(result, work)];
    const shown = again.find(({ test }) => test.id === result.test.id);
    return shown === undefined || shown.outcome.kind === 'passed' ? [] : [{ ...result, ...shown }];
  });
}

/** A hang is slow to repeat, and all that is shown of one is where the code was. */
function withOnlyPlaces({ testCase, outcome }: CaseRun, work: Submitted): CaseRun {
  if (outcome.kind !== 'stopped') throw new RangeError('Only a test that was stopped has just a place.');
  const stack = outcome.stack.map((frame) => {
    const isWritten = work.files.includes(frame.file) && readText(work, frame.file).includes(frame.inFunction);
    return isWritten ? frame : { ...frame, inFunction: '' };
  });
  return { testCase, test: testCase.test, outcome: { ...outcome, stack } };
}
