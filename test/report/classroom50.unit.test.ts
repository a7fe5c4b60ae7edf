import { expect, test } from 'vitest';
import { render } from '../../src/index.js';

test.each([
  [
    [
      [22.02, 30],
      [2.6, 5],
      [9.4, 10],
    ],
    [22, 3, 9],
  ],
  [[[29.9, 30]], [29]],
  [[[7.25, 7.5]], [725]],
])('marks %j become %j', (marks, whole) => {
  const parts = marks.map(([score, max], id) => ({ id: `${id}`, title: '', score, max }));
  expect(JSON.parse(render({ parts, cases: [] }, 'classroom50')).tests.map(({ score }) => score)).toEqual(whole);
});
