import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { unmatchedLines } from '../../src/oracle/program/any-order.js';
import { findDifference } from '../../src/oracle/program/compare.js';
import { shapeOfInput } from '../../src/oracle/program/shapes.js';
import { learnWording } from '../../src/oracle/program/wording/learn.js';
import { Lexicon } from '../../src/oracle/program/wording/lexicon.js';
import { putRight } from '../../src/oracle/program/wording/put-right.js';

const leniency = { ignore: [] };
const IN_STAGES = { fixedText: true };
const OF_FORM = { fixedText: false };

/** Whether each output comes right with what is learnt from them all. A row is the input, the expected output and the program's. */
function forgiven(rows, scope) {
  const runs = rows.map(([given, expected, actual]) => ({ given, expected, actual, leniency }));
  const [rewordings] = learnWording([runs], new Lexicon(runs), scope);
  return runs.map((run) => findDifference(run.expected, putRight(run, rewordings).text, leniency) === undefined);
}

const session = (n, name) =>
  `Name: Hello ${name}.\nNumber: ${n} is ${n % 2 ? 'odd' : 'even'}.\n|${n % 2 ? '#.' : '.#'}|\nBye\n`;
const sessions = (change) =>
  [
    [3, 'Ann'],
    [4, 'Bo'],
    [-7, 'Cy'],
  ].map(([n, name]) => [`${name} ${n}`, session(n, name), change(session(n, name))]);

describe.each([
  ['letter case', (text) => text.replace('Name', 'name'), true, true],
  ['a full stop after a name', (text) => text.replace('.\nNumber', '\nNumber'), true, true],
  ['a line end', (text) => text.replace('.\nNumber', '.Number'), true, true],
  ['a blank line', (text) => text.replace('Bye', '\nBye'), true, true],
  ['two stray lines', (text) => text.replace('Bye', 'debug 1\nat end\nBye'), true, true],
  ['many stray lines', (text) => text.replace('Bye', `${'debug 1\n'.repeat(90)}Bye`), true, true],
  ['a stray line inside a picture', (text) => text.replace('#', 'debug 1\n#'), true, true],
  ['two phrases in a row', (text) => text.replace('Name: Hello', 'name: hello'), true, true],
  ['another word', (text) => text.replace('Hello', 'Hi there'), true, false],
  ['a line left out', (text) => text.replace('Bye\n', ''), true, false],
  ['another sign in a picture', (text) => text.replace('#', '*'), true, false],
  ['a sign of the sentences in a picture', (text) => text.replace('#', ':'), true, false],
  ['the start of an answer as an extra line', (text) => text.replace('Bye', 'Hello!\nBye'), false, false],
  ['another number', (text) => text.replace(/\d/, '9'), false, false],
  ['a name left out', (text) => text.replace(/Hello \w+/, 'Hello'), false, false],
  [
    'answers the other way round',
    (text) => text.replace(/odd|even/, (word) => (word === 'odd' ? 'even' : 'odd')),
    false,
    false,
  ],
  ['one word for both answers', (text) => text.replace(/odd|even/, 'nice'), false, false],
  ['both answers', (text) => text.replace('Bye', '1 is odd.\nBye'), false, false],
  ['a picture the other way round', (text) => text.replace(/\|(.)(.)/, '|$2$1'), false, false],
  ['a picture that is moved along', (text) => text.replace('|', ' |'), false, false],
  ['a stray number', (text) => text.replace('Bye', '5\nBye'), false, false],
])('%s', (_, change, isWording, isForm) => {
  test(`is ${isWording ? '' : 'not '}set aside in stages, and is ${isForm ? '' : 'not '}form`, () => {
    expect(forgiven(sessions(change), IN_STAGES)).toEqual([isWording, isWording, isWording]);
    expect(forgiven(sessions(change), OF_FORM)).toEqual([isForm, isForm, isForm]);
  });
});

test('a minus sign is part of its value', () => {
  expect(
    forgiven(
      sessions((text) => text.replace('-', '')),
      OF_FORM,
    ),
  ).toEqual([true, true, false]);
});

test('text that is sometimes printed rightly is not always wrong', () => {
  const rows = sessions((text) => (text.includes('Bo') ? text : text.replace('Bye', 'Ciao')));
  expect(forgiven(rows, IN_STAGES)).toEqual([false, true, false]);
});

test('a changed number is never set aside, whatever else is', () => {
  const words = fc.stringMatching(/^[a-c:.\n ]{0,12}$/);
  const property = fc.property(words, words, words, words, (a, b, c, d) => {
    expect(forgiven([['', `${a}17${b}`, `${c}18${d}`]], IN_STAGES)).toEqual([false]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['a\nb\n', 'b  \r\na', {}, undefined],
  ['a\nb\nb\n', 'b\na\n', {}, { missing: 'b' }],
  ['a\nb\n', 'B\n\nA\n', { ignore: ['case', 'blank_lines'] }, undefined],
  ['1.000\n9\n', '9\n0.9999\n', { tolerance: 0.01 }, undefined],
  ['a b\n', 'b a\n', {}, { missing: 'a b', extra: 'b a' }],
])('in any order, %j against %j with %j leaves %j', (expected, actual, more, left) => {
  expect(unmatchedLines(expected, actual, { ...leniency, ...more })).toEqual(left);
});

test('inputs have one shape if their values have one order', () => {
  const shapeOf = (stdin) => shapeOfInput([{ stdin }]);
  expect(shapeOf('1 5 3')).toBe(shapeOf('-2\n40\n7\n'));
  expect(new Set(['1 5 3', '1 3 5', '1 3 3', '4\n1 2 3 9', '4\n9 3 2 1'].map(shapeOf)).size).toBe(5);
  expect(['add 3 4', '4\n1 9 2 7'].map(shapeOf)).toEqual([undefined, undefined]);
});

test.each([
  ['a prompt at the end of a line, and before a message', 'Go: \nGo: Done\n', 'go: \ngo: Done\n'],
  ['a message before a blank line', 'Done!\n\nDone!\nEnd\n', 'Done\n\nDone\nEnd\n'],
  ['a stray line before a line end', 'Go: \nDone\n', 'Go: debug 1\n\nDone\n'],
  ['a message that is wrong in one of two places', 'No money\nNo money\n', 'No money\nno money\n'],
])('%s is one rewording', (_, expected, actual) => {
  const runs = [{ given: '', expected, actual, leniency }];
  const [rewordings] = learnWording([runs], new Lexicon(runs), IN_STAGES);
  expect([rewordings.length, putRight(runs[0], rewordings).text]).toEqual([1, expected]);
});

test('two stages can each leave out a message of their own', () => {
  const runOf = (message) => ({ given: '', expected: `Go: ${message}\nGo: Bye\n`, actual: 'Go: Go: Bye\n', leniency });
  const parts = [[runOf('Added')], [runOf('Removed')]];
  const count = (stages) => learnWording(stages, new Lexicon(parts.flat()), IN_STAGES).flat().length;
  expect([count(parts), count([parts.flat()])]).toEqual([2, 0]);
});

test('a line end that is missing before a message is set aside after new text too', () => {
  const [first, later] = ['Started', 'Moved'].map((word) => ({
    given: '',
    expected: `${word}\n\nLives left\n`,
    actual: `${word}\nLives left\n`,
    leniency,
  }));
  const learnt = learnWording([[first], [later]], new Lexicon([first, later]), IN_STAGES);
  expect([learnt[1], putRight(later, learnt[0]).text]).toEqual([[], later.expected]);
});
