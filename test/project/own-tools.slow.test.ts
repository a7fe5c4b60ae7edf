// Where a test's verdict could differ from the one that pytest or JUnit gives it.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folder, runJson, verdicts } from '../helpers.js';
import { markAll, testLab } from '../labs/lab.js';
import { TOOL_SETS } from './frameworks.js';

const FEE = 'def fee(n):\n    return n * 2\n';
const ZERO = 'def fee(n):\n    return 0\n';
const CHECKS = 'from fee import fee\ndef test_zero(): assert fee(0) == 0\ndef check_one(): assert fee(1) == 2\n';

describe.each(TOOL_SETS)('$name', ({ env, hasPytestToml, hasOwnJunit, libraries }) => {
  const verdictsOf = async (files, work, more = '') =>
    verdicts(await runJson([folder(work), '--assignment', testLab({ files, more })], { env })).join(' ');
  const inPython = (tests, work, more = {}) =>
    verdictsOf({ 'solution/fee.py': FEE, 'tests/test_fee.py': tests, ...more }, { 'fee.py': work });

  test.each([
    ['pytest.toml', { 'tests/pytest.toml': '[pytest]\npython_functions = ["test_*", "check_*"]\n' }, hasPytestToml],
    [
      'setup.cfg past a pyproject.toml',
      {
        'tests/pyproject.toml': '[tool.black]\n',
        'tests/setup.cfg': '[tool:pytest]\npython_functions = test_* check_*\n',
      },
      true,
    ],
    ['settings above the tests', { 'pytest.ini': '[pytest]\npython_functions = test_* check_*\n' }, true],
  ])('pytest reads %s', async (_, settings, isRead) => {
    expect(await inPython(CHECKS, ZERO, settings)).toBe(isRead ? 'passed failed' : 'passed');
  });

  test.each([
    ['its settings', { 'pytest.ini': '[pytest]\naddopts = -k "not one"\n' }],
    [
      'conftest.py',
      {
        'tests/conftest.py':
          'def pytest_collection_modifyitems(items): items[:] = [i for i in items if "one" not in i.name]',
      },
    ],
  ])('a test that pytest deselects through %s is left out', async (_, settings) => {
    expect(await inPython(CHECKS.replace('check_', 'test_'), ZERO, settings)).toBe('passed');
  });

  test('a skipped subtest does not hide the others', async () => {
    const tests = `import unittest
from fee import fee
class T(unittest.TestCase):
    def test_many(self):
        for n in (-1, 1):
            with self.subTest(n=n):
                if n < 0: self.skipTest("optional")
                self.assertEqual(fee(n), 2 * n)
`;
    expect([await inPython(tests, FEE), await inPython(tests, ZERO)]).toEqual(['passed', 'failed']);
  });

  test('an expected failure passes, and one that must fail and does not is a failure', async () => {
    const tests = `import pytest
from fee import fee
@pytest.mark.xfail
def test_extra(): assert fee(-1) == -2
@pytest.mark.xfail(raises=TypeError, strict=True)
def test_none(): fee(None)
`;
    expect(await inPython(tests, ZERO)).toBe('passed failed');
  });

  test("an id may hold the student's own values, and a run that the solution lacks counts", async () => {
    const tests =
      'import pytest\nfrom fee import SUITS\n@pytest.mark.parametrize("s", SUITS)\ndef test_s(s): assert s.isalpha()\n';
    const withSuits = (suits) => inPython(tests, `SUITS = ${suits}`, { 'solution/fee.py': 'SUITS = ["a", "b"]' });
    expect([await withSuits('["B", "A"]'), await withSuits('["a", "b", "?"]')]).toEqual([
      'passed passed',
      'passed failed',
    ]);
  });

  test('a test can run the file as a script', async () => {
    const tests =
      'import subprocess\ndef test_one(): assert subprocess.check_output("echo 2 | python fee.py", shell=True) == b"4\\n"\n';
    const script = 'print(int(input()) * 2)';
    expect(await inPython(tests, script, { 'solution/fee.py': script })).toBe('passed');
  });

  if (!hasOwnJunit) return;
  const SUM = 'public class Sum { static int twice(int n) { return 2 * n; } }';
  const inJava = (tests, work) =>
    verdictsOf(
      { 'solution/Sum.java': SUM, ...tests, ...libraries() },
      { 'Sum.java': work },
      Object.keys(libraries()).length ? 'libraries: [lib]' : '',
    );
  const testClass = (name, body) => ({
    [`tests/${name}.java`]: `import org.junit.jupiter.api.*;\nclass ${name} { ${body} }`,
  });

  test('a class of tests that does not compile costs only its own', async () => {
    const tests = {
      ...testClass('ATest', 'int n = Sum.twice(1); @Test void a() {}'),
      ...testClass('BTest', '@Test void b() { new Sum(); }'),
    };
    expect((await inJava(tests, 'public class Sum {}')).split(' ').sort()).toEqual(['failed', 'passed']);
  });

  test('a failure in @AfterAll fails the tests of its class', async () => {
    const body =
      'static int total; @RepeatedTest(2) void adds() { total += Sum.twice(2); } @AfterAll static void check() { assert total == 8; }';
    expect(await inJava(testClass('SumTest', body), SUM.replace('2 * n', '0'))).toBe('failed failed');
  });
});

test("a name in JUnit 4 may hold the student's own values, and one run may end the program", async () => {
  const frac = (body) => `public class Frac { int n; Frac(int n) { this.n = n; } ${body} }`;
  const tests = `import org.junit.*;
import org.junit.runners.Parameterized;
@org.junit.runner.RunWith(Parameterized.class)
public class FracTest {
  @Parameterized.Parameters(name = "{0}") public static Object[] data() { return new Object[] {new Frac(1), new Frac(2), new Frac(3)}; }
  @Parameterized.Parameter public Frac frac;
  @Test public void value() { Assert.assertTrue(frac.isSound()); }
}`;
  const solution = frac('boolean isSound() { return true; } public String toString() { return n + "/1"; }');
  const home = testLab({ files: { 'solution/Frac.java': solution, 'tests/FracTest.java': tests } });
  const work = frac('boolean isSound() { if (n == 2) System.exit(0); return true; }');
  expect(verdicts(await markAll(home, { 'Frac.java': work }))).toEqual(['passed', 'failed', 'passed']);
});

test('Lombok runs when it is listed under libraries', async () => {
  const box = '@lombok.Getter public class Box { int size = 3; }';
  const files = {
    'solution/Box.java': box,
    'tests/BoxTest.java':
      'class BoxTest { @org.junit.jupiter.api.Test void size() { assert new Box().getSize() == 3; } }',
    'lib/lombok.jar': readFileSync('/usr/share/java/lombok.jar'),
  };
  expect((await markAll(testLab({ more: 'libraries: [lib]', files }), { 'Box.java': box })).score).toBe(10);
});

test("one test's damage to the folder does not fail the next, and its damage to a variable does", async () => {
  const home = testLab({
    files: {
      'solution/calc.py': 'def clean(): return open("in.txt").read().strip()\ndef size(): return 4\n',
      'tests/in.txt': 'abc\n',
      'tests/test_calc.py':
        'from calc import *\ndef test_clean(): assert clean() == "abc"\ndef test_size(): assert size() == len(open("in.txt").read())\n',
    },
  });
  const ofFolder = await markAll(home, {
    'calc.py': 'def clean(): return open("in.txt", "w+").read()\ndef size(): return 4',
  });
  const ofVariable = await markAll(home, {
    'calc.py': 'seen = []\ndef clean(): return seen.append(1) or "abc"\ndef size(): return 4 + len(seen)',
  });
  expect([verdicts(ofFolder), verdicts(ofVariable)]).toEqual([
    ['failed', 'passed'],
    ['passed', 'failed'],
  ]);
});
