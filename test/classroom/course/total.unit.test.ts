import { expect, test } from 'vitest';
import { highestTotal, totalOf } from '../../../src/classroom/course/total.js';

const plan = (weights, best = undefined) => ({ best, labs: weights.map((weight) => ({ weight, max: 10 })) });

test.each([
  ['a plain sum', [1, 1, 1], undefined, [10, 0, 2.5], 12.5, 30],
  ['weights', [2, 0.5, 1], undefined, [10, 5, 0], 22.5, 35],
  ['the best, after the weights', [3, 1, 1], 2, [4, 10, 9], 22, 40],
  ['more of the best than there are', [1, 1], 5, [1, 2], 3, 20],
  ['a lab with no mark yet', [1, 1, 1], 2, [10, 10, undefined], undefined, 20],
  ['a lab with no mark and no weight', [1, 0], undefined, [7, undefined], 7, 10],
])('%s', (_, weights, best, marks, total, highest) => {
  expect([totalOf(marks, plan(weights, best)).total, highestTotal(plan(weights, best))]).toEqual([total, highest]);
});
