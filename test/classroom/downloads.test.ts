import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { describe, expect, test } from 'vitest';
import { toClassSummary } from '../../src/report/class-summary.js';
import { column, file, folder, read } from '../helpers.js';
import { DUE, faulty, mark, right, unzip, zip } from './fixtures.js';

const summaryOf = ({ report }) => toClassSummary(report).replace(/\s+/g, ' ');
const styleFor = (...names) => `student,style\n${names.map((name) => `${name},20\n`).join('')}`;

describe("Moodle's rules", () => {
  const HEADER = [
    'Identifier',
    'Full name',
    'Group',
    'Grade',
    'Maximum Grade',
    'Due date',
    'Last modified (submission)',
    'Last modified (grade)',
  ];
  const worksheet = (...rows) =>
    stringify([
      HEADER,
      ...rows.map(([id, due, sent, group = '']) => [`Participant ${id}`, `S ${id}`, group, '', 100, due, sent, '-']),
    ]);
  const download = (...ids) =>
    folder(Object.fromEntries(ids.map((id) => [`S ${id}_${id}_assignsubmission_file/game`, right])));
  const day = (number, time = '8:00 PM') => `${number} April 2027, ${time}`;

  test("one student's override does not cancel --due for the rest, and the summary says which time was used", async () => {
    const gradebook = worksheet(
      [1, day(21), day(23, '12:00 PM')],
      [2, day(21), day(23, '10:00 PM')],
      [3, day(25), day(25)],
      [4, day(22), day(23)],
    );
    const options = { gradebook, roster: styleFor(1, 2, 3, 4) };
    const moved = await mark(download(1, 2, 3, 4), { ...options, due: DUE });
    expect(column(moved.marks, 'hours_late')).toEqual({ 'S 1': '0', 'S 2': '2', 'S 3': '0', 'S 4': '0' });
    expect(summaryOf(moved)).toContain(
      'Due 2027-04-23 20:00 Australia/Sydney, from --due. That replaces 2027-04-21 20:00 Australia/Sydney, which the worksheet gives most students. An extension or an override gives 1 student',
    );
    const asListed = await mark(download(1, 2, 3, 4), options);
    expect(column(asListed.marks, 'final')).toEqual({ 'S 1': '60', 'S 2': '50', 'S 3': '95', 'S 4': '76' });
    expect(summaryOf(asListed)).toContain("Due 2027-04-21 20:00 Australia/Sydney, from Moodle's worksheet.");
  });

  test('an escaped group name finds its members; the summary gives the order of uploads, and warns of a 0', async () => {
    const gradebook = worksheet([1, '', day(23), 'Red & Blue'], [2, '', day(23), 'Red & Blue'], [3, '', '-', '<3']);
    const roster = 'student,style,override,reason\nRed & Blue,20,,\n3,,0,Nothing handed in\n';
    const marked = await mark(folder({ 'Red amp; Blue_7_assignsubmission_file/game': right }), { gradebook, roster });
    expect(column(marked.marks, 'final')).toEqual({ 'S 1': '95', 'S 2': '95', 'S 3': '0' });
    expect(summaryOf(marked)).toMatch(
      /moodle\.csv before moodle-feedback\.zip.*appeal, download a fresh worksheet.*enter the 0 by hand: S 3\./,
    );
  });
});

describe("Canvas's rules", () => {
  const exported = (...cells) =>
    `Student,ID,Section,0x800 (2)\nPoints Possible,,,100\n${cells.map((cell, at) => `S${at + 1},${101 + at},A,${cell}\n`).join('')}`;

  test('no row without a mark, numbered pictures, a name that starts with "link", and a late policy', async () => {
    const download = folder({
      s1_LATE_101_9001_linkedlist: right,
      's1_LATE_101_9002_shot-1.png': 'one',
      's1_LATE_101_9003_shot-2.png': 'two',
      s2_102_9004_game: right,
    });
    const roster = 'student,submitted,style\n101,2027-04-24 06:00,20\n';
    const marked = await mark(download, { gradebook: exported('', '', '50'), roster, due: DUE });
    expect(parse(read(marked.out, 'canvas.csv')).slice(2)).toEqual([['S1', '101', 'A', '90']]);
    expect(read(marked.out, 'handed-in/s1_101/shot-2.png')).toBe('two');
    expect(Object.keys(unzip(join(marked.out, 'canvas-feedback.zip')))).toContain('s1_LATE_101_9001_on-linkedlist');
    expect(summaryOf(marked)).toMatch(/could come off twice.*switch that policy off.*: s1\./);
  });

  test('two versions of one source file are still not guessed between', async () => {
    const { marks } = await mark(
      folder({ 's1_101_9001_0x800.c': 'int main() {}', 's1_101_9002_0x800-1.c': 'int main() { }' }),
    );
    expect(marks.s1.status).toContain('ambiguous');
  });

  test('anonymous grading is named, and the file is not said to have marks', async () => {
    const marked = await mark(folder({ anon_Xy12z_904_game: right }), {
      gradebook: exported('N/A', 'N/A'),
      roster: styleFor('anon_Xy12z'),
    });
    expect(summaryOf(marked)).toMatch(/canvas\.csv has no marks.*anonymous grading.*Post the grades/);
    expect(summaryOf(marked)).not.toContain('has the marks');
  });
});

describe('other downloads give names, times and the latest attempt', () => {
  const rowsOf = ({ marks }) =>
    Object.values(marks).map(({ student, id, hours_late, final }) => [student, id, hours_late, final]);

  test('Blackboard', async () => {
    const attempt = (user, time) => `Lab_2 game_${user}_attempt_2027-04-${time}`;
    const marked = await mark(
      file(
        'gradebook.zip',
        zip({
          [`${attempt('a_lee', '23-19-12-05')}_game`]: faulty,
          [`${attempt('a_lee', '23-19-12-05')}.txt`]: 'Name: Ann Lee (a_lee)\r\nAssignment: Lab_2 game\r\n',
          [`${attempt('a_lee', '24-06-30-00')}_game`]: right,
          [`${attempt('a_lee', '24-06-30-00')}_my_notes.txt`]: 'notes',
          [`${attempt('b_ng', '23-20-00-00')}_game`]: faulty,
        }),
      ),
      { due: DUE, roster: styleFor('Ann Lee', 'b_ng') },
    );
    expect(rowsOf(marked)).toEqual([
      ['a_lee', 'a_lee', '10', '90'],
      ['b_ng', 'b_ng', '0', '80'],
    ]);
    expect(summaryOf(marked)).toContain('only their latest attempt was marked: a_lee.');
  });

  test('Brightspace', async () => {
    const download = folder({
      '11-78901 - Ann Lee-Ng - Apr 23, 2027 912 AM/game': faulty,
      '11-78901 - Ann Lee-Ng - Apr 23, 2027 1012 PM/game': right,
      '12-78901 - Bo Li - 23 April 2027 1205 AM - game': faulty,
      'index.html': '',
    });
    expect(rowsOf(await mark(download, { due: DUE, roster: styleFor('Ann Lee-Ng', 12) }))).toEqual([
      ['Ann Lee-Ng', '11', '2', '95'],
      ['Bo Li', '12', '0', '80'],
    ]);
  });

  test('Gradescope, with a group, into a Canvas gradebook', async () => {
    const submitter = (name, sid) => `  - :name: ${name}\n    :sid: '${sid}'\n    :email: u${sid}@example.edu\n`;
    const history =
      '  :history:\n  - :submitters:\n    - :name: Nobody\n    :created_at: 2020-01-01 00:00:00 Z\n  :results:\n    output: |\n      a: [\n';
    const metadata = `---\nsubmission_1:\n  :submitters:\n${submitter('Ann Lee', '007')}  :created_at: 2027-04-23 20:12:05.123456000 Z\n${history}submission_2:\n  :submitters:\n${submitter('Bo Li', 8)}${submitter('Cy Oz', 9)}  :created_at: 2027-04-23 02:00:00.000000000 -07:00\n`;
    const download = file(
      'submissions.zip',
      zip({
        'assignment_5_export/submission_metadata.yml': metadata,
        'assignment_5_export/submission_1/game': right,
        'assignment_5_export/submission_2/game': faulty,
      }),
    );
    const options = { due: DUE, roster: styleFor('007', 'u8@example.edu', 'Cy Oz') };
    const marked = await mark(download, options);
    expect([rowsOf(marked), marked.report.problems]).toEqual([
      [
        ['Ann Lee', '007', '10', '90'],
        ['Bo Li', '8', '0', '80'],
        ['Cy Oz', '9', '0', '80'],
      ],
      [],
    ]);
    const gradebook =
      'Student,ID,SIS User ID,Section,0x800\n"Lee, A",101,007,A,\n"Li, Bo",102,8,A,\n"Oz, Cy",103,,A,\n';
    const { out } = await mark(download, { ...options, gradebook, out: marked.out });
    expect(parse(read(out, 'canvas.csv')).map((cells) => cells.at(-1))).toEqual(['0x800', '90', '80', '80']);
  });

  test("a student's own submission_metadata.yml does not speak for the class", async () => {
    const { marks } = await mark(folder({ 'ann/game': right, 'bo/game': right, 'bo/submission_metadata.yml': '[' }));
    expect(Object.keys(marks)).toEqual(['ann', 'bo']);
  });
});
