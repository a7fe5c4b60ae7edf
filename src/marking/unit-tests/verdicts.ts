// Decides each test, with all the teacher's files, as the framework itself would. A failure is never taken on one run's word.
import type { FoundTest } from '../../project/events.js';
import type { TestBench, TestRun } from '../../project/framework.js';
import type { TestResult } from '../../project/test-runs.js';
import { groupBy } from '../../shared/lists.js';

export interface Verdicts extends TestRun {
  /** The ids of the tests that failed, and then passed when they were run again in the same way. */
  varying: Set<string>;
}

export async function decideTests(bench: TestBench, asked: readonly FoundTest[]): Promise<Verdicts> {
  const first = await bench.run(asked);
  const varying = new Set<string>();
  const spoilt = new Set<string>();
  const signs = [...first.signs];
  const passedIn = (run: TestRun): string[] => {
    signs.push(...run.signs);
    return run.results.filter(({ outcome }) => outcome.kind === 'passed').map(({ test }) => test.id);
  };
  // Each comes after the same tests as before, so that it finds the student's variables as it did then.
  const finished = first.results.filter(({ outcome }) => ['passed', 'failed'].includes(outcome.kind));
  for (const together of groupBy(finished, ({ process }) => process).values()) {
    const failed = together.filter(hasFailed).map(({ test }) => test);
    if (failed.length === 0) continue;
    const again = await bench.run(
      together.map(({ test }) => test),
      { watchesFolder: true },
    );
    const passed = passedIn(again);
    for (const test of failed) {
      if (passed.includes(test.id)) varying.add(test.id);
      // What another test left in the folder must not count against this one.
      else if (again.hasChangedFolder && together.length > 1 && passedIn(await bench.run([test])).length > 0)
        spoilt.add(test.id);
    }
  }
  const results = first.results.map(
    (one): TestResult => (spoilt.has(one.test.id) ? { ...one, outcome: { kind: 'passed' } } : one),
  );
  return { ...first, results, signs, varying };
}

function hasFailed({ outcome }: TestResult): boolean {
  return outcome.kind === 'failed';
}
