import type { Coverage } from '../run/types.js';
import type { Site } from '../source/trace/sites.js';

const REPORT = /\ngrade-reached (\d+) (\d*)\n/;

/** Takes the report that source/mutate/placer.ts describes out of standard error. */
export function readCoverage(stderr: string): { stderr: string; coverage?: Coverage } {
  const [, steps, marks] = REPORT.exec(stderr) ?? [];
  return marks === undefined
    ? { stderr }
    : { stderr: stderr.replace(REPORT, ''), coverage: { steps: Number(steps), marks } };
}

export function isReached({ marks }: Coverage, point: number): boolean {
  return (marks[point] ?? '0') !== '0';
}

export function ran(coverage: Coverage, { points }: Site): boolean {
  return points.some((point) => isReached(coverage, point));
}

/** In the second half of the steps that the run was allowed. */
export function ranLate({ marks }: Coverage, { points }: Site): boolean {
  return points.some((point) => marks[point] === '2');
}

/** Only C's runtime tells, and only after a crash. */
export function ranLast({ marks }: Coverage, { points }: Site): boolean {
  return points.some((point) => marks[point] === '3');
}
