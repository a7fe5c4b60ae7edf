import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { grade, render } from '../../src/index.js';
import { edited, file, folder, read, run, runJson } from '../helpers.js';
import { cMain, lab, mark, scoreOf, storeIn } from './lab.js';

describe('a lab that writes files', async () => {
  const COPY = cMain(`FILE *in = fopen("data/x.txt", "r"), *out = fopen("out.txt", "w"), *raw = fopen("out.bin", "w");
for (int c; (c = fgetc(in)) != EOF;) fputc(c, out);
fwrite("\\xff\\0 \\n", 1, 4, raw);`);
  const settings = { rules: 'reference: solution.c', files: { 'solution.c': COPY } };
  const home = lab({ ...settings, cases: ['{ name: copies, files: { data/x.txt: "a\\n" } }'] });
  const { stderr } = await storeIn(home);

  test('expect stores them, text and bytes, with no warning', () => {
    expect(parse(read(home, 'cases.yaml')).cases[0].writes).toEqual({
      'out.txt': 'a\n',
      'out.bin': { base64: '/wAgCg==' },
    });
    expect(stderr).not.toContain('empty program');
  });

  test.each(['auto', 'off'])('with the sandbox %s, only the right files earn marks', async (sandbox) => {
    const outcome = async (source) => {
      const { score, findings } = await grade(file('a.c', source), { assignment: home, sandbox });
      return findings[0]?.message ?? score;
    };
    expect(await outcome(COPY)).toBe(10);
    expect(await outcome(cMain('puts("");'))).toMatch(/does not write the file out/);
    expect(await outcome(edited(COPY, 'fputc(c,', 'fputc(c + 1,'))).toMatch(/The file out.txt is wrong from line 1/);
    expect(await outcome(edited(COPY, '1, 4, raw', '1, 2, raw'))).toMatch(/out.bin has 2 bytes; it should have 4/);
  });

  test('an empty main gets nothing, and a suite that it would pass is warned of wherever a teacher uses it', async () => {
    expect(await scoreOf(home, 'a.c', cMain(''))).toBe(0);
    const blind = lab({ ...settings, cases: ['{ name: copies, files: { data/x.txt: a }, stdout: "" }'] });
    const commands = [
      ['expect', '--check', join(blind, 'cases.yaml')],
      ['init', folder(), '-a', blind],
      ['ci', 'github', '--out', folder(), '-a', blind],
      ['mark', folder({ 'a/a.c': COPY }), '--out', folder(), '-a', blind],
    ];
    for (const command of commands) expect((await run(command)).stderr).toContain('an empty program');
  });
});

test('standard error is compared only where a case has it', async () => {
  const source = 'import sys\nprint("no such file", file=sys.stderr)\nsys.exit(1)\n';
  const home = lab({
    rules: 'reference: a.py',
    cases: ['{ name: asks, stderr: "" }', 'name: does not'],
    files: { 'a.py': source },
  });
  await storeIn(home);
  expect(await scoreOf(home, 'b.py', source)).toBe(10);
  const { score, findings } = await mark(
    home,
    'b.py',
    edited(source, ', file=sys.stderr', ', end="", file=open("x", "w")'),
  );
  expect([score, findings[0].message]).toEqual([5, expect.stringContaining('prints nothing to standard error')]);
  // An error that is not caught exits with 1 too.
  expect(await scoreOf(home, 'b.py', 'open("x")')).toBe(0);
});

describe('prompts', () => {
  const SUM = cMain(
    'int a, b;\nprintf("First: ");\nscanf("%d", &a);\nprintf("Second: ");\nscanf("%d", &b);\nprintf("Sum is %d\\n", a + b);',
  );
  const cases = ['{ name: lines, stdin: "3\\n4\\n" }', '{ name: more, stdin: "10\\n-2\\n" }'];
  const files = { 'sum.c': SUM };
  const home = lab({ rules: 'reference: sum.c, ignore: [prompts]', cases, files });
  const JAVA = `public class Sum { public static void main(String[] args) { var in = new java.util.Scanner(System.in);
    System.out.println("A number, please"); int a = in.nextInt(); System.out.println("One more"); int b = in.nextInt();
    System.out.println("Sum is " + (a + b)); } }`;

  test.each([
    ['a.c', edited(edited(SUM, 'First: ', 'Welcome!\\nGive me number 1? '), 'Second: ', '\\nand number 2 ')],
    ['a.py', 'a = int(input("x = "))\nb = int(input("y = "))\nprint("Sum is", a + b)'],
    ['b.py', 'import sys\nprint("Sum is", sum(map(int, sys.stdin)))'],
    ['Sum.java', JAVA],
    [
      'a.cpp',
      '#include <iostream>\nint main() { int a, b; std::cout << "a? "; std::cin >> a; std::cout << "b? "; std::cin >> b; std::cout << "Sum is " << a + b; }',
    ],
  ])('%s may ask in its own words, or not at all', async (name, source) => {
    expect(await scoreOf(home, name, source)).toBe(10);
  });

  test('the answer still counts, and cannot hide in a prompt', async () => {
    expect(await scoreOf(home, 'a.c', edited(SUM, 'a + b', 'a * b'))).toBe(0);
    expect(await scoreOf(home, 'a.py', 'input("Sum is 7\\nSum is 8\\n")')).toBe(0);
  });

  test('two prompts may share a line of input, and output that was stored with prompts in it still serves', async () => {
    const old = lab({
      rules: 'reference: sum.c, ignore: [prompts]',
      cases: ['{ name: a, stdin: "3 4\\n", stdout: "First: Second: Sum is 7\\n" }'],
      files,
    });
    expect(await scoreOf(old, 'a.c', edited(SUM, 'Second: ', 'Next> '))).toBe(10);
  });

  test.each([
    ['ignored', home],
    ['compared', lab({ rules: 'reference: sum.c', cases, files })],
  ])('where they are %s, a failure is shown as a terminal would show it', async (_, assignment) => {
    const result = await mark(assignment, 'a.c', edited(SUM, 'a + b', 'a * b'));
    expect(result.findings[0].example.terminal).toBe('First: 3\nSecond: 4\nSum is 12');
    for (const format of ['text', 'html']) expect(render(result, format)).toContain('Second: 4');
  });
});

test("a menu that comes again may be in the student's own words", async () => {
  const menu = (text, prompt) =>
    `total = 0\nwhile True:\n    print("${text}")\n    if input("${prompt}") == "q": break\n    total += 1\n    print("Total", total)\n`;
  const files = { 'a.py': menu('Menu\\na) add\\nq) quit', 'Choice: ') };
  const home = lab({
    rules: 'reference: a.py, ignore: [prompts]',
    cases: ['{ name: twice, stdin: "a\\na\\nq\\n" }'],
    files,
  });
  const own = menu('\\n== What now ==\\nadd (a) or quit (q)', '');
  expect([await scoreOf(home, 'b.py', own), await scoreOf(home, 'b.py', edited(own, '+= 1', '= 1'))]).toEqual([10, 0]);
});

test("a usage message may hold the program's own name, and belongs on standard error", async () => {
  const files = { 'a.c': cMain('fprintf(stderr, "Usage: %s FILE\\n", argv[0]);') };
  const home = lab({ rules: 'reference: a.c', cases: ['{ name: usage, stderr: "" }'], files });
  await storeIn(home);
  const usage = 'import sys\nprint("Usage:", sys.argv[0], "FILE", file=sys.stderr)';
  expect(await scoreOf(home, 'b.py', usage)).toBe(10);
  expect((await mark(home, 'b.py', edited(usage, 'stderr', 'stdout'))).findings[0].message).toContain(
    'must go to standard error',
  );
});

test('a pattern takes the place of the output, so the reference may vary', async () => {
  const files = { 'a.py': 'import random\nprint("You rolled", random.randint(10**8, 10**9 - 1))' };
  const home = lab({ rules: 'reference: a.py', cases: ["{ name: rolls, matches: '^You rolled \\d+$' }"], files });
  expect((await storeIn(home)).exitCode).toBe(0);
  expect(await scoreOf(home, 'b.py', 'print("Hello\\nYou rolled 4 ")')).toBe(10);
  expect((await mark(home, 'b.py', 'print("You rolled four")')).findings[0]).toMatchObject({
    message: expect.stringContaining('/^You rolled \\d+$/'),
    example: { output: 'You rolled four\n' },
  });
});

describe('a checker', () => {
  const CHECKER = `import sys
given, expected, actual = (open(name).read().split() for name in sys.argv[1:])
if sorted(expected) != sorted(actual) or len(given) != len(actual):
    print("some words are missing")
    sys.exit(1)
`;
  const withChecker = (name, checker) =>
    lab({
      rules: `reference: a.py, checker: ${name}`,
      cases: ['{ name: words, stdin: "a b c" }'],
      files: { 'a.py': 'print(input())', [name]: checker },
    });
  const REVERSES = 'print(*reversed(input().split()))';

  test('takes any valid order, and gives its reason for anything else', async () => {
    const home = withChecker('check.py', CHECKER);
    expect(await scoreOf(home, 'b.py', REVERSES)).toBe(10);
    const { score, findings } = await mark(home, 'b.py', 'print("a b")');
    expect([score, findings[0].message]).toEqual([0, expect.stringContaining('some words are missing')]);
  });

  test('goes into a handout, even as a script', async () => {
    const cwd = folder({ 'b.py': REVERSES });
    await run(['init', '-a', withChecker('check', '#!/bin/sh\n[ "$(wc -w < "$2")" = "$(wc -w < "$3")" ]\n')], { cwd });
    expect((await runJson(['b.py'], { cwd })).score).toBe(10);
  });

  test('sees nothing of the machine', async () => {
    const secret = file('secret.txt', 'x');
    const peeks = `import os, sys\nsys.exit(3 if os.path.exists("${secret}") else 0)`;
    const home = withChecker('check.py', peeks);
    expect(await scoreOf(home, 'b.py', REVERSES)).toBe(10);
    await expect(grade(file('b.py', REVERSES), { assignment: home, sandbox: 'off' })).rejects.toThrow('exit code is 3');
  });

  test.each([
    ['exits with 2', 'import sys\nsys.exit(2)'],
    ['has an error of its own', 'int("x")'],
    ['refuses the reference', 'import sys\nsys.exit(1)'],
  ])("that %s is the teacher's error", async (_, checker) => {
    const failed = await run([file('b.py', REVERSES), '-a', withChecker('check.py', checker)]);
    expect(failed).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining('no mark would be fair') });
  });
});
