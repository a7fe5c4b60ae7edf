import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSameValue } from '../../src/oracle/program/values.js';
import { parseLiteral, toCallText, toText } from '../../src/shared/literals.js';

test('a value survives both ways of writing it', () => {
  const value = fc.letrec((tie) => ({
    any: fc.oneof(
      fc.integer(),
      fc.string({ unit: 'grapheme' }),
      fc.string({ unit: 'binary-ascii' }),
      fc.array(tie('any'), { maxLength: 3 }),
    ),
  })).any;
  const property = fc.property(value, (one) => {
    const literal = parseLiteral(JSON.stringify(one));
    expect([JSON.parse(toText(literal)), parseLiteral(toCallText(literal))]).toEqual([one, literal]);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['0.3', '0.30000000000000004', true],
  ['0.3', '0.31', false],
  ['9007199254740993', '9007199254740992', false],
  ['True', '1', true],
  ['None', '0', false],
  ['2', '"2"', false],
  ['"a"', '"a "', false],
  ["'a'", '"a"', true],
  ['[1, 2]', '[2, 1]', false],
  ['[1, 2]', '(1, 2)', false],
  ['{1, 2}', '{2, 1}', true],
  ['{"a": 1, "b": 2}', '{"b": 1, "a": 2}', false],
])('%s and %s are the same: %s', (expected, actual, isSame) => {
  expect(isSameValue(expected, actual, { ignore: [] })).toBe(isSame);
});
