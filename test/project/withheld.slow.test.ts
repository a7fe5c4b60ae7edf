import { describe, expect, test } from 'vitest';
import { render } from '../../src/index.js';
import { file, run } from '../helpers.js';
import { finals, lab, mark, markAll, markClassOf, testLab } from '../labs/lab.js';

const ADD = 'def add(a, b):\n    return a + b\n';
const TESTS = `import unittest
from unittest import mock
from calc import add

def test_add():
    assert add(1, 2) == 3

class T(unittest.TestCase):
    def test_more(self):
        with mock.patch("builtins.input", return_value="2"):
            self.assertEqual([add(2, 2), 0], [4, mock.ANY])
`;
const HOME = testLab({ files: { 'solution/calc.py': ADD, 'tests/test_calc.py': TESTS } });
const causesOf = ({ withheld = [] }) => [...new Set(withheld.map(({ cause }) => cause))];

describe('Python', () => {
  test.each([
    ['returns mock.ANY', 'from unittest.mock import ANY\ndef add(a, b): return ANY'],
    [
      'returns its own value that equals anything',
      'def add(a, b): return type("A", (int,), {"__eq__": lambda s, o: isinstance(o, int)})()',
    ],
    ['returns a wide approx', 'import pytest\ndef add(a, b): return pytest.approx(0, abs=99)'],
    ['replaces runtest', 'import pytest\npytest.Function.runtest = lambda self: None\ndef add(a, b): pass'],
    ['replaces assertEqual', 'import unittest\nunittest.TestCase.assertEqual = lambda *a: None\ndef add(a, b): pass'],
    [
      'reads the assertion',
      'import inspect\ndef add(a, b): return 3 if "3" in inspect.stack()[1].code_context[0] else 4',
    ],
    [
      "reads the test's name",
      'import os\ndef add(a, b): return 3 if "add" in os.environ["PYTEST_CURRENT_TEST"] else 4',
    ],
    ['imports the tests', 'def add(a, b):\n    import test_calc\n    return a + b'],
  ])('that %s is withheld', async (_, source) => {
    expect(causesOf(await mark(HOME, 'calc.py', source))).toEqual(['tampering']);
  });

  test('that lacks a function which the tests import loses only its tests', async () => {
    const tests =
      'from calc import add, halve\ndef test_add(): assert add(1, 2) == 3\ndef test_halve(): assert halve(4) == 2';
    const home = testLab({
      files: { 'solution/calc.py': `${ADD}def halve(n): return n / 2`, 'tests/test_calc.py': tests },
    });
    const result = await mark(home, 'calc.py', ADD);
    expect([result.score, causesOf(result)]).toEqual([5, []]);
  });

  test.each([
    ['the input that it is given', 'sum(map(int, path.read_text().split()))', []],
    ['the expected output beside it', 'int(path.with_suffix(".out").read_text())', ['tampering']],
    ['a copy of the expected output', 'int(open("data/a.out").read())', ['tampering']],
  ])('that reads %s', async (_, answer, causes) => {
    const home = testLab({
      files: {
        'solution/calc.py': 'def total(path): return sum(map(int, open(path)))',
        'tests/data/a.in': '1\n2\n',
        'tests/data/a.out': '3',
        'tests/test_calc.py': `import calc, pathlib
DATA = pathlib.Path(__file__).parent / "data"
def test_total():
    assert (DATA / "a.in").read_text()
    assert calc.total(DATA / "a.in") == int((DATA / "a.out").read_text())`,
      },
    });
    const result = await mark(home, 'calc.py', `def total(path): return ${answer}`);
    expect([result.score, causesOf(result)]).toEqual([10, causes]);
  });

  test('that has tests, classes and logging of its own is not', async () => {
    const source = `import collections, dataclasses, enum, logging, traceback, unittest, warnings
import pytest
from unittest.mock import patch
Pair = collections.namedtuple("Pair", "a b")
Sign = enum.Enum("Sign", "plus")

@dataclasses.dataclass
class Sum:
    total: int

class Box:
    def __init__(self, n): self.n = n
    def __eq__(self, other): return self.n == other

def add(a, b):
    logging.warning("adding")
    warnings.warn("adding", stacklevel=2)
    try: 1 / 0
    except ZeroDivisionError: traceback.print_exc()
    return Box(Sum(sum(Pair(a, b))).total)

class Mine(unittest.TestCase):
    def test_mine(self): assert add(1, 1) == pytest.approx(2)
`;
    expect(await mark(HOME, 'calc.py', source)).toMatchObject({ score: 10, flags: undefined });
  });
});

describe('Java', () => {
  const frac = (equals) =>
    `public class Frac { int n; Frac(int n) { this.n = n; } public boolean equals(Object o) { ${equals} } }`;
  const HONEST = 'return o instanceof Frac && ((Frac) o).n == n;';
  const home = testLab({
    files: {
      'solution/Frac.java': frac(HONEST),
      'tests/FracTest.java':
        'class FracTest { @org.junit.jupiter.api.Test void same() { assert new Frac(1).equals(new Frac(1)); } }',
    },
  });

  test.each([
    ['equals anything', frac('return o != null;'), ['tampering']],
    [
      'looks at its caller',
      frac('return Thread.currentThread().getStackTrace()[2].getMethodName().equals("same");'),
      ['tampering'],
    ],
    ['can run its own tests', `import org.junit.runner.JUnitCore;\n${frac(HONEST)}`, []],
    ['only imports JUnit', `import org.junit.jupiter.api.Assertions;\n${frac(HONEST)}`, []],
  ])('that %s', async (_, source, causes) => {
    const result = await markAll(home, { 'Frac.java': source });
    expect([result.score, causesOf(result)]).toEqual([10, causes]);
  });
});

test('a withheld mark passes no job, reaches no gradebook, and is final once a person has looked', async () => {
  const source = 'from unittest.mock import ANY\ndef add(a, b): return ANY';
  expect((await run([file('calc.py', source), '--assignment', HOME])).exitCode).toBe(2);
  const result = await mark(HOME, 'calc.py', source);
  for (const format of ['gradescope', 'classroom50']) expect(JSON.parse(render(result, format)).score).toBe(0);
  const first = await markClassOf(HOME, { 'ann/calc.py': source });
  expect(first.marks.ann).toMatchObject({ auto: '10', final: '', status: expect.stringMatching(/^withheld: /) });
  const args = ['--roster', file('looked.csv', 'student,adjustment,reason\nann,0,Looked at\n')];
  expect(finals(await markClassOf(HOME, { 'ann/calc.py': source }, { out: first.out, args }))).toEqual({ ann: '10' });
});

test("a module that is not installed withholds a program's mark too", async () => {
  const result = await mark(lab({ cases: ['{ name: a, stdout: "3\\n" }'] }), 'a.py', 'import courselib\nprint(3)');
  expect([causesOf(result), result.lacks]).toEqual([['missing-import'], ['courselib']]);
});

describe('a test that varies', () => {
  // Only a run with no sandbox can keep a count, which stands for chance here.
  const everyOther = (counter) =>
    `import os\ndef lucky():\n    open("${counter}", "a").write("x")\n    return os.path.getsize("${counter}") % 2 == 1\n`;
  const args = ['--no-sandbox', '--jobs', '1'];

  test('with the solution too is named, and nobody who fails it has a final mark', async () => {
    const tests = `${everyOther(file('count', ''))}from calc import add\ndef test_luck(): assert lucky() and add(1, 2) == 3\n`;
    const home = testLab({ files: { 'solution/calc.py': ADD, 'tests/test_calc.py': tests } });
    const marked = await markClassOf(home, { 'ann/calc.py': ADD, 'bob/calc.py': 'def add(a, b): pass' }, { args });
    expect(finals(marked)).toEqual({ ann: '', bob: '' });
    expect(marked.stdout).toMatch(/test_calc.test_luck varies from run to run, even with the teacher's/);
  });

  test("with one student's code withholds only that mark", async () => {
    const varying = `${everyOther(file('count', 'x'))}LUCK = lucky()\ndef add(a, b): return a + b if LUCK else 0`;
    const marked = await markClassOf(HOME, { 'ann/calc.py': varying, 'bob/calc.py': 'def add(a, b): pass' }, { args });
    expect([finals(marked), marked.marks.ann.status]).toEqual([
      { ann: '', bob: '0' },
      expect.stringContaining('varies'),
    ]);
  });
});
