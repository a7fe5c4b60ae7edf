import { describe, expect, test } from 'vitest';
import { mutantsOf, place } from './text.js';

const withoutRuntime = (text) => text.split('\n// The runtime')[0];

describe('C', () => {
  test('counts statements and tests, and moves no line', () => {
    expect(place('a.c', 'void f(int a, int b) {\n  if (a < b)\n    a++;\n}').text.split('\n')).toEqual([
      '#include "grade-mutants.h"',
      '#line 1',
      'void f(int a, int b) {',
      '  gradeReach(1); if (gradeBranch(2, !!(gradePick(4, a < b, a <= b))))',
      '    {gradeReach(5); if (gradeIs(6)) {} else if (gradeIs(7)) {a--;} else a++;}',
      '}',
    ]);
  });

  test('leaves alone what must be constant', () => {
    const text = 'int top = 3;\nvoid f(int a) { static int n = 1; int list[4]; switch (a) { case 2: ; } }';
    expect(mutantsOf('a.c', text)).toEqual([]);
  });

  test('leaves out a line that did not compile, and code that holds a comment', () => {
    const text = 'int f(int a, int b) {\nreturn a * b;\nreturn a * /* twice */ b;\nreturn a % b;\n}';
    expect(mutantsOf('a.c', text, { isSkipped: (_, line) => line === 2 })).toEqual(['a % b => a / b']);
  });

  test('keeps a call apart from the keyword before it', () => {
    expect(place('a.c', 'int f(int a, int b) { return(a)<b; }').text).toContain('return gradePick(');
  });
});

describe('Java', () => {
  const body = (code) => place('A.java', `class A { void f() { ${code} } }`).text.replaceAll('grademutants.', '');

  test('counts what follows an arrow only in a switch that gives no value', () => {
    expect(body('switch (a) { case 1 -> g(); }')).toContain('-> {GradeMutants.gradeReach(1); if');
    expect(body('return switch (a) { case 1 -> g(); };')).toContain('-> g();');
  });

  test.each(['while (true)', 'if (a instanceof String s)'])('lets the compiler follow the flow of %s', (head) => {
    expect(body(`${head} {}`)).toContain(`${head} {}`);
  });
});

describe('Python', () => {
  test('keeps the margin, the docstring, and __future__ first', () => {
    const text = 'from __future__ import annotations\ndef f(a, b):\n\t"""Doc."""\n\ta -= -b\n';
    expect(place('a.py', text).text.split('\n')).toEqual([
      'from __future__ import annotations',
      'from grade_mutants import gradeBranch, gradeIs, gradePick, gradeReach',
      'def f(a, b):',
      '\t"""Doc."""',
      '\tgradeReach(1)',
      '\tif gradeIs(2): pass',
      '\telif gradeIs(3): a += -b',
      '\telse: a -= ((b) if gradeIs(4) else (-b))',
      '',
    ]);
  });

  test('only counts a statement that shares its line', () => {
    expect(place('a.py', 'f(); g()\n').text).toContain('\ngradeReach(1); f(); gradeReach(2); g()\n');
  });

  test('takes no backslash for a test', () => {
    const { points } = place('a.py', 'if a and \\\n  b:\n  pass\n');
    expect(points.filter(({ kind }) => kind === 'true').map(({ code }) => code)).toEqual(['a', 'b']);
  });
});

describe('JavaScript', () => {
  test('keeps the #! line, the directives and the imports as they are, and moves no line', () => {
    const head = ['#!/usr/bin/env node', "'use strict'", "import fs from 'node:fs'"];
    const { text } = place('a.mjs', [...head, 'export const c = -a', 'if (c) a++ // why', 'else f()'].join('\n'));
    expect(withoutRuntime(text).split('\n')).toEqual([
      ...head,
      'export const c = (gradeIs(1) ? (a) : (-a))',
      'gradeReach(2); if (gradeBranch(3, (c))) {gradeReach(5); if (gradeIs(6)) {} else if (gradeIs(7)) {a--} else a++} // why',
      'else {gradeReach(8); if (gradeIs(9)) {} else f()}',
    ]);
  });

  test.each(['outer: for (;;) {', '{ 1: a }', 'function f(a = 1) {'])('leaves %s whole', (code) => {
    const text = 'outer: for (;;) { continue outer }\nconst o = { 1: a }\nfunction f(a = 1) { }';
    expect(place('a.js', text).text).toContain(code);
  });

  test('copies no code that needs its line ends', () => {
    expect(mutantsOf('a.js', 'const c = a && `one\ntwo`')).toEqual(['a && `one\ntwo` => a']);
  });
});

test.each([
  ['a.c', 'int f(int a) { return -a; }\nint main(void) { return 4; }'],
  ['A.java', 'class A { int f(int a) { return -a; } public static void main(String[] words) { f(4); } }'],
  ['a.py', 'def f(a):\n  return -a\ndef main():\n  f(4)\nif __name__ == "__main__":\n  main()\n'],
  ['a.js', 'function f(a) { return -a; }\nasync function main() { f(4); }\nif (require.main === module) main();'],
  ['a.mjs', 'const f = (a) => -a;\nconst main = () => f(4);\nif (import.meta.main) main();'],
])('in %s, a main that no case runs gets no mutants', (file, text) => {
  expect(mutantsOf(file, text, { skipsMain: true })).toEqual(['-a => a']);
  expect(mutantsOf(file, text)).toContain('4 => 5');
});
