import { describeOutcome } from '../../project/describe-outcome.js';
import { type Framework, TESTS, type TestBench, type TestRun } from '../../project/framework.js';
import type { TestResult } from '../../project/test-runs.js';
import { GradeError } from '../../shared/errors.js';
import { oneLine } from '../../shared/text.js';

const NO_MARK = 'Nobody is marked until you correct that, or switch the test off.';

/** A test that the teacher's own solution cannot pass would cost every student marks. */
export async function refuseFailingReference(run: TestRun, bench: TestBench, framework: Framework): Promise<void> {
  const { results, missingLibraries } = run;
  if (missingLibraries.length > 0)
    throw new GradeError(`Your tests or your solution need ${lackOfLibraries(missingLibraries, framework)}`);
  const [error] = bench.errors;
  if (error !== undefined)
    throw new GradeError(
      `Your ${error.set === 'code' ? 'solution does' : 'tests do'} not compile. ${oneLine(`${error.file}:${error.line}: ${error.message.replace(/\s+/g, ' ')}`)}. Correct that.`,
    );
  const failed = results.filter(({ outcome }) => outcome.kind !== 'passed' && outcome.kind !== 'skipped');
  const [first] = failed;
  if (first !== undefined) throw new GradeError(oneLine(await describeFailing(first, failed.length - 1, bench)));
  if (!results.some(({ outcome }) => outcome.kind === 'passed'))
    throw new GradeError(`${framework.name} finds no test to run in your folder of tests. ${framework.whatATestIs}`);
}

async function describeFailing({ test, outcome }: TestResult, others: number, bench: TestBench): Promise<string> {
  const [frame] = outcome.kind === 'failed' ? outcome.failure.stack : [];
  const place = frame ? ` at ${frame.file.replace(TESTS, '')}:${frame.line}` : '';
  const more = others > 0 ? ` and ${others} more` : '';
  const remedy = outcome.kind === 'stopped' && outcome.cause !== 'exit' ? ' If it needs more, raise "limits".' : '';
  const again = outcome.kind === 'failed' ? (await bench.run()).results : [];
  const varies = again.some((one) => one.test.id === test.id && one.outcome.kind === 'passed');
  return `Your solution fails the test ${test.method || test.title || 'set-up'}${more}. The test ${describeOutcome(outcome)}${place}.${remedy}${varies ? ' It passed when it was run again, so it varies from run to run.' : ''} ${NO_MARK}`;
}

export function lackOfLibraries(names: readonly string[], { howToInstall }: Framework): string {
  return `${oneLine(names.join(' and '))}, a library that this machine does not have. ${howToInstall(names)}`;
}
