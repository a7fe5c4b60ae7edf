import { expect, test } from 'vitest';
import { conversionAt } from '../../src/diagnose/locate/printf.js';

test.each([
  ['min: %d, max: %d\\n', 'min: 12, max: 345\n', 6, 0],
  ['min: %d, max: %d\\n', 'min: 12, max: 345\n', 15, 1],
  ['min: %d, max: %d\\n', 'min: 12, max: 345\n', 10, undefined],
  ['100%% of %.2f', '100% of -1.50', 8, 0],
  ['%*d %c', '   7 x', 5, 2],
])('in %s, printed as %j, character %i belongs to value %s', (format, printed, offset, value) => {
  expect(conversionAt(format, printed, offset)).toBe(value);
});
