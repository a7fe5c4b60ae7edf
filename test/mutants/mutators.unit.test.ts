import { describe, expect, test } from 'vitest';
import { mutantsOf, place } from './text.js';

/** A function of the numbers a and b, and of a text s. */
const AROUND = {
  'a.c': (body) => `int f(int a, int b, char *s) { ${body} }`,
  'A.java': (body) => `class A { int f(int a, int b, String s) { ${body} } }`,
  'a.py': (body) => `def f(a, b, s):\n    ${body.replace(/;$/, '')}\n`,
  'a.js': (body) => `function f(a, b, s) { ${body} }`,
};
const inStatement = (file, statement) => mutantsOf(file, AROUND[file](statement));
const inValue = (file, value) => inStatement(file, `return ${value};`).map((one) => one.replace(`${value} => `, ''));

describe.each(Object.keys(AROUND))('in %s', (file) => {
  test.each([
    ['a < b', ['a <= b']],
    ['a >= b', ['a > b']],
    ['a + b', ['a - b']],
    ['a * b', ['a + b']],
    ['a % b', ['a / b']],
    ['a - b * a', ['a + (b * a)', 'b * a => b + a']],
    ['7', ['8', '6']],
    ['1.0', ['2.0', '0.0']],
    ['1.5', []],
    ['-a', ['a']],
    ['g(a)', []],
  ])('%s becomes %j', (value, others) => expect(inValue(file, value)).toEqual(others));

  test.each([
    ['a -= g();', ['', 'a += g()']],
    ['a = b + a;', [...(file === 'A.java' ? [] : ['']), 'b - a', 'a']],
    ['a = b;', [...(file === 'A.java' ? [] : ['']), '0']],
    ['g();', ['']],
  ])('the statement %s has the mutants %j', (statement, others) => {
    const { mutants } = place(file, AROUND[file](statement));
    expect(mutants.map(({ to }) => to.replace(';', ''))).toEqual(others);
  });

  test('a summary gives no name or number away', () => {
    const { mutants } = place(file, AROUND[file]('a += -b * 41;'));
    expect(mutants.map(({ summary }) => summary)).toEqual([
      'a missing statement',
      '= in place of +=',
      '+ in place of *',
      'a missing minus sign',
      'a number that is 1 too large',
      'a number that is 1 too small',
    ]);
  });

  test('a comparison is worked out both ways only if it calls nothing', () => {
    const isHarmless = (value) => place(file, AROUND[file](`return ${value};`)).mutants[0].isHarmless;
    expect(['a < b', 'g(a) < b'].map(isHarmless)).toEqual([true, false]);
  });
});

test.each([
  ['a.c', 'a == 0', ['a != 0', 'a <= 0', 'a >= 0', '0 => 1', '0 => -1']],
  ['a.js', 'a === b', ['a !== b']],
  ['a.js', 'a <= 0', ['a < 0', 'a === 0', '0 => 1', '0 => -1']],
  ['a.c', 'a && b', ['a || b', 'a', 'b']],
  ['a.py', 'a or b', ['a and b', 'a', 'b']],
  ['a.py', 'a // b', ['a / b']],
  ['a.py', 'a < b < s', []],
  ['a.py', 'True', ['False']],
  ['A.java', 'false', ['true']],
  ['a.c', 'abs(a)', ['(a)']],
  ['a.py', 'sorted(s)', ['(s)']],
  ['a.py', 'sorted(s, key=g)', []],
  ['a.js', 'Math.floor(a)', ['(a)']],
  ['A.java', 'Math.max(a, b)', ['Math.min(a, b)']],
  ['a.py', 'range(a)', ['a => a - 1', 'a => a + 1']],
])('each language has its own words: in %s, %s becomes %j', (file, value, others) => {
  expect(inValue(file, value)).toEqual(others);
});

test.each([
  ['a.c', 'a + s'],
  ['a.c', 's - s'],
  ['a.c', 'max(a, b)'],
  ['A.java', 's + a'],
  ['a.py', '"%d" % a'],
  ['a.js', '"a" + a'],
  ['a.js', 'Math.abs(...s)'],
])('in %s, %s has no mutant, as it might not build or would make no sense', (file, value) => {
  expect(inValue(file, value)).toEqual([]);
});

test.each([
  ['a.c', 'int best = INT_MIN;', 'INT_MIN'],
  ['A.java', 'int best = Integer.MAX_VALUE;', 'Integer.MAX_VALUE'],
  ['a.py', 'best = math.inf', 'math.inf'],
  ['a.js', 'let best = -Infinity;', '-Infinity'],
])('in %s, a search may start from 0', (file, statement, extreme) => {
  expect(inStatement(file, statement)).toContain(`${extreme} => 0`);
});

test.each([
  ['a.c', '#define TOP 9\nint f(void) { int a = TOP; }'],
  ['A.java', 'class A { static final int TOP = 9; void f() { int a = TOP; } }'],
])('in %s, a constant is changed where it is used', (file, text) => {
  expect(mutantsOf(file, text)).toEqual(['TOP => TOP + 1', 'TOP => TOP - 1']);
});
