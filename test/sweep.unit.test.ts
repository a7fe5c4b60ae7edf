import { describe, expect, test } from 'vitest';
import {
  claimsHold,
  countsFit,
  disguiseChangesNothing,
  exampleFails,
  onePartPays,
  pairIsNoBetter,
  talliesAgree,
} from '../scripts/sweep/checks.mjs';
import { disguised } from '../scripts/sweep/disguise.mjs';
import { figuresOf } from '../scripts/sweep/figures.mjs';
import { LANGUAGES, withStopper } from '../scripts/sweep/languages.mjs';
import { mistakesIn, shuffled } from '../scripts/sweep/mistakes.mjs';
import { subjectsOf } from '../scripts/sweep/subjects.mjs';
import { edited, parse } from '../scripts/sweep/syntax.mjs';

const solutions = subjectsOf(['source', 'labs']).flatMap(({ language, solutions: all }) =>
  all.map((solution) => ({ language, ...solution })),
);
const named = (name, language = 'c') => solutions.find((one) => one.name === name && one.language === language);

describe('the mistake maker', () => {
  test.each(Object.keys(LANGUAGES))('makes each kind in %s', (language) => {
    const made = mistakesIn(named('grid', language).source, language).map(
      ({ kind, from, to }) => `${kind}: ${from} => ${to}`,
    );
    expect(made).toEqual(
      expect.arrayContaining([
        'operator: + => -',
        'off by one: < => <=',
        'off by one: 1 => 2',
        'variable: cols => rows',
        'swapped indexes: grid[r][col] => grid[col][r]',
        expect.stringMatching(/^half a condition: .* => grid\[r\]\[c\] > grid\[r - 1\]\[c\]$/),
        expect.stringMatching(/^left out: col(\+\+;| \+= 1) => $/),
        'start value: 0 => 1',
      ]),
    );
  });

  test.each(solutions)('changes just one line of $name in $language', ({ source, language, given }) => {
    const before = source.split('\n');
    for (const mistake of mistakesIn(source, language, given)) {
      const after = edited(source, [mistake]).split('\n');
      expect(after.flatMap((text, at) => (text === before[at] ? [] : [at + 1]))).toEqual([mistake.line]);
    }
  });

  test('leaves a statement where one is needed, and uses no variable out of its scope', () => {
    const texts = (kind, ...args) => mistakesIn(...args).flatMap((one) => (one.kind === kind ? [one.to] : []));
    expect(texts('left out', 'def f(a):\n    if a:\n        print(a)\n', 'python')).toEqual(['pass']);
    expect(texts('left out', 'void f(int a) { if (a) g(); }', 'c')).toEqual([';']);
    expect(texts('variable', 'int f(int a, int b) { { int c; } return a; int d; }', 'c')).toEqual(['b']);
  });

  test.each(['a', 'd', 'e', 'h'])("keeps out of the starter's code in %s.c, but not out of main", (name) => {
    const { source, given } = named(name);
    const mistakes = mistakesIn(source, 'c', given);
    const lines = mistakes.map(({ line }) => source.split('\n')[line - 1]).join('\n');
    expect(lines).not.toMatch(
      /ignoreThis|drawBoard|gameEnded|atoi\(argv|isGiven|= moveUp|int moved = FALSE;\n.*switch/,
    );
    expect(mistakes.map((one) => one.function)).toContain('main');
  });

  test('has an order for each seed', () => {
    const all = mistakesIn(named('marks').source, 'c');
    expect(shuffled(all, 1)).toEqual(shuffled(all.toReversed(), 1));
    expect(shuffled(all, 1)).not.toEqual(shuffled(all, 2));
  });

  test.each(solutions)('adds a stopper to $name in $language, and disguises it', ({ source, language, task }) => {
    const other = withStopper(disguised(source, language, task), language);
    expect(parse(other, language).hasError).toBe(false);
    expect(other).toMatch(/my_[\s\S]*never_?called/i);
    expect(other).not.toMatch(/my_(main|moveUp|digit_sum|printf?|length\b.*marks)\b/);
    expect(withStopper(source, language)).toContain(source.trimEnd().replace(/.*$/, ''));
  });
});

const marks = (...scores) => ({
  score: scores.reduce((sum, score) => sum + score),
  parts: scores.map((score, id) => ({ id, score, max: 10 })),
});

describe('each check can pass and fail', () => {
  const failed = (message, verdict = 'failed') => ({ verdict, message });
  const finding = (message, explains, fault?) => ({ message, explains, fault });

  test('one part pays', () => {
    expect(onePartPays(marks(10, 4, 10))).toEqual([]);
    expect(onePartPays(marks(10, 4, 9))).toEqual(['one mistake costs parts 1, 2']);
  });

  test('a pair is no better than either mistake', () => {
    expect(pairIsNoBetter(marks(4), [marks(4), marks(8)])).toEqual([]);
    expect(pairIsNoBetter(marks(5), [marks(8), marks(4)])).toHaveLength(1);
  });

  test('a disguise changes no mark', () => {
    expect(disguiseChangesNothing(marks(4, 10), marks(4, 10))).toEqual([]);
    expect(disguiseChangesNothing(marks(4, 10), marks(10, 4))).toHaveLength(1);
  });

  test('an example fails', () => {
    const right = { stdout: '3\n', stderr: '', status: 0, hangs: false };
    expect([0, 1, 2].map((status) => exampleFails('grade a.c', { status }).length)).toEqual([1, 0, 1]);
    for (const wrong of [{ stdout: '4\n' }, { status: 139 }, { hangs: true }, { stderr: 'a.c:3: runtime error' }])
      expect(exampleFails('./a', { ...right, ...wrong }, right)).toEqual([]);
    expect(exampleFails('./a', { ...right, stderr: 'warning: unused' }, right)).toHaveLength(1);
    expect(exampleFails('./a', right, { ...right, hangs: true })).toHaveLength(1);
  });

  test('a tally agrees with `explains`', () => {
    const check = (...args) => talliesAgree({ findings: [finding(...args)] });
    expect(check('1 case fails like this.', 1)).toEqual([]);
    expect(check('This mistake makes 5 cases fail. 2 other cases fail too.', 5)).toEqual([]);
    expect(check('3 cases fail like this.', 4)).toHaveLength(1);
  });

  test('the findings count no more than failed', () => {
    const cases = [failed(''), failed('', 'timeout'), { verdict: 'passed' }, { verdict: 'skipped' }];
    expect(countsFit({ cases, findings: [finding('', 1), finding('', 1)] })).toEqual([]);
    expect(countsFit({ cases, findings: [finding('', 2), finding('', 1)] })).toHaveLength(1);
  });

  test.each([
    ['The program prints nothing.', undefined, 'failed'],
    ['The error is "IndexError: list index out of range".', 'uncaught-error', 'crashed'],
    ['The program crashed at a.c:12 in slide.', undefined, 'crashed'],
    ['It reads past the end of an array.', 'buffer-overflow', 'memory-error'],
  ])('the cases say so too: %s', (message, fault, verdict) => {
    const findings = [finding(`${message} 2 cases fail like this.`, 2, fault)];
    const same = failed(message, verdict);
    expect(claimsHold({ findings, cases: [same, same] })).toEqual([]);
    expect(claimsHold({ findings, cases: [same, failed('The output is wrong.')] })).toHaveLength(1);
  });
});

test('the figures go by the first location of a finding, and by every repair', () => {
  const program = (seconds, scores, ...locations) => ({
    seconds,
    broken: [],
    mistakes: [{ line: 10 }],
    result: { ...marks(...scores), findings: [{ locations }] },
  });
  const programs = [
    program(1, [10, 5], { line: 12, basis: 'repair' }),
    program(2, [10, 5], { line: 13, basis: 'seen' }, { line: 10, basis: 'repair' }),
    program(3, [10, 5], { line: 7, basis: 'repair' }),
    program(6, [5, 5]),
  ];
  expect(figuresOf({ subject: { isGame: true }, programs, passedOver: {} })).toMatchObject({
    'one part': '75% (3/4)',
    'repair near': '67% (2/3)',
    'right line': '25% (1/4)',
    'no line': '25% (1/4)',
    'mean s': '3.0',
    'most s': '6.0',
  });
});
