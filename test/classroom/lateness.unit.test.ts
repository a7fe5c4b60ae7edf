import { expect, test } from 'vitest';
import { afterLateness, latenessOf } from '../../src/classroom/marks/late.js';
import { parseTime } from '../../src/classroom/marks/times.js';

test.each([
  '2027-04-23 20:00',
  '2027/4/23 8:00:00 PM',
  '23/04/2027 20:00',
  '4/23/2027 8:00 pm',
  '23.04.2027, 20:00',
  'Friday, 23 April 2027, 8:00 PM',
  'Apr 23rd, 2027 at 8:00pm',
  '2027-04-23T03:00:00.000365-07:00',
  '2027-04-23 10:00 UTC',
  '2027-04-23 15:30 +0530',
])('%s is the same moment', (typed) =>
  expect(parseTime(typed, 'Australia/Sydney', 'here')).toBe(Date.UTC(2027, 3, 23, 10)),
);

test.each([
  ['2027-04-04 02:30', /clocks changed/],
  ['2027-10-03 02:30', /clocks changed/],
  ['2027-02-30 10:00', /not a real date/],
  ['23/04/27 10:00', /ambiguous/],
  ['2027-04-23', /no time of day/],
  ['2027-04-23 10:00 EST', /not an offset/],
  ['46500.83', /day number/],
  ['yesterday', /not a date/],
])('%s is refused', (typed, message) => expect(() => parseTime(typed, 'Australia/Sydney', 'here')).toThrow(message));

test.each([
  [{ percent_per_hour: 1 }, 1.5, { hoursLate: 1, ceiling: 99 }, 80],
  [{ percent_per_hour: 1, part_hours: 'started' }, 1.5, { hoursLate: 2, ceiling: 98 }, 80],
  [{ percent_per_hour: 20, part_hours: 'exact' }, 1.5, { hoursLate: 1.5, ceiling: 70 }, 70],
  [{ percent_per_day: 5, penalty: 'deduction' }, 24.5, { hoursLate: 24.5, deduction: 10 }, 70],
  [{ percent_per_day: 5, penalty: 'deduction' }, 24, { hoursLate: 24, deduction: 5 }, 75],
  [{ percent_per_day: 5, part_days: 'completed' }, 47, { hoursLate: 47, ceiling: 95 }, 80],
  [{ percent_per_day: 5, grace_minutes: 15 }, 0.25, { hoursLate: 0 }, 80],
  [{ percent_per_day: 5, grace_minutes: 15 }, 0.3, { hoursLate: 0.3, ceiling: 95 }, 80],
  [{ percent_per_day: 50, penalty: 'deduction' }, 100, { hoursLate: 100, deduction: 100 }, 0],
])('under %j, 80 at %d hours late', (late, hours, expected, mark) => {
  const policy = {
    parts: [{ marks: 100 }],
    manual: [],
    late: { percent_per_hour: 0, part_hours: 'completed', ...late },
  };
  const lateness = latenessOf(policy, hours * 3600000, 0);
  expect([lateness, afterLateness(80, lateness)]).toEqual([expected, mark]);
});
