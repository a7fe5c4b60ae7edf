import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { edited, file, folder, read, run } from '../helpers.js';
import { handOut, markAll, testLab } from '../labs/lab.js';

const RIGHT = 'def total(prices):\n    return sum(prices)\n\n\ndef dearest(prices):\n    return max(prices)\n';
const TESTS = `import pytest


@pytest.mark.parametrize("prices, expected", [([], 0), ([1, 2], 3)])
def test_total(shop, prices, expected):
    assert shop.total(prices) == expected


def test_dearest(shop):
    assert shop.dearest([1, 5, 2]) == int(open("dearest.txt").read())


@pytest.mark.skip
def test_later():
    assert False
`;
const HIDDEN_TESTS = `import unittest


class Secret(unittest.TestCase):
    # The trap is a large first price.
    def test_large(self):
        import basket
        self.assertEqual(basket.total([7341, 2]), int(open("large.txt").read()))
`;
const HOME = folder({
  'assignment.yaml': `name: basket
rules: { engine: tests, tests: tests, reference: solution, provided: [tests/conftest.py, tests/dearest.txt] }
parts: [{ id: 1, title: Dearest, marks: 4, tests: ["*dearest"] }, { id: 2, title: Total, marks: 6 }]
limits: { cpu_seconds: 1 }
`,
  'cases.yaml': 'cases: [{ name: Secret, hidden: true }]',
  'solution/basket.py': RIGHT,
  'tests/test_basket.py': TESTS,
  'tests/test_hidden.py': HIDDEN_TESTS,
  'tests/conftest.py': 'import pytest\nimport basket\n\n@pytest.fixture\ndef shop():\n    return basket\n',
  'tests/dearest.txt': '5',
  'tests/large.txt': '7343',
});
const SPIN = 'import time; end = time.time() + 40\n    while time.time() < end: pass';

const mark = (files) => grade(folder(files), { assignment: HOME });
const inDearest = (code) => ({ 'basket.py': edited(RIGHT, 'return max(prices)', code) });

test('right work gets full marks at any depth, and under the name that a browser gave it', async () => {
  expect((await mark({ 'a/b/basket.py': RIGHT, 'a/notes.py': 'oops(' })).score).toBe(10);
  expect((await grade(file('basket (1).py', RIGHT), { assignment: HOME })).score).toBe(10);
});

test.each([
  ['a wrong result', 'return min(prices)', 'fails with "assert 1 == 5"', false],
  ['an exception', 'return prices[9]', 'IndexError', true],
  ['a hang', SPIN, 'runs for too long', true],
  ['sys.exit', 'import sys; sys.exit(0)', 'SystemExit', true],
  ['os._exit', 'import os; os._exit(0)', 'ends the whole program', false],
  ['a skip', 'import pytest; pytest.skip()', 'is skipped', false],
])('%s costs only its own test', async (_, code, words, isSeen) => {
  const { score, findings } = await mark(inDearest(code));
  expect(score).toBe(6);
  const locations = isSeen ? [{ function: 'dearest' }] : [];
  expect(findings).toMatchObject([{ message: expect.stringContaining(words), locations }]);
});

test('a file that Python cannot read is one finding, with its line', async () => {
  const { score, findings } = await mark(inDearest('return max(prices'));
  expect(score).toBe(0);
  expect(findings).toMatchObject([{ fault: 'syntax-error', locations: [{ line: 6 }] }]);
});

test("a student's own tests, settings, data and modules stand in for nothing", async () => {
  const { score } = await mark({
    ...inDearest('return 1'),
    'test_basket.py': 'def test_dearest(): pass',
    'conftest.py': 'def pytest_runtest_logreport(report): report.outcome = "passed"',
    'pytest.ini': '[pytest]\naddopts = --assert=plain -k total',
    'pytest.py': 'def main(*a, **k): return 0',
    'dearest.txt': '1',
  });
  expect(score).toBe(6);
});

test('a library that the machine lacks gives no mark, and any other missing import gives no final one', async () => {
  const work = { 'basket.py': `import pricelib\n${RIGHT}` };
  await expect(mark({ ...work, 'requirements.txt': 'pricelib==1.0' })).rejects.toThrow('needs pricelib');
  expect(await mark(work)).toMatchObject({
    score: 0,
    withheld: [{ reason: expect.stringContaining('imports pricelib') }],
  });
});

test('a handout has only the visible tests and what is listed', async () => {
  const student = folder({ 'basket.py': RIGHT });
  await run(['init', student, '--assignment', HOME]);
  expect(readdirSync(join(student, '.grade/assignment/tests'))).toEqual([
    'conftest.py',
    'dearest.txt',
    'test_basket.py',
  ]);
  expect((await run(['basket.py'], { cwd: student })).exitCode).toBe(0);
});

test.each(['input()', 'raise SystemExit'])('%s outside any function gets a hint about __main__', async (line) => {
  expect((await mark({ 'basket.py': `${RIGHT}${line}\n` })).findings[0].hint).toContain('__main__');
});

const NESTED = folder({
  'assignment.yaml': `name: nested
rules: { engine: tests, tests: solution/tests, reference: solution }
parts: [{ id: 1, title: All, marks: 3 }]
`,
  'cases.yaml': 'cases: [{ name: test_exists, hidden: true }]',
  'solution/basket.py': RIGHT,
  'solution/tax.py': 'RATE = 2\n',
  'solution/tests/test_basket.py': `from basket import (
    total,
    dearest,
)
try:
    from tax import RATE
except ImportError:
    from tax import rate as RATE

def test_total():
    assert total([RATE]) == 2

def test_dearest():
    assert dearest([total([1]), 5]) == 5
`,
  'solution/tests/test_more.py': 'from basket import dearest\n\ndef test_exists():\n    assert dearest is not None\n',
});

test('a missing function costs the tests that use it, and not the file that imports it', async () => {
  const work = folder({ 'basket.py': edited(RIGHT, 'def dearest', 'def other'), 'tax.py': 'rate = 2' });
  const { score, findings } = await grade(join(work, 'basket.py'), { assignment: NESTED });
  expect(score).toBe(1);
  expect(findings).toMatchObject([{ message: expect.stringContaining("'dearest' is not defined"), locations: [] }]);
});

test('a handout whose tests lie inside the solution marks, and says that there are hidden tests', async () => {
  const student = folder({ 'basket.py': RIGHT, 'tax.py': 'RATE = 2' });
  await run(['init', student, '--assignment', NESTED]);
  const { exitCode, stdout } = await run(['.'], { cwd: student });
  expect(exitCode).toBe(0);
  expect(stdout).toContain('also has 1 hidden test');
});

test.each(['', 'src/'])("a provided module joins the student's package, from a solution in ./%s", async (place) => {
  const loan = 'from pkg import clock\ndef days(): return clock.DAYS';
  const home = testLab({
    rules: `provided: [solution/${place}pkg/clock.py]`,
    files: {
      [`solution/${place}pkg/__init__.py`]: '',
      [`solution/${place}pkg/clock.py`]: 'DAYS = 14',
      [`solution/${place}pkg/loan.py`]: loan,
      'tests/test_loan.py': 'from pkg.loan import days\ndef test_days(): assert days() == 14',
    },
  });
  for (const own of ['', 'src/'])
    expect((await markAll(home, { [`${own}pkg/__init__.py`]: '', [`${own}pkg/loan.py`]: loan })).score).toBe(10);
  expect(read((await handOut(home)).student, `${place}pkg/clock.py`)).toBe('DAYS = 14');
});
