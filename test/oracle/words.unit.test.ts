import { expect, test } from 'vitest';
import { readMemoryReport } from '../../src/build/memory-report.js';
import { python } from '../../src/languages/python/index.js';
import { describeEnding } from '../../src/oracle/describe-ending.js';
import { describeUncaught } from '../../src/oracle/describe-uncaught.js';
import { describeMismatch } from '../../src/oracle/program/describe-mismatch.js';
import { mismatchIn } from '../../src/oracle/program/mismatch.js';
import { describeOutcome } from '../../src/project/describe-outcome.js';

const RUN = { stdout: '', stderr: '', ending: { kind: 'exit', code: 0 } };

function described(run, input, answer, language) {
  const transcript = { ...RUN, ...run };
  const expectation = { input, answer: { stdout: '', exit: 0, ...answer }, leniency: { ignore: [] } };
  return describeMismatch(mismatchIn(transcript, expectation), transcript, expectation, false, language);
}

test.each([
  ['set()', '[]', '', undefined],
  ['{"a": 1}', '[1]', '', undefined],
  ['None', '[1, 2]', '', undefined],
  ['None', '3', 'checking\n', undefined],
  ['None', '3', '3\n', expect.stringContaining('prints the right value')],
  ['"3"', '3', '', expect.stringContaining('returns a string')],
  ['4', '3', '', undefined],
])('%s in place of %s, with %j printed, has a hint only if the run shows its fault', (value, returns, stdout, hint) => {
  const run = { stdout, call: { kind: 'returned', value, after: [] } };
  expect(described(run, { call: { name: 'f', text: 'f()', args: [] } }, { returns }).hint).toEqual(hint);
});

test("how to print an error is told in the student's language, or not at all", () => {
  const hintIn = (language) => described({ stdout: 'usage\n' }, {}, { stderr: 'usage\n' }, language).hint;
  expect([hintIn(python), hintIn(undefined)]).toEqual(['Use print(..., file=sys.stderr).', undefined]);
});

test('a program that prints only to standard error is not said to print nothing', () => {
  expect(described({ stderr: '3\n' }, {}, { stdout: '3\n' }).message).toContain('nothing to standard output');
});

test.each(['cpu', 'wall', 'output', 'memory', 'files', 'processes'])('the %s limit is given no cause', (limit) => {
  expect(describeEnding({ ...RUN, ending: { kind: 'limit', limit } }, true)).toEqual({
    message: expect.not.stringMatching(/loop|never/),
  });
});

function crashWith(stderr) {
  const outcome = { ...RUN, stderr, ending: { kind: 'signal', signal: 'SIGABRT' } };
  return describeEnding(readMemoryReport(outcome, new Map([['a.c', 'a.c']]), true), true);
}

test('a stack overflow is put down to recursion only if the stack shows it', () => {
  const overflowAt = (...places) =>
    crashWith(`==1==ERROR: AddressSanitizer: stack-overflow\n${places.map((at) => `  #0 0x1 in ${at}\n`).join('')}`);
  expect(overflowAt('f a.c:2', 'f a.c:3', 'f a.c:3').message).toContain('The call at a.c:3 in f was made again');
  expect(JSON.stringify(overflowAt('f a.c:2', 'main a.c:9'))).not.toMatch(/again|itself/);
});

test.each([
  ['free(): double free detected in tcache 2', 'double-free'],
  ['double free or corruption (out)', 'memory-error'],
  ['free(): invalid next size (fast)', 'memory-error'],
])("the C library's %j is a %s", (said, fault) => {
  expect(crashWith(`${said}\n`).fault).toBe(fault);
});

test.each([
  ['Python', 'TypeError', "object of type 'int' has no len()"],
  ['Python', 'ValueError', 'math domain error'],
  ['Python', 'KeyError', '3'],
  ['Java', 'NoSuchElementException', ''],
  ['Java', 'ArithmeticException', 'integer overflow'],
  ['JavaScript', 'SyntaxError', "Identifier 'a' has already been declared"],
])("%s's %s: %s gets no hint for another mistake", (language, name, detail) => {
  expect(describeUncaught({ language, name, detail, needsWindow: false }).hint).toBeUndefined();
});

test.each([
  ['\nExpecting:\n <3>\nto be equal to:\n <4>\nbut was not.', 'Expecting: <3> to be equal to: <4> but was not.'],
  ['[the sum] \nexpected: 4\n but was: 3', '[the sum] expected: 4 but was: 3'],
  ['\nExpected: is <4>\n     but: was <3>', 'Expected: is <4> but: was <3>'],
  ['assert 3 == 4\n +  where 3 = f(1)', 'assert 3 == 4'],
])('the assertion %j is quoted with its values', (message, quote) => {
  expect(describeOutcome({ kind: 'failed', failure: { message, isAssertion: true } })).toBe(`fails with "${quote}"`);
});
