import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findDifference } from '../../src/oracle/program/compare.js';
import { slipsAgainst } from '../../src/oracle/program/mismatch.js';

test.each([
  ['a 1\nb\n', 'a 1  \r\nb', {}, undefined],
  ['a 1\nb\n', 'a 1\nb', { exact: true }, 5],
  ['a 1\nb\n', 'a  1\nb\n', {}, 2],
  ['a 1\nb\n', 'a\t1 b', { ignore: ['white_space'] }, undefined],
  ['a\nb\n', '\na\n\nb\n', { ignore: ['blank_lines'] }, undefined],
  ['\xc3\xa9a', '\xc3\x89A', { ignore: ['case'] }, undefined],
  ['x 1.50', 'x 1.504', { tolerance: 0.01 }, undefined],
  ['x 1.50', 'x 1.52', { tolerance: 0.01 }, 2],
  ['9007199254740993', '9007199254740992', { tolerance: 0.5 }, 0],
  ['a\nb\n', 'a\n', {}, 2],
  ['a: \nb\n', 'a: b\n', {}, 3],
  ['count 7', 'count 8', { tolerance: 1 }, 6],
  ['count 7', 'count 8', { tolerance: 1, tolerance_for_whole_numbers: true }, undefined],
  ['mean 7', 'mean 7.001', { tolerance: 0.01 }, undefined],
  ['Hi, Al!', 'Hi Al.', { ignore_characters: ',.!' }, undefined],
  ['Hi, Al!', 'Hi. Bo', { ignore_characters: ',.!' }, 4],
  ['47 is prime', 'Prime: 47', { only_characters: '0123456789' }, undefined],
])('%j against %j with %j first differs at %s', (expected, actual, leniency, at) => {
  expect(findDifference(expected, actual, { ignore: [], ...leniency })?.actualAt).toBe(at);
});

test('a changed digit is never forgiven, whatever is ignored', () => {
  const ignore = fc.subarray(['case', 'blank_lines', 'white_space']);
  const property = fc.property(fc.string(), fc.string(), ignore, (before, after, ignored) => {
    expect(findDifference(`${before}1${after}`, `${before}2${after}`, { ignore: ignored })).toBeDefined();
  });
  fc.assert(property, { seed: 1 });
});

const exit = (code) => ({ kind: 'exit', code });
const crash = { kind: 'signal', signal: 'SIGSEGV' };

test.each([
  ['7\n', exit(0), [], []],
  ['8\n', exit(1), [], [{ kind: 'wrong-output' }]],
  ['7\n', exit(1), [], [{ kind: 'wrong-exit' }]],
  ['7\n', exit(1), ['exit_code'], []],
  ['', crash, [], [{ kind: 'stopped', when: 'before-answer' }]],
  ['7\n', crash, ['exit_code'], [{ kind: 'stopped', when: 'after-last-answer' }]],
])('where 7 is right, %j and %j ignoring %j is %j', (stdout, ending, ignore, slips) => {
  const expectation = { input: { files: {} }, answer: { stdout: '7\n', exit: 0 }, leniency: { ignore } };
  expect(slipsAgainst(expectation, { stdout, stderr: '', ending })).toMatchObject(slips);
});
