import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { describe, expect, test } from 'vitest';
import { readCanvasName } from '../../src/classroom/intake/uploads.js';
import { beginner, column, file, folder, read } from '../helpers.js';
import { DUE, faulty, mark, right, unzip, zip } from './fixtures.js';

const rowsOf = (out, name) => parse(read(out, name), { relax_column_count: true });
const finalIn = (feedback) => /Final mark\W*?(?:<\/th><td>| +)([^<\n]*)/.exec(feedback)[1];

describe('Moodle', () => {
  const SENT = 'Submitted for grading';
  const header =
    'Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments'.split(
      ',',
    );
  const row = (id, name, group, status, time, more = {}) => {
    const cells = [`Participant ${id}`, name, `z${id}@example.edu`, status, group, '', '100.00', 'Yes', time, '-', ''];
    return Object.assign(cells, more);
  };
  const onTime = 'Friday, 23 April 2027, 7:12 PM';
  const late = 'Sunday, 25 April 2027, 2:00 AM';
  const withoutGroups = (rows) => stringify([header, ...rows].map((cells) => cells.toSpliced(4, 1)));

  test('a download and its worksheet become upload files that agree with marks.csv', async () => {
    const rows = [
      row(7, 'Student Seven', 'Team C', 'No submission', '-'),
      row(11, 'Student One', 'Team A', SENT, onTime, { 10: '- neat code' }),
      row(12, 'Student Two', 'Team A', SENT, onTime),
      row(13, 'Student Three', 'Team_B', `${SENT} - 1 day 6 hours late`, late),
      row(14, 'Student Four', 'Team D', `${SENT} - Extension granted until: Saturday, 24 April 2027, 11:00 PM`, late),
      row(15, 'Student Five', 'Team D', `${SENT} - Extension granted until: Saturday, 24 April 2027, 11:00 PM`, late, {
        7: 'No',
      }),
    ];
    const download = zip({
      'Team A_7_assignsubmission_file_/game': faulty,
      'Team B_11_assignsubmission_file/game': right,
      'Team D_9_assignsubmission_file/game': right,
    });
    const { marks, out, report } = await mark(file('moodle.zip', download), {
      due: DUE,
      gradebook: `\uFEFF${stringify([header, ...rows])}`,
      roster: 'student,style\nTeam A,20\nz13,20\nTeam D,25\n',
      rosters: ['student,adjustment,reason\nz12@example.edu,5,Did most of the work\n'],
    });
    expect(
      Object.values(marks).map(({ id, group, hours_late, final, status }) => [id, group, hours_late, final, status]),
    ).toEqual([
      ['15', 'Team D', '3', '97', 'ok'],
      ['14', 'Team D', '3', '97', 'ok'],
      ['11', 'Team A', '0', '80', 'ok'],
      ['7', 'Team C', '', '', 'no submission'],
      ['13', 'Team_B', '30', '70', 'ok'],
      ['12', 'Team A', '0', '85', 'ok'],
    ]);
    expect(rowsOf(out, 'moodle.csv')).toEqual([header, ...rows.map((cells) => cells.with(5, marks[cells[1]].final))]);
    expect(report.problems).toEqual([
      expect.stringContaining('Moodle will skip Student Five'),
      expect.stringMatching(/left as they were.*Student Seven/),
    ]);

    const feedback = unzip(join(out, 'moodle-feedback.zip'));
    const told = Object.entries(feedback).map(([name, text]) => [name, finalIn(text)]);
    expect(Object.fromEntries(told)).toEqual(
      Object.fromEntries(
        [
          ['Team A_7', expect.stringContaining('differs between the members')],
          ['Team B_11', '70/100'],
          ['Team D_9', '97/100'],
        ].flatMap(([name, final]) =>
          ['txt', 'html'].map((ending) => [`${name}_assignsubmission_file_/feedback.${ending}`, final]),
        ),
      ),
    );
    expect(feedback['Team A_7_assignsubmission_file_/feedback.txt']).not.toContain('most of the work');
    for (const { page, final } of report.students.filter((one) => one.page))
      expect(finalIn(read(out, page))).toBe(`${final}/100`);
  });

  test('a name that contradicts its id is not marked; logins, drafts and a roster that speaks', async () => {
    const download = folder({
      'Team A_7_assignsubmission_file/game': right,
      'One Student_11_assignsubmission_file/game': right,
      'z12/game': faulty,
      'Student Three_13_assignsubmission_file/game': right,
    });
    const gradebook = withoutGroups([
      row(7, 'Student Seven', '', 'No submission', '-'),
      row(11, 'Student One', '', SENT, late),
      row(12, 'Student Two', '', 'Draft (not submitted)', onTime),
      row(13, 'Student Three', '', SENT, 'gestern'),
    ]);
    const roster = `student,submitted,extension_hours,style\n7,${DUE},,5\nz11,,24,25\nStudent Two,2027-04-23 22:00,,0\n13,,,1\n`;
    const { marks, out } = await mark(download, { due: DUE, gradebook, roster });
    expect(marks).toMatchObject({
      'Team A': { auto: '', final: '', status: expect.stringContaining('contradicts id 7, which is Student Seven') },
      'Student Seven': { final: '' },
      'One Student': { hours_late: '6', final: '94' },
      'Student Two': { hours_late: '2', final: '60', status: expect.stringContaining('draft') },
      'Student Three': { final: '', status: expect.stringContaining('"gestern" is not a date') },
    });
    expect(rowsOf(out, 'moodle.csv').map((cells) => cells[4])).toEqual(['Grade', '', '94', '60', '']);
    expect(
      Object.keys(unzip(join(out, 'moodle-feedback.zip')))
        .map((name) => name.split('_')[1])
        .sort()
        .join(),
    ).toBe('11,11,12,12,13,13');
  });

  test.each([
    ['Identifier,Grade,Scale,Last modified (grade)\nParticipant 11,,"Pass\nFail",-\n', /graded on a scale/, ''],
    ['Identifier,Grade,Last modified (grade)\nParticipant 11,,-\n', /states no total/, '80'],
    ['Identifier,Grade,Maximum Grade\nParticipant 11,,10\n', /will refuse/, '8'],
  ])('it warns of what Moodle would skip: %j', async (gradebook, warning, grade) => {
    const { report, out } = await mark(folder({ 'Participant_11_assignsubmission_file/game': right }), {
      gradebook,
      roster: 'student,style\n11,5\n',
    });
    expect([report.problems.join(), rowsOf(out, 'moodle.csv')[1][1]]).toEqual([expect.stringMatching(warning), grade]);
  });

  test("each member's copy of a group's work goes by their own name, and is not called alike", async () => {
    const rows = [11, 12].map((id) => row(id, `Student ${id}`, 'Team A', SENT, onTime));
    const copies = [11, 12].map((id) => [`Team A-Student ${id}_${id}_assignsubmission_file/0x800.c`, beginner()]);
    const { marks, out, report } = await mark(folder(Object.fromEntries(copies)), {
      gradebook: stringify([header, ...rows]),
      roster: 'student,adjustment,reason\nz99,5,A typing slip\n',
    });
    expect([Object.keys(marks), report.similar]).toEqual([['Student 11', 'Student 12', 'z99'], []]);
    expect(read(out, 'similar.csv')).toContain(',1.0000');
    expect(marks.z99.status).toBe('no submission; the adjustment is not applied: check the name');
  });

  test('a translated worksheet is refused with its cause', () =>
    expect(
      mark(folder({ 'a/game': right }), {
        gradebook: 'ID,"Vollständiger Name",Status,Bewertung\nTeilnehmer/in11,A,-,\n',
      }),
    ).rejects.toThrow(/translated.*English/));
});

describe('Canvas', () => {
  test('a download and its export become upload files that agree with marks.csv', async () => {
    const download = zip({
      team_3_101_9001_game: faulty,
      threestudent_LATE_103_9002_game: right,
      fourstudent_LATE_104_9003_game: right,
      fivestudent_LATE_105_9004_game: right,
      sixstudent_106_9005_game: right,
      onestudent_107_9006_game: right,
    });
    const names = {
      3: 'Stranger',
      101: 'One',
      102: 'Two',
      103: 'Three',
      104: 'Four',
      105: 'Five',
      106: 'Six',
      107: 'Seven',
    };
    const gradebook = [
      'LastName,FirstName,ID,SIS Login ID,Section,Notes,Quiz (1),0x800 (2),Current Score',
      ',,,,,,,Manual Posting,',
      '    Points Possible,,,,,,10,100,(read only)',
      ...Object.entries(names).map(
        ([id, name]) => `${name},Student,${id},z${id},A,a note,7,${id === '106' ? 'EX' : ''},70`,
      ),
    ].join('\n');
    const roster = `student,group,submitted,extension_hours,style,adjustment,reason
z101,Team 3,,,,,\nz102,Team 3,,,,,\nTeam 3,,,,20,,
z103,,2027-04-25 02:00,,20,2,Appeal upheld\nz104,,2027-04-25 02:00,48,20,,\nz105,,,,20,,\nz106,,,,20,,\nz107,,,,20,,\n`;
    const { marks, out, report } = await mark(file('submissions.zip', download), { due: DUE, gradebook, roster });
    const finals = { 3: '', 101: '80', 102: '80', 103: '72', 104: '95', 105: '', 106: '95', 107: '' };
    expect(Object.fromEntries(Object.values(marks).map(({ id, final }) => [id, final]))).toEqual(finals);
    expect(column(marks, 'status')).toMatchObject({
      fivestudent: 'Canvas says LATE: missing submission time',
      onestudent: expect.stringContaining('contradicts id 107'),
      'Two, Student': 'ok',
    });
    expect(rowsOf(out, 'canvas.csv')).toEqual([
      ['LastName', 'FirstName', 'ID', 'SIS Login ID', 'Section', '0x800 (2)'],
      ['', '', '', '', '', 'Manual Posting'],
      ['Points Possible', '', '', '', '', '100'],
      ...Object.entries(names)
        .filter(([id]) => finals[id] !== '')
        .map(([id, name]) => [name, 'Student', id, `z${id}`, 'A', id === '106' ? 'EX' : finals[id]]),
    ]);
    expect(report.problems.join()).toContain('sixstudent is excused');
    const feedback = Object.entries(unzip(join(out, 'canvas-feedback.zip')));
    expect(Object.fromEntries(feedback.map(([name, text]) => [name, finalIn(text)]))).toEqual({
      team3_101_9001_game: '80/100',
      threestudent_LATE_103_9002_game: '72/100',
      fourstudent_LATE_104_9003_game: '95/100',
      fivestudent_LATE_105_9004_game: 'not decided yet',
      sixstudent_106_9005_game: '95/100',
    });
  });

  test.each([
    ['team_3_101_9001_0x800.c', 'team_3', '101', '0x800.c'],
    ['team_3_LATE_7_9001_0x800.c', 'team_3', '7', '0x800.c'],
    ['lab_12_team_3_48211_5500123_2_final.c', 'lab_12_team_3', '48211', '2_final.c'],
    ['onestudent_101_9001_2048_game.c', 'onestudent', '101', '2048_game.c'],
    ['onestudent_101_9001_part_1_2_0x800-1.c', 'onestudent', '101', 'part_1_2_0x800.c'],
    ['team_3_101_text.html', 'team_3', '101', undefined],
  ])('%s', (name, student, id, own) =>
    expect(readCanvasName(name, () => false)).toMatchObject({ student, id, file: own }),
  );
});
