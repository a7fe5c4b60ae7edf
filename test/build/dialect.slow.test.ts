import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { beginner, edited, faults, file, folder, PROGRAMS, read, run, runJson, sourceOf } from '../helpers.js';

/** gcc 15 reads C23 by default, and refuses what gcc 12 only warns of. `.ci/run` installs one, and names it here. */
const COMPILERS = ['gcc', 'clang', ...(process.env.NEW_GCC ? [process.env.NEW_GCC] : [])];

describe.each(COMPILERS)('with %s', (CC) => {
  // A compiler from conda keeps its own C library where the sandbox does not show it.
  const flags = CC === process.env.NEW_GCC ? ['--no-sandbox'] : [];
  const builds = (result) => !faults(result).includes('build-failed');

  test.each([
    ['bool with no header', edited(beginner(), 'int playing =', 'bool playing ='), false],
    [
      'a bare return in an int function',
      edited(beginner(), 'struct node {', 'int unused(void) { return; }\nstruct node {'),
      true,
    ],
    ['old-style code', sourceOf('real/old-style.c'), true],
  ])("the kit's make and the grader agree on %s", async (_, source, isAccepted) => {
    const cwd = folder({ '0x800.c': source });
    await run(['init'], { cwd });
    const made = await execa('make', [`CC=${CC}`], { cwd, reject: false });
    const result = await runJson([join(cwd, '0x800.c'), '--part', '0', ...flags], { env: { CC } });
    expect([made.exitCode === 0, builds(result)]).toEqual([isAccepted, isAccepted]);
  });

  test.each(['2048', '2048-nxm', '15-puzzle'])('%s accepts a bare return in an int function', async (assignment) => {
    const source = `${read(PROGRAMS, '15-puzzle/puzzle.c')}\nint unused(void) { return; }\n`;
    expect(
      builds(await runJson([file('game.c', source), '-a', assignment, '--part', '1', ...flags], { env: { CC } })),
    ).toBe(true);
  });
});
