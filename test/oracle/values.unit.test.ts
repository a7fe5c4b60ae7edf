import { expect, test } from 'vitest';
import { isSameValue } from '../../src/oracle/program/values.js';

test.each([
  ['3.98e-19', '0', false],
  ['0.0', '3.98e-19', false],
  ['3.98e-19', '3.9800001e-19', true],
  ['5000000', '5000000.5', false],
  ['5000000.5', '5000000', false],
  ['5000000', '5000000.0', true],
  ['3', '3.0000001', false],
  ['3', '3.0000000000000004', true],
  ['3.0', '3.0000001', true],
  ['1000000000000000001', '1e18', false],
  ['[0.5, 2]', '[0.5000001, 2.0]', true],
  ['[1.5, 2]', "[Fraction(3, 2), Decimal('2.00')]", true],
  ['1.5', '"Fraction(3, 2)"', false],
  ['inf', '1e308', false],
])('%s against %s is %s', (expected, actual, isSame) => {
  expect(isSameValue(expected, actual, { ignore: [] })).toBe(isSame);
});

test('a tolerance that the teacher gives is a distance, and leaves whole numbers exact', () => {
  const same = (expected, actual) => isSameValue(expected, actual, { ignore: [], tolerance: 1 });
  expect([same('0.0', '0.9'), same('1000.0', '1002.0'), same('3', '4')]).toEqual([true, false, false]);
});
