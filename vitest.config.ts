import { defineConfig } from 'vitest/config';

const UNIT = 'test/**/*.unit.test.ts';
const SLOW = 'test/**/*.slow.test.ts';
// These compile and run real programs, so their time depends on the machine. None asserts a speed.
const withPrograms = (seconds: number) => ({
  globalSetup: 'test/fresh-build.ts',
  testTimeout: 1000 * seconds,
  hookTimeout: 1000 * seconds,
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: [UNIT], testTimeout: 60000 } },
      { test: { name: 'main', include: ['test/**/*.test.ts'], exclude: [UNIT, SLOW], ...withPrograms(240) } },
      { test: { name: 'slow', include: [SLOW], ...withPrograms(1200) } },
    ],
  },
});
