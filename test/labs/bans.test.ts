import { expect, test } from 'vitest';
import { lineOf } from '../helpers.js';
import { cMain, lab, mark, markAll, scoreOf } from './lab.js';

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
