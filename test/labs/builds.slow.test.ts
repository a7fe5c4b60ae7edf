import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { edited, file, folder, lineOf, marksOf, read, run } from '../helpers.js';
import { cMain, lab, mark, markAll, scoreOf, storeIn } from './lab.js';

const SEVEN = ['{ name: seven, stdout: "7" }'];
const javaClass = (name, body) => `public class ${name} { public static void main(String[] args) { ${body} } }`;

describe('C++', () => {
  const home = lab({ more: 'memory_share: 0.5', cases: ['{ name: seven, stdout: "7", check: leaks }'] });
  const RIGHT = `#include <iostream>
#include <vector>
int last(const std::vector<int> &items) {
    return items[items.size() - 1];
}
int main() {
    std::ios::sync_with_stdio(false);
    std::vector<int> items;
    for (int n : {5, 6, 7}) items.push_back(n);
    int *kept = new int[1];
    std::cout << last(items) << std::endl;
    delete[] kept;
}
`;

  test('is built with no builds section, and its libraries are no leak', async () => {
    expect(await mark(home, 'sol.cc', RIGHT)).toMatchObject({ score: 10, notes: [], memoryUnchecked: false });
  });

  test.each([
    ['items.size() - 1]', 'items.size() - 1] + 0 * (kept = items[items.size()])', 'buffer-overflow', 'return items', 5],
    ['delete[] kept;', '', 'memory-leak', 'new int', 0],
  ])('has the same memory checks (%#)', async (from, to, fault, line, score) => {
    const source = `int kept;\n${edited(RIGHT, from, to)}`;
    expect(await mark(home, 'sol.cpp', source)).toMatchObject({
      score,
      findings: [{ fault, locations: expect.toSatisfy(([first]) => first.line === lineOf(source, line)) }],
    });
  });
});

describe("a student's Makefile", () => {
  const PROJECT = {
    Makefile:
      'calc: main.o seven.o\n\t$(CC) -o calc main.o seven.o\nseven.o: src/seven.c\n\tgcc -Wall -Werror -DSEVEN=7 -c src/seven.c\n',
    'main.c': cMain('printf("%d", seven());', 'int seven(void);'),
    'src/seven.c': 'int seven(void) { return SEVEN; }\n',
  };
  const home = lab({ rules: 'make: calc', cases: SEVEN });

  test('builds the program when the assignment asks, by either way of asking', async () => {
    expect((await markAll(home, PROJECT)).score).toBe(10);
    const own = lab({ more: "builds: [{ source: '*.c', command: [make], run: ['{folder}/calc'] }]", cases: SEVEN });
    expect((await markAll(own, PROJECT)).score).toBe(10);
  });

  test.each([
    [{ Makefile: edited(PROJECT.Makefile, '\t', '    ') }, 'build-failed', /tab/],
    [{ Makefile: 'all:\n\ttrue\n', calc: '#!/bin/sh\necho 7\n' }, 'build-failed', /must make calc/],
    [{ Makefile: 'calc:\n\tmkfifo calc\n' }, 'build-failed', /must make calc/],
    [
      { 'src/seven.c': '#include <stdlib.h>\nint seven(void) { int *p = malloc(4); return p[1] = SEVEN; }\n' },
      'buffer-overflow',
      undefined,
    ],
  ])('with %j, the fault is %s', async (change, fault, hint) => {
    expect(await markAll(home, { ...PROJECT, ...change })).toMatchObject({
      score: 0,
      findings: [{ fault, ...(hint && { hint: expect.stringMatching(hint) }) }],
    });
  });
});

test.each([
  ['', 'g++ default-jdk-headless python3'],
  ['make: calc', 'make g++'],
  ['file: a.cpp, checker: check.py', 'g++ python3'],
])('with the rules "%s", CI installs %s', async (rules, packages) => {
  const out = folder();
  await run(['ci', 'github', '--out', out, '-a', lab({ rules, cases: SEVEN, files: { 'check.py': '' } })]);
  expect(read(out, '.github/workflows/grade.yml')).toContain(`libc6-dev ${packages}\n`);
});

describe('the file that starts the program', () => {
  const home = lab({ name: 'sum', cases: SEVEN });
  const GUARDED = 'if __name__ == "__main__":\n    print("testing")\n';

  test.each([
    ['sum.py', { 'sum.py': 'print(7)', 'test_sum.py': GUARDED, 'helper.py': GUARDED }],
    ['answer.py', { 'answer.py': 'print(7)', 'test_answer.py': `import answer\n${GUARDED}` }],
    ['main.py', { 'main.py': 'import helper\nprint(helper.seven())', 'helper.py': 'def seven():\n    return 7\n' }],
    ['sum.py', { 'sum.py': 'print(7)', 'other.py': 'print(8)', 'product.c': cMain('') }],
  ])('is %s, and the report names it (%#)', async (entry, files) => {
    expect(await markAll(home, files)).toMatchObject({ score: 10, entry, notes: [expect.stringContaining(entry)] });
  });

  test('is left to a person where nothing tells', async () => {
    const out = folder();
    await run(['mark', folder({ 'ada/answer.py': 'print(7)', 'ada/helper.py': GUARDED }), '-a', home, '--out', out]);
    expect(marksOf(out).ada).toMatchObject({ final: '', status: expect.stringContaining('ambiguous') });
  });

  test.each(['Lab1 (1).java', 'lab1.java'])('may have been renamed to %s', async (name) => {
    expect(await scoreOf(home, name, javaClass('Lab1', 'System.out.println(7);'))).toBe(10);
  });
});

test("Python's sets are in the same order in every run", async () => {
  const source = 'print(*set("abcdefgh"))';
  const home = lab({
    rules: 'reference: a.py',
    cases: [1, 2, 3, 4].map((n) => `name: run ${n}`),
    files: { 'a.py': source },
  });
  expect(await scoreOf(home, 'b.py', source)).toBe(10);
});

test.each(['print(7)\nexit()', 'import sys, zlib\nprint(7 - sys.flags.no_site)'])(
  'Python that needs its full start gets it: %j',
  async (source) => {
    expect(await scoreOf(lab({ cases: SEVEN }), 'a.py', source)).toBe(10);
  },
);

test('a binary file that is added to a build keeps its bytes', async () => {
  const more = "builds: [{ source: '*.py', always_add: [table.bin], run: [python3, '{entry}'] }]";
  const home = lab({
    more,
    cases: ['{ name: a, stdout: ff00e9 }'],
    files: { 'table.bin': Buffer.from('ff00e9', 'hex') },
  });
  expect(await scoreOf(home, 'a.py', 'import sys\nprint(open(sys.path[0] + "/table.bin", "rb").read().hex())')).toBe(
    10,
  );
});

test("Java's heap follows memory_mb, and the wall clock follows cpu_seconds", async () => {
  const home = lab({ more: 'limits: { memory_mb: 1024, cpu_seconds: 10 }', cases: SEVEN });
  const scores = [
    scoreOf(home, 'A.java', javaClass('A', 'System.out.println(new byte[100 << 20].length > 0 ? 7 : 0);')),
    scoreOf(home, 'a.py', 'import time\nwhile time.process_time() < 6: pass\nprint(7)'),
  ];
  expect(await Promise.all(scores)).toEqual([10, 10]);
});

test.each([
  ['cannot find its class', 'run', '#!/bin/sh\nexec java -Xmx32m Missing\n', /Java cannot start the program/],
  ['has no main', 'A.java', 'class A {}', /Java cannot start the program/],
  ['reads an unset variable', 'a.c', cMain('int n;\nif (argc < 2) n = 1;\nprintf("%d", n);'), /"second".*never sets/],
  ['prints 10 MB', 'a.py', 'print("x" * 10**7)', /more than 1 MB, which is the limit/],
])("a reference that %s is the teacher's error", async (_, name, source, cause) => {
  const home = lab({
    rules: `reference: ${name}`,
    cases: ['name: first', '{ name: second, args: [x] }'],
    files: { [name]: source },
  });
  expect(await storeIn(home)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(cause) });
});

test('a handout that would pass the limit of a case file is refused at once', async () => {
  const cases = [1, 2, 3, 4, 5].map((n) => `name: run ${n}`);
  const home = lab({ rules: 'reference: a.py', cases, files: { 'a.py': 'print("x" * 10**6)' } });
  expect(await run(['init', join(folder(), 'handout'), '-a', home])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('can hold 4 MB'),
  });
});

test.each([
  "command: ['{cc}', -o, program, '{sources}'], run: ['{folder}/a.out']",
  "command: ['{cc}', --no-such-flag, -o, program, '{sources}'], run: ['{folder}/program']",
  "command: ['{cc}', -o, program, '{sources}'], run: [./program]",
])("a wrong build is the assignment's error: %s", async (build) => {
  const home = lab({ more: `builds: [{ source: '*.c', ${build} }]`, cases: SEVEN });
  const { exitCode, stderr } = await run([file('a.c', cMain('puts("7");')), '-a', home]);
  expect([exitCode, stderr.includes('doctor'), stderr]).toEqual([
    2,
    false,
    expect.stringContaining('assignment.yaml:5'),
  ]);
});
