import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { file } from '../helpers.js';
import { cMain, finals, handOut, lab, markClassOf, storeIn, testLab } from './lab.js';

const ADD = 'def add(a, b):\n    return a + b\n';
const nobody = (words) => ({ exitCode: 2, marks: {}, stderr: expect.stringMatching(words) });

test('a solution that does not build stops the class, though every answer is stored', async () => {
  const source = cMain('printf("%d\\n", table[0]);', 'const unsigned N = 26;\nint table[N];').replace(
    'table[0]',
    'table[0] + missing',
  );
  const home = lab({ rules: 'reference: t.c', cases: ['{ name: a, stdout: "0\\n" }'], files: { 't.c': source } });
  expect(await markClassOf(home, { 'ann/t.c': source })).toMatchObject(nobody(/Your solution.*does not compile/));
});

test('so do answers that were stored before the driver changed', async () => {
  const driver = (format) => cMain(`printf("${format}\\n", twice(2));`, '#include "l.h"');
  const source = '#include "l.h"\nint twice(int n) { return 2 * n; }\n';
  const files = { 'l.h': 'int twice(int n);\n', 'l.c': source, 'try.c': driver('%d') };
  const home = lab({ rules: 'reference: l.c, driver: try.c', cases: ['name: a'], files });
  await storeIn(home);
  writeFileSync(join(home, 'try.c'), driver('big %d'));
  expect(await markClassOf(home, { 'ann/l.c': source })).toMatchObject(nobody(/case "a".*grade expect --write/));
  expect((await handOut(home)).exitCode).toBe(2);
  await storeIn(home);
  expect(finals(await markClassOf(home, { 'ann/l.c': source }))).toEqual({ ann: '10' });
});

test('the solution may use what students may not, and another language', async () => {
  const files = { 's.py': 'print(*sorted([2, 1]))\n' };
  const home = lab({ rules: 'reference: s.py, file: s.c', more: 'banned: [sorted]', cases: ['name: a'], files });
  expect(finals(await markClassOf(home, { 'ann/s.c': cMain('puts("1 2");') }))).toEqual({ ann: '10' });
});

test('a test that passed when it was last run, and has since gone out of date, stops the class', async () => {
  const end = Date.now() + 15000;
  const tests = `import time\nfrom calc import add\ndef test_date(): assert add(time.time(), 0) < ${end / 1000}\n`;
  const home = testLab({ files: { 'solution/calc.py': ADD, 'tests/test_calc.py': tests } });
  expect((await grade(file('calc.py', ADD), { assignment: home })).score).toBe(10);
  await setTimeout(end - Date.now());
  expect(await markClassOf(home, { 'ann/calc.py': ADD })).toMatchObject(
    nobody(/Your solution fails the test test_date/),
  );
});
