import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { compileFaulty, compileWithKit, folder, run, sourceOf, verdicts } from '../helpers.js';

test.each(['1', '2', '3'])('finds the program that cannot make 0x800, with seed %s', async (seed) => {
  const { exitCode, stdout } = await run(['fuzz', compileFaulty('no-0x800'), '--seed', seed]);
  expect([exitCode, stdout]).toEqual([
    1,
    expect.stringMatching(new RegExp(`0x400 \\+ 0x400[\\s\\S]*AA00000000000000[\\s\\S]*seed ${seed}`)),
  ]);
});

test('saves a case that fails the program and passes a right one', async () => {
  const saved = join(folder(), 'found.yaml');
  const program = compileFaulty('undo-one-level');
  for (const _ of [1, 2]) await run(['fuzz', program, '--seed', '7', '--save', saved]);
  expect(verdicts(await grade(program, { cases: saved }))).toEqual(['failed', 'failed']);
  expect(verdicts(await grade(compileWithKit(sourceOf('right.c')), { cases: saved }))).toEqual(['passed', 'passed']);
});

test('finds nothing in a right program', async () => {
  expect(await run(['fuzz', compileWithKit(sourceOf('right.c')), '--seed', '1'])).toMatchObject({
    exitCode: 0,
    stdout: 'No mistake found in 500 games with seed 1.\n',
  });
});
