import { expect, test } from 'vitest';
import { summaryOf } from '../scripts/sweep/keep.mjs';
import { subjectsOf } from '../scripts/sweep/subjects.mjs';
import { sweep } from '../scripts/sweep/sweep.mjs';

// To see a failure's program and result, give the same options to npm run sweep, with --kind and --keep.
// The usual seed reaches all three labs. In JavaScript's calls, another mistake is much quicker to mark.
const USUAL = { seed: '5', count: 1, pairs: 0 };
const SPECIAL = { source: { seed: '1', count: 2, pairs: 1 }, 'javascript-calls': { ...USUAL, seed: '1' } };

test.each(subjectsOf())('seeded mistakes in $name break no check', async (subject) => {
  const slice = SPECIAL[subject.name] ?? USUAL;
  const [{ programs }] = await sweep([subject], { ...slice, checks: 'all', jobs: 2 });
  expect(programs).toHaveLength(slice.count + slice.pairs);
  const failures = programs.filter(({ broken }) => broken.length > 0);
  expect(failures.map((program) => summaryOf(subject, program, program.broken))).toEqual([]);
});
