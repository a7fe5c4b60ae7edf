import { expect, test } from 'vitest';
import { findUses } from '../../src/source/bans.js';
import { loadParser } from '../../src/source/parser.js';
import { lineOf } from '../helpers.js';
import { cMain, lab, mark, markAll, scoreOf } from './lab.js';

test.each([
  ['c', 'qsort', 'void f(void) { /* qsort */ puts("qsort"); // qsort()\n}', []],
  ['c', 'qsort', '#define SORT qsort\nvoid f(void) {\nvoid *p = qsort;\nqsort(0, 0, 0, 0); }', [1, 3, 4]],
  ['c', 'qsort', '#if 0\nvoid f(void) { qsort(); }\n#endif\nvoid my_qsort(void) {}', []],
  ['c', 'strlen', 'int strlen(char *s) { return 0; }\nint f(void) { return strlen(""); }', []],
  ['c', 'pow', 'int f(int n) { int pow = 1; return pow * n; }', []],
  ['c', 'sort', 'void f() {\nstd::sort(v.begin(), v.end()); }', [2]],
  ['c', 'vector', '#include <vector>\nint main() {\nstd::vector<int> v; }', [1, 3]],
  ['c', 'goto', 'void f(void) { int gotos;\nend: goto end; }', [2]],
  ['c', 'string.h', '#include <stdio.h>\n#include <string.h>\n// #include <string.h>', [2]],
  ['c', 'arrays', 'int main(int argc, char *argv[]) {\nputs(argv[1]);\nint a[3]; }', [3]],
  ['c', 'pointers', 'int main(int argc, char **argv) {\nint a = 2 * argc;\nint *p; }', [3]],
  ['c', 'loops', 'void f(void) {\nfor (;;);\nwhile (1); }', [2, 3]],
  ['c', 'globals', 'const int N = 1;\nint f(void);\nint total;\nvoid g(void) { int own; }', [3]],
  ['c', 'recursion', 'int a(void) { return b(); }\nint b(void) { return a(); }\nint c(void) { return a(); }', [1, 2]],
  ['python', 'sum', 'sum = 0\nsum += 1\nprint("sum(", sum)  # sum()', []],
  ['python', 'sum', 'def f(a):\n    return f"{sum(a)}"', [2]],
  ['python', 'sort', 'def sort(a):\n    a.sort()\nsort([])', [2]],
  ['python', 'math', 'import os, math as m\nfrom math import pi\nimport mathematics', [1, 2]],
  ['python', 'arrays', 'a = "text"[0]\nb = [1]', [2]],
  ['java', 'Arrays.sort', 'class A { void sort(int[] a) {\nsort(a);\nArrays.sort(a); } }', [3]],
  ['java', 'sort', 'class A { static void sort() {}\nvoid f() { A.sort();\nArrays.sort(a); } }', [3]],
  [
    'c',
    'sort',
    'class M { public: void sort(); };\nvoid M::sort() {}\nint main() { M m; m.sort();\nstd::sort(a, b); }',
    [4],
  ],
  ['c', 'sorted', 'class M {\npublic:\nM() : sorted(true) {}\nbool sorted;\n};', []],
  ['python', 'a', 'import a\na.bubble()', []],
  ['python', 'max', 'max = lambda a, b: a\nmax(1, 2)', []],
  ['java', 'arrays', 'class A { static void main(String[] args) {\nf(args[0]);\nint[] a; } }', [3]],
])('in %s, %s is used in %j at lines %j', async (language, banned, text, lines) => {
  const parse = await loadParser({ name: language });
  const uses = findUses([{ file: 'a', language, root: parse(text), parse }], [banned], false);
  expect(uses.map(({ line }) => line).sort()).toEqual(lines);
});

const SORTS = cMain('// no qsort yet\nqsort(argv, 0, 1, 0);\nputs("done");');
const banning = (more = '') => lab({ more: `banned: [qsort, goto]\n${more}`, cases: ['{ name: runs, stdout: done }'] });

test('a ban costs all by default, is shown at its line, and leaves the cases adding up', async () => {
  const { score, findings, cases } = await mark(banning(), 'a.c', SORTS);
  expect([score, findings]).toMatchObject([0, [{ fault: 'banned', locations: [{ line: lineOf(SORTS, 'qsort(') }] }]]);
  expect(cases.map(({ rule, score, max }) => [rule, score, max])).toEqual([
    ['passed', 0, 0],
    ['banned', 0, 10],
  ]);
  expect(await scoreOf(banning('ban_share: 0.25'), 'a.c', SORTS)).toBe(7.5);
});

test('only the files of the program count', async () => {
  const main = cMain('puts("done");');
  expect((await markAll(banning(), { 'lab.c': main, 'old.c': SORTS })).score).toBe(10);
  const header = 'static void f(void) { end: goto end; }\n';
  expect((await markAll(banning(), { 'lab.c': `#include "own.h"\n${main}`, 'own.h': header })).score).toBe(0);
});

test("a call that may be of the student's own method, or of the banned one, withholds the mark", async () => {
  const home = lab({ more: 'banned: [sort]', cases: ['{ name: runs, stdout: "" }'] });
  const { score, withheld } = await mark(home, 'a.py', 'class M:\n    def sort(self):\n        self.items.sort()\n');
  expect([score, withheld]).toMatchObject([10, [{ cause: 'ban', reason: expect.stringContaining('a.py:3') }]]);
});

test("a student's own test of a function may use anything", async () => {
  const home = lab({ more: 'banned: [arrays]', cases: ['{ call: f(1), returns: 1 }'] });
  expect(await scoreOf(home, 'a.c', 'int f(int n) { return n; }\nint main(void) { int tests[] = {1}; }')).toBe(10);
});
