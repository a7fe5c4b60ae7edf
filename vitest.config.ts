import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const UNIT = 'test/**/*.unit.test.ts';
const SLOW = 'test/**/*.slow.test.ts';
const SCRATCH = 'test/scratch.ts';
// Loading the grader anew for each file would take a quarter of the time of npm test.
const SHARING_WORKERS = { isolate: false };
// These compile and run real programs, so their time depends on the machine. None asserts a speed.
const withPrograms = (seconds: number) => ({
  globalSetup: ['test/fresh-build.ts', SCRATCH],
  testTimeout: 1000 * seconds,
  hookTimeout: 1000 * seconds,
});

// The first keeps the processors busy for half of the slow tests' time, so the next few do their waiting beside it.
// The others are long, and would end alone if they began late.
const FIRST = [
  'judge/beginners',
  'classroom/writers',
  'classroom/desk-typing',
  'classroom/desk-tabs',
  'classroom/desk-meant',
  'run/limits',
  'project/junit',
  'cli/package',
  'jobs/programs',
  'setup/variants',
  'jobs/audit',
  'labs/properties',
].map((name) => `test/${name}.slow.test.ts`);

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const first = FIRST.flatMap((name) => files.filter(({ moduleId }) => moduleId.endsWith(name)));
    return [...first, ...(await super.sort(files.filter((file) => !first.includes(file))))];
  }
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    sequence: { sequencer: LongestFirst },
    projects: [
      { test: { name: 'unit', include: [UNIT], ...SHARING_WORKERS, globalSetup: SCRATCH, testTimeout: 60000 } },
      {
        test: {
          name: 'main',
          include: ['test/**/*.test.ts'],
          exclude: [UNIT, SLOW],
          ...SHARING_WORKERS,
          ...withPrograms(240),
        },
      },
      { test: { name: 'slow', include: [SLOW], maxConcurrency: 2, ...withPrograms(1200) } },
    ],
  },
});
