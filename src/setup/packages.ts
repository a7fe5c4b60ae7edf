// What a CI job must install before it can mark.

import type { Versions } from '../languages/toolchain.js';
import { markerOf } from '../marking/index.js';
import { byNumbers } from '../shared/text.js';
import type { Assignment } from '../suite/assignment.js';

/** The Debian packages that marking these needs. The sandbox is itself built with gcc. */
export function packagesFor(assignments: readonly Assignment[]): string[] {
  return ['bubblewrap', 'gcc', 'libc6-dev', ...new Set(assignments.flatMap((one) => markerOf(one).packages(one)))];
}

/** The newest of each, as one job has one version of a language. */
export function newestOf(all: readonly Versions[]): Versions {
  const known = all.flatMap((versions) => Object.entries(versions)).filter(([, version]) => version !== undefined);
  return Object.fromEntries(known.sort(([, left = ''], [, right = '']) => byNumbers(left, right)));
}
