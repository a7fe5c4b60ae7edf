import { readdirSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folder, run, runJson } from '../helpers.js';

test.each(['gcc', 'clang'])('the starter builds with %s and no warning', async (CC) => {
  const cwd = folder();
  await run(['init'], { cwd });
  expect(readdirSync(cwd).sort()).toEqual(['0x800.c', '0x800.h', 'HANDOUT.md', 'Makefile', 'support.c']);
  expect((await execa('make', [`CC=${CC}`], { cwd })).stderr).toBe('');
  expect(await runJson(['.', '--part', '0'], { cwd })).toMatchObject({ score: 0, findings: [{ fault: 'no-board' }] });
});
