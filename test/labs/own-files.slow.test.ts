import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { file, folder, run } from '../helpers.js';
import {
  cMain,
  finals,
  lab,
  labFiles,
  mark,
  markAll,
  markClassOf,
  scoreOf,
  storeIn,
  testLab,
  testLabFiles,
} from './lab.js';

const within = (name, files) => Object.entries(files).map(([path, text]) => [`${name}/${path}`, text]);

describe('in a course', () => {
  const program = (name, source) =>
    within(
      name,
      labFiles({
        name,
        rules: `reference: ${name}.py`,
        cases: ['{ name: a, stdin: "2" }'],
        files: { [`${name}.py`]: source },
      }),
    );
  const course = folder(
    Object.fromEntries([
      ...program('double', 'print(2 * int(input()))'),
      ...program('square', 'print(int(input()) ** 2)'),
      ...within(
        'cube',
        testLabFiles({
          name: 'cube',
          files: { 'solution/cube.py': 'N = 4', 'tests/test_c.py': 'import cube\ndef test_n(): assert cube.N == 4' },
        }),
      ),
    ]),
  );

  test("another lab's file is no work, but can be a helper; and a file of any other name is marked", async () => {
    const marked = await markClassOf(join(course, 'square'), {
      'other/double.py': 'import mine\nprint(2 * int(input()))',
      'other/mine.py': 'print(end="")',
      'helped/double.py': 'def twice(n): return 2 * n',
      'helped/square.py': 'from double import twice\nprint(twice(int(input())))',
      'renamed/week2.py': 'print(4)',
    });
    expect(finals(marked)).toEqual({ other: '', helped: '10', renamed: '10' });
    expect(marked.marks.other.status).toContain('double.py is for another lab');
  });

  test('nor is it work for unit tests', async () => {
    expect(
      finals(await markClassOf(join(course, 'cube'), { 'ann/double.py': 'N = 4', 'bob/cube (1).py': 'N = 4' })),
    ).toEqual({ ann: '', bob: '10' });
  });
});

test('a class of one Maven project is one student', async () => {
  const home = folder({ 'assignment.yaml': 'name: lab\nmanual: [{ name: all, marks: 10 }]\n' });
  const { marks } = await markClassOf(home, {
    'ann/src/main/java/A.java': 'class A {}',
    'ann/src/test/java/ATest.java': 'class ATest {}',
  });
  expect(Object.keys(marks)).toEqual(['ann']);
});

test('a provided header is found in angle brackets', async () => {
  const source = cMain('printf("%d\\n", twice(2));', '#include <course.h>');
  const files = {
    'sol.c': source,
    'course.h': 'int twice(int);\n',
    'course.c': '#include <course.h>\nint twice(int n) { return 2 * n; }\n',
  };
  expect(
    await scoreOf(
      lab({ rules: 'reference: sol.c, provided: [course.c, course.h]', cases: ['name: a'], files }),
      'a.c',
      source,
    ),
  ).toBe(10);
});

test("a student's helper may have the driver's name", async () => {
  const files = { 'calc.py': 'N = 1', 'util.py': 'from calc import N\nprint(N)' };
  const home = lab({ rules: 'reference: calc.py, driver: util.py', cases: ['name: a'], files });
  expect((await markAll(home, { 'calc.py': 'from util import ONE as N', 'util.py': 'ONE = 1' })).score).toBe(10);
});

test("a student's helper may lie beside their own main", async () => {
  const files = { 'f.c': 'int f(int x) { return x + 1; }', 'try.c': cMain('printf("%d", f(1));', 'int f(int);') };
  const home = lab({ rules: 'reference: f.c, driver: try.c', cases: ['name: a'], files });
  const work = {
    'f.c': cMain('', 'int inc(int);\nint f(int x) { return inc(x); }'),
    'main.c': cMain('', 'int inc(int x) { return x + 1; }'),
  };
  expect((await markAll(home, work)).score).toBe(10);
});

describe('with pytest', () => {
  const files = {
    'solution/calc.py': 'def add(a, b): return a + b\n',
    'tests/helpers.py': 'def pairs(): return [(1, 2, 3)]\n',
    'tests/test_calc.py':
      'import queue\nfrom helpers import pairs\nfrom calc import add\n\ndef test_add():\n    queue.Queue()\n    for a, b, c in pairs(): assert add(a, b) == c\n',
  };
  const home = testLab({ files });

  test.each(['helpers', 'queue', 'statistics', 'prime_test'])("a student's %s.py costs nothing", async (name) => {
    const result = await markAll(home, {
      'calc.py': `import ${name}\ndef add(a, b): return ${name}.plus(a, b)`,
      [`${name}.py`]: 'def plus(a, b): return a + b',
    });
    expect([result.score, result.withheld]).toEqual([10, undefined]);
  });

  test.each([
    ['UTF-16', Buffer.from('\ufeffdef add(a, b): return a + b\r\n', 'utf16le')],
    ['a code page', Buffer.from('def add(a, b): return len("25\xb0") and a + b\n', 'latin1')],
  ])('a file in %s is read', async (_, bytes) => {
    expect(await scoreOf(home, 'calc.py', bytes)).toBe(10);
  });

  test("a provided file is there for all, and replaces the student's", async () => {
    const solution = {
      'solution/calc.py': 'from base import ZERO\ndef add(a, b): return ZERO + a + b\n',
      'solution/base.py': 'ZERO = 0\n',
    };
    const withBase = testLab({ rules: 'provided: [solution/base.py]', files: { ...files, ...solution } });
    const work = {
      'ann/calc.py': solution['solution/calc.py'],
      'bob/calc.py': solution['solution/calc.py'],
      'bob/base.py': 'ZERO = 1',
    };
    expect(finals(await markClassOf(withBase, work))).toEqual({ ann: '10', bob: '10' });
  });
});

test("with JUnit, a student's Util.java costs nothing", async () => {
  const home = testLab({
    files: {
      'solution/Calc.java': 'public class Calc { static int add(int a, int b) { return a + b; } }',
      'tests/Util.java': 'class Util { static int three() { return 3; } }',
      'tests/CalcTest.java':
        'class CalcTest { @org.junit.jupiter.api.Test void adds() { assert Calc.add(1, 2) == Util.three(); } }',
    },
  });
  const work = {
    'Calc.java': 'public class Calc { static int add(int a, int b) { return Util.plus(a, b); } }',
    'Util.java': 'public class Util { static int plus(int a, int b) { return a + b; } }',
  };
  expect((await markAll(home, work)).score).toBe(10);
});

test('a Python file that declares its encoding is read as Python reads it', async () => {
  const home = lab({ cases: ['{ name: a, stdout: "25°C Ж\\n" }'] });
  const source = Buffer.from('# -*- coding: cp1251 -*-\nprint("25\xb0C \xc6")\n', 'latin1');
  expect(await scoreOf(home, 't.py', source)).toBe(10);
});

test('a case can give a script to run', async () => {
  const home = lab({ cases: ['{ name: a, files: { hi.sh: "#!/bin/sh\\necho hi\\n" }, stdout: "hi\\n" }'] });
  const source = file('a.py', 'import os\nos.execv("./hi.sh", ["hi.sh"])');
  for (const sandbox of ['required', 'off'])
    expect((await grade(source, { assignment: home, sandbox })).score).toBe(10);
});

test("a student's own macro is not the function that is banned, unless it calls that", async () => {
  const home = lab({ more: 'banned: [abs]', cases: ['{ name: a, stdout: "1\\n" }'] });
  const withMacro = (body) => scoreOf(home, 'a.c', cMain('printf("%d\\n", abs(-1));', `#define abs(n) ${body}`));
  expect([await withMacro('((n) < 0 ? -(n) : (n))'), await withMacro('abs(n)')]).toEqual([10, 0]);
});

test('a ban on a language that grade cannot read is refused', async () => {
  const more = 'banned: [sort]\nbuilds: [{ source: "*.sh", run: [sh, "{entry}"] }]';
  const home = lab({ more, cases: ['{ name: a, stdout: "no sort\\n" }'] });
  await expect(mark(home, 'a.sh', 'echo no sort')).rejects.toThrow('bans can be checked only in');
});

describe('a function', () => {
  const FEE = 'def fee(n):\n    return n * 2\n';
  const home = lab({ cases: ['{ call: fee(2), returns: 4 }'] });

  test('is called though a loop outside it will not stop asking, and the line that reads is named', async () => {
    const loop =
      'while True:\n    try:\n        n = int(input())\n        break\n    except:\n        tries = globals().get("tries", 0) + 1\n        assert tries < 10**7\n';
    expect(await mark(home, 'fee.py', loop + FEE)).toMatchObject({
      score: 10,
      notes: [expect.stringContaining('fee.py:3')],
    });
  });

  test('is not blamed for a loop that comes before its call', async () => {
    const { findings } = await mark(home, 'fee.py', `${FEE}for n in range(10**9): pass\n`);
    expect(findings[0].message).toContain('before fee is called');
  });

  test("may return numpy's numbers", async () => {
    const numbers = lab({ cases: ['{ call: f(1), returns: 3.0 }', '{ call: f(0), returns: True }'] });
    const source = file('f.py', 'import numpy\ndef f(n): return numpy.float64(3) if n else numpy.True_');
    // numpy 2 writes its numbers in another way, and Debian's is older.
    const PATH = `${process.env.NEW_TOOLS ?? '/usr'}/bin:${process.env.PATH}`;
    expect((await run([source, '--assignment', numbers], { env: { PATH } })).stdout).toContain('10/10');
  });

  test('in C that returns a whole fraction is compared as a fraction', async () => {
    const root = lab({
      rules: 'reference: r.c',
      cases: ['call: third(9)'],
      files: { 'r.c': 'double third(int n) { return n / 3.0; }' },
    });
    expect(await scoreOf(root, 'r.c', 'double third(int n) { return n * 0.3333333; }')).toBe(10);
  });

  describe('that returns a value and changes its argument', () => {
    const files = { 'ref.py': 'def top(xs):\n    xs.sort()\n    return xs[-1]\n' };
    const LEAVES = 'def top(xs): return max(xs)';
    const sorting = (rules, stored = '') =>
      lab({ rules: `reference: ref.py${rules}`, cases: [`{ call: "top([2, 1])"${stored} }`], files });

    test('makes grade ask the teacher', async () => {
      expect(await storeIn(sorting(''))).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining('"changes: true" or "changes: false"'),
      });
    });

    test.each([
      [', changes: false', '', 10],
      [', changes: true', '', 0],
      [', changes: false', ', returns: 2, changes: { 1: "[1, 2]" }', 0],
      ['', ', returns: 2, changes: { 1: "[1, 2]" }', 0],
      ['', ', returns: 2', 10],
    ])('with "%s" in the rules and "%s" stored, gives %i to one that leaves it', async (rules, stored, score) => {
      const answered = sorting(rules, stored);
      expect((await storeIn(answered)).exitCode).toBe(0);
      expect(await scoreOf(answered, 'a.py', LEAVES)).toBe(score);
    });
  });
});

test('expect shows the lines that it takes for prompts', async () => {
  const files = { 't.py': 'print("Hello")\nprint(input("Number: "))\n' };
  const { stderr } = await storeIn(
    lab({ rules: 'reference: t.py, ignore: [prompts]', cases: ['{ name: a, stdin: "1" }'], files }),
  );
  expect(stderr).toContain('need not print them:\n  Hello\n  Number:\n');
});
