import { chmodSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { file, folder, read, run, verdicts } from '../helpers.js';
import { allTextIn, cMain, handOut, lab, mark, markClassOf, markIn, storeIn } from './lab.js';

const COPY = cMain(
  'FILE *in = argc > 1 ? fopen(argv[1], "r") : stdin;\nchar block[65536];\nfor (size_t got; (got = fread(block, 1, sizeof block, in)) > 0;) fwrite(block, 1, got, stdout);',
);

describe('data from a file', () => {
  const LARGE = 'one line of data\n'.repeat(1200000);
  const copying = () =>
    lab({
      rules: 'reference: a.c',
      cases: [
        '{ name: piped, stdin: { from: data/large.txt }, stdout: { from: data/large.txt } }',
        '{ name: named, args: [in.txt], files: { in.txt: { from: data/large.txt } }, stdout: { from: data/large.txt } }',
        '{ name: kept back, hidden: true, stdin: { from: data/secret.txt } }',
      ],
      files: { 'a.c': COPY, 'data/large.txt': LARGE, 'data/secret.txt': 'a hidden marker\n' },
    });

  test('can be 20 MB each way, and a wrong byte at its end is found', async () => {
    const home = copying();
    expect((await mark(home, 'a.c', COPY)).score).toBe(10);
    const { findings } = await mark(home, 'a.c', COPY.replace('return 0;', 'if (argc > 1) puts("more");'));
    expect(findings).toMatchObject([{ message: expect.stringContaining('1200001') }]);
  });

  test('goes into a handout, unless its case is hidden', async () => {
    const { student, stdout } = await handOut(copying());
    expect([stdout.includes('data/large.txt'), stdout.includes('secret')]).toEqual([true, false]);
    expect(allTextIn(student).includes('hidden marker')).toBe(false);
    expect((await markIn(student, 'a.c', COPY)).score).toBe(10);
  });

  test('is where expect stores an answer', async () => {
    const home = lab({
      rules: 'reference: a.c',
      cases: ['{ name: one, stdin: "new\\n", stdout: { from: out.txt } }'],
      files: { 'a.c': COPY, 'out.txt': 'old\n' },
    });
    expect((await run(['expect', '--check', join(home, 'cases.yaml')])).exitCode).toBe(1);
    await storeIn(home);
    expect([read(home, 'out.txt'), read(home, 'cases.yaml')]).toEqual([
      'new\n',
      expect.stringMatching(/from: "?out.txt/),
    ]);
  });

  test.each([[[]], [['--no-sandbox']]])('keeps its run bit, also in a handout, with %j', async (flags) => {
    const files = '{ yes: { from: yes }, no: { from: no } }';
    const solution = cMain('printf("%d %d\\n", access("yes", X_OK), access("no", X_OK));', '#include <unistd.h>');
    const home = lab({
      rules: 'reference: a.c',
      cases: [`{ name: one, files: ${files}, stdout: "0 -1\\n" }`],
      files: { 'a.c': solution, yes: 'echo hi\n', no: '#!/bin/sh\n' },
    });
    chmodSync(join(home, 'yes'), 0o755);
    chmodSync(join(home, 'no'), 0o644);
    const { student } = await handOut(home);
    expect((await run([file('a.c', solution), '--assignment', home, ...flags])).exitCode).toBe(0);
    expect((await markIn(student, 'a.c', solution, ...flags)).score).toBe(10);
  });

  test.each([
    ['gone.txt', /cases\.yaml:2:\d+: there is no file gone\.txt/],
    ['huge.txt', /over the limit of 64 MB/],
  ])('%s is refused', async (name, message) => {
    const home = lab({ cases: [`{ name: one, stdin: { from: ${name} }, stdout: "" }`], files: { 'huge.txt': '' } });
    truncateSync(join(home, 'huge.txt'), 65 * 2 ** 20);
    await expect(mark(home, 'a.c', COPY)).rejects.toThrow(message);
  });
});

describe('a time limit', () => {
  const spinning = (seconds) =>
    cMain(`while (clock() < ${seconds} * CLOCKS_PER_SEC);\nputs("done");`, '#include <time.h>');
  const timed = (solution) =>
    folder({
      'assignment.yaml':
        'name: lab\nrules: { engine: program, reference: a.c }\nparts: [{ id: 1, title: Right, marks: 6 }, { id: 2, title: Fast, marks: 4, cpu_seconds: 0.3 }]\n',
      'cases.yaml':
        'cases:\n  - { name: a, part: 1 }\n  - { name: b, part: 2 }\n  - { name: c, part: 2, cpu_seconds: 3 }\n',
      'a.c': solution,
    });

  test("is the case's, or else the part's, also in a handout", async () => {
    const home = timed(spinning(0));
    const { student, stderr } = await handOut(home);
    expect(stderr).toBe('');
    for (const result of [await mark(home, 'a.c', spinning(0.6)), await markIn(student, 'a.c', spinning(0.6))])
      expect(verdicts(result)).toEqual(['passed', 'cpu-limit', 'passed']);
  });

  test('of which the solution takes over a third gets a warning', async () => {
    const { stderr } = await markClassOf(timed(spinning(0.15)), { 'ann.c': spinning(0) });
    expect(stderr).toMatch(/over a third of the time limit in "b" \(\d+%\)\./);
  });
});

test('lines in any order must each be there as often', async () => {
  const home = lab({ rules: 'ignore: [order]', cases: ['{ name: one, stdout: "a\\nb\\nb\\n" }'] });
  expect((await mark(home, 'a.py', 'print("b\\na\\nb")\n')).score).toBe(10);
  expect((await mark(home, 'a.py', 'print("b\\na\\na")\n')).findings[0].message).toMatch(
    /one line "b" too few, and at least one line "a" too many/,
  );
});

test('a case can ask for an exit code alone', async () => {
  const home = lab({ cases: ['{ name: one, exit: 1 }'] });
  const scoreWith = async (code) =>
    (await grade(file('a.py', `print("any")\nexit(${code})\n`), { assignment: home })).score;
  expect([await scoreWith(1), await scoreWith(0)]).toEqual([10, 0]);
});

test('a student whose file is the one that the lab names needs no look for another with a main', async () => {
  const home = lab({ rules: 'file: a.c', cases: ['{ name: one, stdin: "x", stdout: "x" }'] });
  const { marks } = await markClassOf(home, { 'ann/a.c': COPY, 'ann/try.c': cMain('') });
  expect(marks.ann).toMatchObject({ final: '10', status: 'ok' });
});
