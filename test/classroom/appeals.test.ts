import { appendFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { column, file, folder, marksOf, read, run } from '../helpers.js';
import { cases, DUE, faulty, mark, right } from './fixtures.js';

const work = { 's1/game': right, 's2/game': faulty, 's3/essay.txt': '' };
const roster = `student,submitted,style\ns1,2027-04-25 19:00,20\ns2,${DUE},10\ns3,${DUE},\ns4,,\n`;
const changesIn = (out) =>
  parse(read(out, 'changes.csv'), { columns: true }).map(({ student, from, to, reason }) => [
    student,
    from,
    to,
    reason,
  ]);

const statementOf = (out, student) =>
  read(out, 'students', student, 'feedback.txt')
    .split('\n\n')[1]
    .split('\n')
    .map((line) => line.trim().replace(/ {2,}/, '|'));

test('the feedback shows an extension, a reason on its own, and where an adjustment stopped', async () => {
  const listed = `student,submitted,extension_hours,style,adjustment,reason\ns1,2027-04-24 19:00,24,25,4,Bonus\ns2,${DUE},,0,,Spoke to the convenor\n`;
  const { out } = await mark(folder(work), { roster: listed, due: DUE });
  expect(statementOf(out, 's1')).toEqual(
    expect.arrayContaining([
      'Due for the class|2027-04-23 20:00 Australia/Sydney',
      'Due for you (extension)|2027-04-24 20:00 Australia/Sydney',
      'Adjusted mark|104, but a mark cannot go above 100',
    ]),
  );
  expect(statementOf(out, 's2')).toContain('Reason|Spoke to the convenor');
});

test('the feedback tells the whole mark, follows the roster, and each change is logged', async () => {
  const download = folder(work);
  const { out } = await mark(download, { roster, due: DUE });
  expect(statementOf(out, 's1')).toEqual([
    'Automatic mark|75/75',
    'Manual mark: style|20/25',
    'Mark before the late penalty|95/100',
    'Due|2027-04-23 20:00 Australia/Sydney',
    'Submitted|2027-04-25 19:00 Australia/Sydney',
    'Hours late|47',
    'Late rule|Each full hour late lowers the highest possible mark by 1 mark.',
    'Late ceiling (the highest possible mark)|53',
    'Mark after the late penalty|53/100',
    'Final mark|53/100',
  ]);
  expect(existsSync(join(out, 'changes.csv'))).toBe(false);

  const appeals =
    'student,adjustment,override,reason\ns1,+4.5,,Network outage\ns2,-3,,=Shared code\ns3,,40,Ran on their laptop\ns4,,10,Oral exam\n';
  const { marks, reused } = await mark(download, { out, roster, rosters: [appeals], due: DUE });
  expect([column(marks, 'final'), column(marks, 'adjustment'), reused]).toEqual([
    { s1: '57.5', s2: '67', s3: '40', s4: '10' },
    { s1: '4.5', s2: '-3', s3: '', s4: '' },
    2,
  ]);
  for (const [student, { final, status }] of Object.entries(marks)) {
    expect(status).toBe('ok');
    for (const name of ['feedback.txt', 'feedback.html'])
      expect(read(out, 'students', student, name)).toContain(`${student}, 0x800: ${final}/100`);
  }
  expect(read(out, 'students/s1/feedback.txt')).toMatch(/Adjustment +\+4.5\n +Reason +Network outage/);
  const logged = [
    ['s1', '53', '57.5', 'Network outage; adjustment blank to 4.5'],
    ['s2', '70', '67', "'=Shared code; adjustment blank to -3"],
    ['s3', '', '40', 'Ran on their laptop; override blank to 40'],
    ['s4', '', '10', 'Oral exam; override blank to 10'],
  ];
  expect(changesIn(out)).toEqual(logged);

  await mark(download, { out, roster, rosters: [appeals], due: DUE });
  rmSync(join(download, 's2'), { recursive: true });
  await mark(download, { out, roster, rosters: [appeals], due: DUE });
  expect(changesIn(out)).toEqual([
    ...logged,
    ['s2', '67', '', 'auto 60 to blank; no submission; the adjustment is not applied: check the name'],
  ]);
  expect(readdirSync(join(out, 'students')).sort()).toEqual(['s1', 's3', 's4']);
});

test('a hand-edited marks.csv is kept aside, with a notice', async () => {
  const args = ['mark', folder({ 's1/game': right }), '--cases', cases, '--out', folder()];
  const out = args.at(-1);
  await run(args);
  const written = read(out, 'marks.csv');
  for (const number of [1, 2]) {
    appendFileSync(join(out, 'marks.csv'), `by hand ${number}\n`);
    expect((await run(args)).stdout).toContain(`kept as marks.edited-${number}.csv`);
    expect([read(out, `marks.edited-${number}.csv`), read(out, 'marks.csv')]).toEqual([
      `${written}by hand ${number}\n`,
      written,
    ]);
  }
  expect((await run(args)).stdout).not.toContain('edited');
});

test('--roster can be repeated; a conflict, or an appeal that cannot be right, is reported', async () => {
  const cwd = folder({
    'a.csv': 'student,style\ns1,20\ns2,10\ns3,25\ns4,1\ns5,1\n',
    'b.csv': 'student,style,adjustment,override,reason\ns1,20,,,\ns2,12,,,\ns3,,5,,Bonus\ns4,,,101,Typo\ns5,,1,,\n',
  });
  const download = folder(Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`s${n}/game`, right])));
  await run(['mark', download, '--cases', cases, '--roster', 'a.csv', '--roster', 'b.csv', '--out', 'out'], { cwd });
  expect(marksOf(join(cwd, 'out'))).toMatchObject({
    s1: { final: '95', status: 'ok' },
    s2: { final: '', status: 'conflict: a.csv row 3 and b.csv row 3 disagree on style mark (10, 12)' },
    s3: { final: '100', status: 'the adjustment would make it 105, so it stops at 100' },
    s4: { final: '', status: 'override "101" in b.csv row 5 is out of range (0 to 100)' },
    s5: { final: '77', status: 'the appeal has no reason' },
  });
});

test('a late policy by the day comes from the assignment file', async () => {
  const assignment = file(
    'assignment.yaml',
    `name: daily\nrules: { engine: merge, sizes: { 4x4: 2048 }, odds: { 2: 1, 4: 1 } }\narguments: [populate, seed]
parts: [{ id: 2, title: Moves, marks: 20, judges: [move] }]\ntime_zone: UTC\ndue: ${DUE}
late: { percent_per_day: 10, grace_minutes: 10, penalty: deduction }\n`,
  );
  const { marks, out } = await mark(folder({ 's1/game': right, 's2/game': right }), {
    assignment,
    cases: file('cases.yaml', 'part: 2\ncases: [{ name: one, populate: "1100000000000000", keys: a }]'),
    roster: 'student,submitted\ns1,2027-04-23 20:10\ns2,2027-04-24 20:30\n',
  });
  expect(marks).toMatchObject({ s1: { final: '20' }, s2: { final: '16', deduction: '4', hours_late: '24.5' } });
  expect(read(out, 'students/s2/feedback.txt')).toMatch(/Late deduction +-4/);
});
