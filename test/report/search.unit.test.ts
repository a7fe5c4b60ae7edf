import { expect, test } from 'vitest';
import { found, searchable } from '../../src/report/browser/search.js';

const ROWS = [
  ['Søren Wałęsa', 'Team 13', '7'],
  ['Đặng Thị Hương', 'Team 4', '13'],
  ['Li Li', 'T1', 'late'],
  ['Lina van der Berg', 'T10', 'populate'],
].map(([name, ...cells]) => ({ shown: name, ...searchable(name, ...cells) }));

test.each([
  ['soren walesa', [0]],
  ['huong, dang', [1]],
  ['team 13', [0]],
  ['team', [0, 1]],
  ['li li', [2]],
  ['li', [2, 3]],
  ['vanderberg', [3]],
  ['t1', [2]],
  ['late', [2]],
  ['', [0, 1, 2, 3]],
])('"%s" finds rows %j', (typed, rows) => expect(found(ROWS, typed)).toEqual(rows.map((at) => ROWS[at])));
