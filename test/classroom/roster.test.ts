import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { column, folder, read } from '../helpers.js';
import { DUE, faulty, mark, right } from './fixtures.js';

const download = folder({ 's1/game': right, 's2/game': right, 's3/game': right, 's4/game': faulty });
const out = join(folder(), 'out');
const withRoster = (roster) => mark(download, { out, roster, due: DUE });

const clean = `student,submitted,extension_hours,style
s1,2027-04-24 01:00,,1
s2,2027-04-25 02:00,,1
s3,2027-04-25 02:59,24,20.5
s4,2027-04-23T09:59:00Z,0,25
`;

describe('the late ceiling: 76 stays 76 at 5 hours, and is 70 at 30', () => {
  test.each([
    ['a clean roster', clean],
    [
      'semicolons, decimal commas, a BOM and CRLF',
      `\uFEFF${clean.replaceAll(',', ';').replace('20.5', '20,5').replaceAll('\n', '\r\n')}`,
    ],
    [
      'a title, empty rows and header case',
      `Marks, for each student,,\n\n${clean.replace('student,submitted,extension_hours,style', 'Student, Submitted ,Extension (hrs),STYLE\n,,,')}\n\n`,
    ],
    ['a row of totals', `${clean}Total,,24,47.5\n`],
    ['tabs in UTF-16', Buffer.from(`\uFEFF${clean.replaceAll(',', '\t')}`, 'utf16le')],
    ['a sep line and quoted cells', `sep=,\n${clean.replace('20.5', '"20,5"').replace('student', 'Student ID')}`],
  ])('%s', async (_, roster) => {
    const { marks } = await withRoster(roster);
    expect(column(marks, 'hours_late')).toEqual({ s1: '5', s2: '30', s3: '6', s4: '0' });
    expect(column(marks, 'final')).toEqual({ s1: '76', s2: '70', s3: '94', s4: '85' });
    expect(new Set(Object.values(column(marks, 'status')))).toEqual(new Set(['ok']));
  });
});

test('what is missing, doubled or out of range is reported, and leaves final blank', async () => {
  const { marks, reused } = await withRoster(
    `student,submitted,style\ns1,${DUE},\ns2,${DUE},26\ns3,${DUE},1\nS3,${DUE},2\n=cmd|x,${DUE},1\n`,
  );
  expect(new Set(Object.values(column(marks, 'final')))).toEqual(new Set(['']));
  expect(column(marks, 'status')).toEqual({
    s1: 'missing style mark',
    s2: 'style mark "26" in roster row 3 is out of range (0 to 25)',
    s3: 'duplicate roster rows 4, 5',
    s4: expect.stringContaining('not in the roster'),
    "'=cmd|x": 'no submission',
  });
  expect(reused).toBe(4);
  expect(read(out, 'marks.csv').split('\n')[0]).toBe(
    'student,part0,part1,part2,part3,part4,auto,style,hours_late,final,status,faults,id',
  );
});

test.each([
  ['student,submitted\n\ns1,03/04/2027 10:00\n', /row 3 .*ambiguous/],
  ['student,style\ns1,20,5\n', /row 2: there are more cells/],
  ['name,style\ns1,20\n', /no header row/],
  [`student\n${'s\n'.repeat(200000)}`, /limit of 20000 rows/],
  ['student,Extension days\ns1,2\n', /in hours/],
])('a wrong roster is refused, row %#', (roster, message) => expect(withRoster(roster)).rejects.toThrow(message));
