import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { column, file, folder, PROGRAMS, read, sourceOf } from '../helpers.js';
import { faulty, mark, right, zip } from './fixtures.js';

const source = sourceOf('right.c');

test('never guesses between two candidates', async () => {
  const { marks } = await mark(
    folder({
      's1/new/0x800.c': source,
      's1/old/0x800.c': '',
      's2/game': right,
      'S2.zip': zip({ game: faulty }),
      's3/game': right,
    }),
  );
  expect(column(marks, 'auto')).toEqual({ s1: '', S2: '', s3: '75' });
  expect([marks.s1.status, marks.S2.status]).toEqual([
    expect.stringContaining('new/0x800.c and old/0x800.c'),
    expect.stringContaining('S2.zip and s2'),
  ]);
});

test("dates in file names are not taken for Canvas's ids", async () => {
  const files = {
    'one_2027_04_23.zip': zip({ game: faulty }),
    'two_2027_04_24.zip': zip({ game: right }),
    's3/game': right,
    's3/shot_1_2_3.png': '',
    's3/notes.txt': '',
  };
  expect(column((await mark(folder(files))).marks, 'auto')).toEqual({
    one_2027_04_23: '60',
    two_2027_04_24: '75',
    s3: '75',
  });
});

test('looks into tutorial folders when the roster names the students', async () => {
  const { marks } = await mark(folder({ 'mon/s1/game': right, 'mon/s2/game': faulty, 'tue/s3/game': right }), {
    roster: 'student\ns1\ns2\ns3\n',
  });
  expect(column(marks, 'auto')).toEqual({ s1: '75', s2: '60', s3: '75' });
});

test('a Moodle download, and its worksheet filled in', async () => {
  const { marks, out } = await mark(
    file(
      'moodle.zip',
      zip({
        'Student One_11_assignsubmission_file_/game': right,
        'Student One_12_assignsubmission_file/game': faulty,
        Étu_Deux_13_assignsubmission_file_game: right,
      }),
    ),
    {
      roster: 'student,style\nParticipant 11,25\n12,10\nétu_deux,\n',
      gradebook:
        '\uFEFFIdentifier,"Full name",Grade,"Maximum Grade","Last modified (grade)","Feedback comments"\nParticipant 12,Student One,,50.00,-,\nParticipant 11,=Student One,,50.00,-,Well done\nParticipant 13,Étu_Deux,,50.00,-,\n',
    },
  );
  expect(column(marks, 'final')).toEqual({ 'Student One (11)': '100', 'Student One (12)': '70', Étu_Deux: '' });
  expect(read(out, 'moodle.csv').split('\n').slice(1)).toEqual([
    'Participant 12,Student One,35,50.00,-,',
    "Participant 11,'=Student One,50,50.00,-,Well done",
    'Participant 13,Étu_Deux,,50.00,-,',
    '',
  ]);
});

test('a Canvas download with renamed files, and its gradebook filled in', async () => {
  const edited = join(PROGRAMS, '0x800/real/edited-header');
  const download = folder({
    'onestudent_LATE_21_901_0x800-1.c': read(edited, '0x800.c'),
    'onestudent_LATE_21_902_0x800-0f8fad5b-d9cb-469f-a165-70867728950e.h': read(edited, '0x800.h'),
    двастудент_22_903_game: faulty,
    LATE_anon_Xy12z_904_game: right,
    'textonly_24_text.html': 'see my email',
  });
  const gradebook = (title, old) =>
    `Student,ID,Section,Quiz (1),${title}\n    Points Possible,,,10,100\n"Student, One",21,A,7,${old}\nДва,22,A,8,\n`;
  const options = { roster: 'student,style\n21,20\nдвастудент,5\n', gradebook: gradebook('0x800 (2)', '') };
  const { marks, out } = await mark(download, options);
  expect(column(marks, 'auto')).toEqual({ onestudent: '75', двастудент: '60', anon_Xy12z: '75', textonly: '' });
  expect(readFileSync(join(out, 'canvas.csv'), 'utf8').split('\n').slice(2)).toEqual([
    '"Student, One",21,A,95',
    'Два,22,A,65',
    '',
  ]);
  await expect(mark(download, { ...options, out, gradebook: gradebook('0x800 style (3)', 9) })).rejects.toThrow(
    '--gradebook-column',
  );
});

test('nothing is dropped or garbled in silence', async () => {
  const corrupt = Buffer.from(zipSync({ '0x800.c': [Buffer.from(source), { level: 0 }] }));
  corrupt.write('#', corrupt.indexOf('int main'));
  const history = Object.fromEntries(Array.from({ length: 5001 }, (_, n) => [`.git/objects/${n}`, '']));
  const download = folder({
    'corrupt.zip': corrupt,
    'twice/0x800.c': source,
    'twice/0x800 (1).c': `${source}// newer\n`,
    'sam.old/game': right,
    'sam.old/game.bak': faulty,
    'git.zip': zip({ ...history, game: right }),
    'O\u2019Neil/game': right,
  });
  mkdirSync(Buffer.from(`${download}/Ren\xe9e`, 'latin1'));
  writeFileSync(Buffer.from(`${download}/Ren\xe9e/jeu-\xe9`, 'latin1'), faulty);
  const { marks } = await mark(download, {
    roster: Buffer.from('student,style\nO\x92Neil,20\nRen\xe9e,5\n', 'latin1'),
  });
  expect(column(marks, 'auto')).toEqual({
    corrupt: '',
    twice: '75',
    'sam.old': '75',
    git: '75',
    'O\u2019Neil': '75',
    Renée: '60',
  });
  expect(marks).toMatchObject({
    corrupt: { status: expect.stringContaining('damaged') },
    twice: { status: expect.stringContaining('0x800.c was marked, and not 0x800 (1).c') },
    'O\u2019Neil': { final: '95' },
    Renée: { final: '65' },
  });
});

test('required files are reported when they are missing or empty', async () => {
  const program = '#!/bin/sh\necho "$1 0 playing"; echo "$1 0 playing"\n';
  const complete = {
    'a/game': program,
    'a/readme.md': 'How to play',
    'a/design.PDF': '%PDF-1.4',
    'a/javadoc/index.html': '<p>',
    'a/demo.mp4': 'frames',
  };
  const { marks } = await mark(folder({ ...complete, 'b/game': program, 'b/README': '' }), {
    assignment: '2048',
    cases: file('cases.yaml', 'part: 1\ncases: [{ name: one, populate: "1000000000000000" }]'),
    roster: 'student,git,refactoring,additions,documentation,video\na,10,30,30,15,15\nb,1,2,3,4,5\n',
  });
  expect(marks).toMatchObject({
    a: { final: '105', status: 'ok' },
    b: { final: '20', status: expect.stringMatching(/Design\.pdf, javadoc\/.*empty required files: README/) },
  });
});
