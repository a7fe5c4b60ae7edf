import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { file, folder, read, run, runJson } from '../helpers.js';
import { cMain, labFiles } from './lab.js';

const within = (name, files) => Object.entries(files).map(([path, content]) => [`${name}/${path}`, content]);
const course = folder(
  Object.fromEntries([
    ...within('lab1', labFiles({ name: 'Hello', cases: ['{ name: greets, stdout: hello }'] })),
    ...within('lab2', labFiles({ name: 'double', cases: ['{ call: twice(2), returns: 4 }'] })),
    ...within('lab3', labFiles({ name: 'later', cases: ['{ name: counts, stdout: "3" }'] })),
  ]),
);
const WORK = {
  'hello.c': cMain('puts("hello");'),
  'lab2/main.py': 'def twice(n): return n + n\n',
  'notes.py': 'print("hello")',
};
const labs = ['lab1', 'lab2', 'lab3'].map((name) => join(course, name));

describe.each([
  ['the whole course at once', [course]],
  ['one lab after another', labs],
])('%s', (_, assignments) => {
  test("in a student's folder, a file finds its lab by its name or its folder's", async () => {
    const cwd = folder(WORK);
    for (const assignment of assignments) await run(['init', '-a', assignment], { cwd });
    expect(await runJson(['hello.c'], { cwd })).toMatchObject({ assignment: 'Hello', score: 10 });
    expect(await runJson(['main.py'], { cwd: join(cwd, 'lab2') })).toMatchObject({ assignment: 'double', score: 10 });
    expect(await run(['notes.py'], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Hello, double, later'),
    });
    expect((await runJson(['notes.py', '-a', 'lab1'], { cwd })).score).toBe(10);
    expect(await runJson(['.'], { cwd })).toMatchObject({
      score: 20,
      max: 30,
      findings: [{ message: expect.stringMatching(/^later: /) }],
    });
    expect((await run(['init', '-a', labs[0]], { cwd })).stdout).toContain('replaced the earlier copy of Hello');
  });

  test('one CI set-up marks them all', async () => {
    const cwd = folder(WORK);
    for (const assignment of assignments) await run(['ci', 'github', '-a', assignment], { cwd });
    const { steps } = parse(read(cwd, '.github/workflows/grade.yml')).jobs['run-autograding-tests'];
    const env = { RUNNER_TEMP: folder(), GITHUB_ACTIONS: undefined };
    const { stdout } = await execa('bash', ['-ec', steps.find(({ name }) => name === 'Mark').run], {
      cwd,
      env,
      reject: false,
    });
    expect(stdout).toMatch(/Hello\/1 .* 10\/10[\s\S]*double\/1 .* 10\/10[\s\S]*20\/30/);
  });
});

test("a teacher's course finds the lab for a file", async () => {
  expect((await runJson([file('lab1.py', 'print("hello")'), '-a', course])).assignment).toBe('Hello');
});

test.each(['gradescope', 'classroom50'])('%s holds one lab, and does not lose it to another', async (platform) => {
  const out = folder();
  const exitCodes = [];
  for (const lab of [labs[0], labs[0], labs[1]])
    exitCodes.push((await run(['ci', platform, '-a', lab, '--out', out])).exitCode);
  expect(exitCodes).toEqual([0, 0, 2]);
});

test('a lab joins a folder for 0x800, and both are found', async () => {
  const cwd = folder(WORK);
  await run(['init'], { cwd });
  await run(['init', '-a', labs[0]], { cwd });
  const results = [await runJson(['0x800.c', '-p', '0'], { cwd }), await runJson(['hello.c'], { cwd })];
  expect(results.map(({ assignment }) => assignment)).toEqual(['0x800', 'Hello']);
});

test.each(['hello.c', 'notes.py'])(
  '%s, which is plainly not 0x800, is told how to name its assignment',
  async (name) => {
    expect((await run([file(name, WORK[name]), '-p', '0'], { all: true })).all).toContain('--assignment');
  },
);
