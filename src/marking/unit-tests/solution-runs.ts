// Runs the tests on the teacher's solution.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { range } from '../../../reference/cells.js';
import { graderVersion } from '../../build/own-files.js';
import { type FoundTest, foundTestSchema, type TamperingSign } from '../../project/events.js';
import type { TestJob } from '../../project/framework.js';
import type { Submitted } from '../../project/submitted.js';
import { type TestResult, withPositions } from '../../project/test-runs.js';
import { cached, contentsOf } from '../../run/cache.js';
import { refuseFailingReference } from './reference-faults.js';
import type { TeacherTests } from './teacher-tests.js';

/** A test that fails one time in three gets through them all once in 300 classes. */
const STEADY_RUNS = 14;
const STEADY_MOST_MS = 30000;

const outcomeSchema = z.object({
  passed: z.array(foundTestSchema),
  skipped: z.array(foundTestSchema),
  /** What the solution does itself is no tampering. */
  usualSigns: z.array(z.string()),
});

export type SolutionOutcome = z.output<typeof outcomeSchema>;

export interface SolutionJob extends TeacherTests, TestJob {
  reference: Submitted;
  /** What is installed. With none, nothing that was remembered is used. */
  machine?: unknown;
}

/** Finds the tests. Throws unless the solution passes all that it does not skip. */
export function runSolution(job: SolutionJob): Promise<SolutionOutcome> {
  return remembered(job, undefined, () =>
    job.framework.open(job.reference, job, async (bench) => {
      const run = await bench.run();
      await refuseFailingReference(run, bench, job.framework);
      return outcomeOf(withPositions(run.results), run.signs);
    }),
  );
}

/** Those of these tests that the solution passes with the job's files, which need not be all. */
export async function testsPassedWith(job: SolutionJob, asked: readonly FoundTest[]): Promise<FoundTest[]> {
  const run = (): Promise<SolutionOutcome> =>
    job.framework.open(job.reference, job, async (bench) => outcomeOf((await bench.run(asked)).results, []));
  return asked.length === 0 ? [] : (await remembered(job, asked, run)).passed;
}

/** The ids of the tests that the solution fails in some of many runs. */
export function findUnsteadyTests(job: SolutionJob, asked: readonly FoundTest[]): Promise<Set<string>> {
  return job.framework.open(job.reference, job, async (bench) => {
    const deadline = Date.now() + STEADY_MOST_MS;
    const runs = await pLimit(job.host.jobs).map(range(STEADY_RUNS), async () =>
      Date.now() < deadline ? (await bench.run(asked)).results : [],
    );
    return new Set(runs.flat().flatMap(({ test, outcome }) => (outcome.kind === 'passed' ? [] : [test.id])));
  });
}

export function nameOfSign({ kind, key }: TamperingSign): string {
  return `${kind} ${key}`;
}

function outcomeOf(results: readonly TestResult[], signs: readonly TamperingSign[]): SolutionOutcome {
  const having = (kind: string): FoundTest[] =>
    results.filter(({ outcome }) => outcome.kind === kind).map(({ test }) => test);
  return { passed: having('passed'), skipped: having('skipped'), usualSigns: [...new Set(signs.map(nameOfSign))] };
}

async function remembered(
  { reference, tests, testsPath, provided, libraries, limits, host, machine }: SolutionJob,
  asked: readonly FoundTest[] | undefined,
  run: () => Promise<SolutionOutcome>,
): Promise<SolutionOutcome> {
  if (machine === undefined) return run();
  const inputs = [
    [graderVersion(), machine, testsPath, limits, asked, host.sandbox === undefined],
    ...[...tests, ...provided].flat(),
    ...contentsOf([...reference.files.map((file) => join(reference.folder, file)), ...libraries]),
  ];
  const path = await cached('tests', inputs, async (file) => writeFileSync(file, JSON.stringify(await run())));
  return outcomeSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
}
