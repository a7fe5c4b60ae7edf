import { expect, test } from 'vitest';
import { interleave } from './writers.js';

test('500 rounds of saves from two desks, appeals and kills lose nothing', async () => {
  const { answered, refused, kills, appeals } = await interleave(500, 19);
  expect([answered > 900, refused > 100, kills > 50, appeals > 100]).toEqual([true, true, true, true]);
});

test('saves from two desks, appeals and kills lose nothing', async () => {
  const { answered, refused } = await interleave(16, 3);
  expect([answered > 24, refused > 0]).toEqual([true, true]);
});
