import { expect, test } from 'vitest';
import { toRow } from '../../src/classroom/marks/final-marks.js';
import { afterLateness, HOUR_MS, latenessOf } from '../../src/classroom/marks/late.js';

const DUE = Date.UTC(2027, 3, 23);
const HOURLY = { percent_per_hour: 1, part_hours: 'completed' };
const policyWith = (late) => ({
  parts: [{ id: '1', marks: 75 }],
  manual: [{ name: 'style', marks: 25 }],
  late,
  due: DUE,
});

test.each([
  [HOURLY, 0.9, 95],
  [HOURLY, 10.9, 90],
  [HOURLY, 3, 95],
  [HOURLY, 500, 0],
  [{ ...HOURLY, part_hours: 'started' }, 10.1, 89],
  [{ ...HOURLY, penalty: 'deduction' }, 3, 92],
  [{ ...HOURLY, penalty: 'deduction', grace_minutes: 90 }, 1.5, 95],
  [{ percent_per_hour: 0, percent_per_day: 10, penalty: 'deduction' }, 25, 75],
])('under %j, %d hours late turns 95 into %d', (late, hours, mark) => {
  expect(afterLateness(95, latenessOf(policyWith(late), DUE + hours * HOUR_MS, DUE))).toBe(mark);
});

function rowOf(said, reviewed = { marks: [20] }) {
  const rows = [
    { said: new Map(Object.entries({ submitted: DUE, ...said })), problems: new Map(), roster: 'roster.csv', row: 2 },
  ];
  const work = { score: 70, parts: new Map([['1', 70]]), faults: [], marking: { student: 's1' } };
  return toRow(policyWith(HOURLY), { name: 's1', work, rows, groupRows: [], notices: [] }, [], reviewed);
}

test.each([
  [{}, 90, 'ok'],
  [{ submitted: DUE + 20 * HOUR_MS }, 80, 'ok'],
  [{ submitted: DUE + 20 * HOUR_MS, extension_hours: 24 }, 90, 'ok'],
  [{ submitted: DUE + 20 * HOUR_MS, adjustment: 3, reason: 'appeal' }, 83, 'ok'],
  [{ adjustment: 30, reason: 'appeal' }, 100, 'the adjustment would make it 120, so it stops at 100'],
  [{ override: 50 }, 50, 'the appeal has no reason'],
])('70 and 20 with %j make a final mark of %d', (said, final, status) => {
  expect(rowOf(said)).toMatchObject({ final, status });
});

test('a missing hand mark leaves no final mark', () => {
  expect(rowOf({}, { marks: [] })).toMatchObject({ auto: 70, final: undefined, status: 'missing style mark' });
});
