import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { open } from '../../browser.js';
import { column, edited, file, folder, marksOf, read, run } from '../../helpers.js';
import { KINDS } from '../../labs/kinds.js';
import { markClassOf } from '../../labs/lab.js';
import { unzip, zip } from '../fixtures.js';
import { courseOf, echoLab, table, term, threeLabs, within, work } from './fixtures.js';

const LABS = ['lab1', 'lab2', 'lab3'];
const all = (outcome) => table(outcome, ...LABS, 'final');
/** Each name is one file, which is written anew. */
const sheets = folder();
function roster(name, text) {
  mkdirSync(dirname(join(sheets, name)), { recursive: true });
  writeFileSync(join(sheets, name), text);
  return ['--roster', join(sheets, name)];
}
const flat = (text) => text.replace(/\s+/g, ' ');
const week = (lab, marks) =>
  Object.fromEntries(Object.entries(marks).map(([student, mark]) => [`${student}/${lab}.py`, work(lab, mark)]));
const EVERYTHING = {
  ...week('lab1', { ann: 10, bob: 5 }),
  ...week('lab2', { ann: 5 }),
  ...week('lab3', { ann: 10, bob: 10 }),
};
const TOTALS = { ann: '10,5,10,25', bob: '5,0,10,15' };
const dueOn = (day) => `due: 2027-03-${day} 20:00\ntime_zone: UTC\nlate: { percent_per_day: 20, penalty: deduction }`;
const again = async (course, out, ...args) => ({
  ...(await run(['mark', '-a', course, '--out', out, '--no-similarity', ...args])),
  marks: marksOf(out),
});
const correct = (course, lab) => {
  const path = join(course, lab, 'cases.yaml');
  writeFileSync(path, edited(read(path), `"${lab} two"`, `"${lab} one"`));
};

test("each total is the sum that is worked out from the labs' own tables", async () => {
  const marks = fc.array(fc.constantFrom(0, 5, 10, undefined), { minLength: 3, maxLength: 3 });
  const courses = fc.record({
    weights: fc.array(fc.constantFrom(0.5, 1, 2.5), { minLength: 3, maxLength: 3 }),
    best: fc.integer({ min: 1, max: 4 }),
    students: fc.array(marks, { minLength: 3, maxLength: 6 }),
  });
  const holds = async ({ weights, best, students }) => {
    const yaml = `best: ${best}\nweights: { ${LABS.map((lab, at) => `${lab}: ${weights[at]}`)} }\n`;
    const files = [[10, 10, 10], ...students].flatMap((own, student) =>
      LABS.flatMap((lab, at) => (own[at] === undefined ? [] : [[`s${student}/${lab}.py`, work(lab, own[at])]])),
    );
    const { out, mark } = term(threeLabs({ 'course.yaml': yaml }));
    const totals = column((await mark(Object.fromEntries(files))).marks, 'final');
    const tables = LABS.map((lab) => marksOf(join(out, lab)));
    const sumFor = (student) =>
      tables
        .map((own, at) => Number(own[student]?.final ?? 0) * weights[at])
        .sort((low, high) => high - low)
        .slice(0, best)
        .reduce((left, right) => left + right);
    const names = [...new Set(tables.flatMap(Object.keys))];
    expect(totals).toEqual(Object.fromEntries(names.map((name) => [name, String(sumFor(name))])));
  };
  await fc.assert(fc.asyncProperty(courses, holds), { seed: 1, numRuns: 5, endOnFailure: true });
});

test('a course can mix kinds of lab', async () => {
  const kinds = ['a driver', 'a checker', 'pytest'].map((kind) => KINDS[kind]);
  const inLabs = (filesOf) => Object.assign({}, ...kinds.map((kind, at) => within(`lab${at}`, filesOf(kind, at))));
  const named = ({ files }, at) => ({
    ...files,
    'assignment.yaml': files['assignment.yaml'].replace(/^name: .*/m, `name: lab${at}`),
  });
  const course = courseOf(inLabs(named));
  const { marks } = await markClassOf(
    course,
    inLabs(({ students }) => students),
  );
  for (const [at, { students }] of kinds.entries()) {
    const alone = await markClassOf(join(course, `lab${at}`), students);
    expect([alone.exitCode, marks.ann[`lab${at}`]]).toEqual([0, alone.marks.ann.final]);
  }
});

describe('the arrangement of a download', () => {
  const byLab = (lab) => Object.fromEntries(Object.entries(EVERYTHING).filter(([path]) => path.includes(lab)));
  const unnamed = (lab) =>
    Object.fromEntries(Object.entries(byLab(lab)).map(([path, text]) => [path.replace(lab, 'mine'), text]));
  const ofStudent = (name) =>
    Object.fromEntries(Object.entries(EVERYTHING).filter(([path]) => path.startsWith(`${name}/`)));
  const inLabFolders = Object.assign({}, ...LABS.map((lab) => within(lab, unnamed(lab))));

  test.each([
    ['a zip for each student', () => ({ 'ann.zip': zip(ofStudent('ann')), 'bob.zip': zip(ofStudent('bob')) })],
    ['a folder for each lab', () => inLabFolders],
    ['a zip for each lab', () => Object.fromEntries(LABS.map((lab) => [`${lab}.zip`, zip(unnamed(lab))]))],
    ['a zip of a folder of labs', () => file('term.zip', zip(within('term', inLabFolders)))],
  ])('%s', async (_, download) => {
    expect(all(await markClassOf(threeLabs(), download()))).toEqual(TOTALS);
  });

  test('one student with a folder for each lab is one student', async () => {
    const files = Object.fromEntries(LABS.map((lab) => [`ann/${lab}/main.py`, work(lab)]));
    expect(all(await markClassOf(threeLabs(), files))).toEqual({ ann: '10,10,10,30' });
  });

  test("a helper serves a lab, even one that is another lab's work", async () => {
    const files = {
      'ann/lab1.py': 'def say(name): print(name, input())\nif __name__ == "__main__": say("lab1")\n',
      'ann/lab2.py': 'from lab1 import say\nsay("lab2")\n',
      'ann/lab3.py': 'import util\nprint(util.NAME, input())\n',
      'ann/util.py': 'NAME = "lab3"\n',
    };
    expect(all(await markClassOf(threeLabs(), files))).toEqual({ ann: '10,10,10,30' });
  });

  test('a file that names no lab is never taken for no work', async () => {
    const outcome = await markClassOf(threeLabs(), { ...EVERYTHING, 'bob/week2.py': work('lab2') });
    expect(all(outcome)).toEqual({ ...TOTALS, bob: '5,,10,' });
    expect(outcome.marks.bob.status).toMatch(/^lab2: .*week2\.py/);
  });

  test.each([
    ['nothing names a lab', { 'ann/mine.py': '' }, [], 'has the name of a lab'],
    ['labs lie beside other folders', { 'lab1/ann/a.py': '', 'week2/ann/a.py': '' }, [], 'week2'],
    ['one due time is given for several labs', EVERYTHING, ['--due', '2027-03-01 20:00Z'], 'due time of its own'],
    ['a roster names no known lab', EVERYTHING, ['--roster', file('r.csv', 'student,lab\nann,lab9')], 'row 2'],
  ])('is refused, with nothing written, when %s', async (_, files, args, cause) => {
    const out = join(folder(), 'marks');
    expect(await markClassOf(threeLabs(), files, { out, args })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(readdirSync(join(out, '..'))).toEqual([]);
  });
});

describe('week by week', () => {
  test('each download adds to the folder, and only what changed is marked', async () => {
    const { mark } = term(threeLabs());
    const first = await mark(week('lab1', { ann: 10, bob: 5 }));
    expect(all(first)).toEqual({ ann: '10,,,', bob: '5,,,' });
    expect(first.marks.ann.status).toBe('lab2, lab3: not marked yet');
    await mark(file('lab2.zip', zip({ 'ann/mine.py': work('lab2', 5) })));
    const third = await mark({ ...week('lab3', { ann: 10, bob: 10 }), ...week('lab1', { cy: 10 }) });
    expect(all(third)).toEqual({ ...TOTALS, cy: '10,0,0,10' });
    expect(third.stderr).toContain('6 submissions, and reused 3');
  });

  test('a file that names no lab does not replace the work of an earlier week', async () => {
    const { mark } = term(threeLabs());
    await mark(week('lab1', { ann: 10 }));
    const outcome = await mark({ ...week('lab1', { bob: 5 }), ...week('lab2', { ann: 5 }), 'ann/try.py': 'print()' });
    expect(all(outcome)).toEqual({ ann: '10,5,,', bob: '5,0,,' });
  });

  test('work that is handed in again does not keep the time of the first', async () => {
    const { mark } = term(courseOf(echoLab('lab1', dueOn('01'))));
    const at = (time) => roster('times.csv', `student,lab,submitted\nann,lab1,${time}\n`);
    const finalOf = async (own, ...args) => (await mark(week('lab1', { ann: own }), ...args)).marks.ann.final;
    const finals = [await finalOf(5, ...at('2027-03-01 10:00')), await finalOf(10), await finalOf(10)];
    expect([...finals, await finalOf(10, ...at('2027-03-02 10:00'))]).toEqual(['5', '', '', '8']);
  });

  test('an older download that is given again takes no later work away', async () => {
    const { mark } = term(courseOf(echoLab('lab1')));
    await mark(week('lab1', { ann: 5, bob: 5 }));
    await mark(week('lab1', { ann: 10 }));
    expect(table(await mark(week('lab1', { ann: 5, bob: 5 })), 'final')).toEqual({ ann: '10', bob: '5' });
  });

  test('work that a lab lost before it joined the course is not taken for no work', async () => {
    const course = courseOf({ ...echoLab('lab1'), ...echoLab('lab2') });
    const { out, mark } = term(course);
    for (const marks of [{ ann: 10 }, { bob: 5 }])
      await markClassOf(join(course, 'lab1'), week('lab1', marks), { out: join(out, 'lab1') });
    expect(table(await mark(week('lab2', { ann: 5, bob: 5 })), 'final')).toEqual({ ann: '', bob: '10' });
    expect(table(await mark(week('lab1', { ann: 10 })), 'final')).toEqual({ ann: '15', bob: '10' });
  });

  test('rosters add up, for the course and for a lab, even where two have one name', async () => {
    const course = courseOf(echoLab('lab1'));
    const { out, mark } = term(course);
    const files = week('lab1', { ann: 5, bob: 5, cy: 5, di: 5 });
    const appeal = (name) => roster(`${name}/appeal.csv`, `student,lab,adjustment\n${name},lab1,1\n`);
    for (const name of ['ann', 'bob']) await mark(files, ...appeal(name));
    for (const name of ['cy', 'di'])
      await markClassOf(join(course, 'lab1'), files, { out: join(out, 'lab1'), args: appeal(name) });
    expect(column(marksOf(out), 'final')).toEqual({ ann: '6', bob: '6', cy: '6', di: '6' });
  });

  test('a corrected test moves the marks of earlier weeks, and the summary says whose', async () => {
    const course = threeLabs();
    const { out, mark } = term(course);
    await mark(EVERYTHING);
    correct(course, 'lab1');
    const outcome = await again(course, out);
    expect(all(outcome)).toEqual({ ann: '5,5,10,20', bob: '10,0,10,20' });
    expect(flat(outcome.stdout)).toMatch(/lab1: The tests have changed.* ann \(10 to 5\), bob \(5 to 10\)\. Handouts/);
    expect((await again(course, out)).stdout).not.toContain('have changed');
  });

  test('an extension and an appeal count for their own lab, and are kept', async () => {
    const course = courseOf({ ...echoLab('lab1', dueOn('01')), ...echoLab('lab2', dueOn('08')), ...echoLab('lab3') });
    const { out, mark } = term(course);
    const times = 'student,submitted,extension_hours\nann,2027-03-02 10:00,48\nbob,2027-03-02 10:00,\n';
    await mark(week('lab1', { ann: 10, bob: 5 }), ...roster('week1.csv', times));
    const unsaid = await mark(
      week('lab2', { ann: 5 }),
      ...roster('week2.csv', 'student,submitted\nann,2027-03-09 10:00'),
    );
    expect(unsaid).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Add a "lab" column') });
    await mark(week('lab2', { ann: 5 }), ...roster('week2.csv', 'student,lab,submitted\nann,lab2,2027-03-09 10:00'));
    expect(all(await mark(week('lab3', { ann: 10, bob: 10 })))).toEqual({ ann: '10,3,10,23', bob: '3,0,10,13' });
    const appeals = 'student,lab,adjustment,override,reason\nbob,lab2,,7,Was ill\nann,,1.5,,Found a mistake\n';
    await again(course, out, ...roster('appeals.csv', appeals));
    expect(all(await again(course, out))).toEqual({ ann: '10,3,10,24.5', bob: '3,7,10,20' });
    expect(all(await again(course, out, ...roster('appeals.csv', 'student\n')))).toMatchObject({ bob: '3,0,10,13' });
  });

  test("a lab that waits for a tutor leaves the total blank, until the lab's own folder has the review", async () => {
    const course = courseOf({ ...echoLab('lab1', 'manual: [{ name: style, marks: 5 }]'), ...echoLab('lab2') });
    const { out, mark } = term(course);
    const { marks } = await mark({ ...week('lab1', { ann: 10 }), ...week('lab2', { ann: 10, bob: 5 }) });
    expect(marks).toMatchObject({ ann: { final: '', status: expect.stringMatching(/^lab1: .*style/) } });
    const { submission } = JSON.parse(read(out, 'lab1/students/ann/result.json')).marking;
    mkdirSync(join(out, 'lab1/reviews'));
    writeFileSync(
      join(out, 'lab1/reviews/ann.yaml'),
      `{ version: 1, submission: ${submission}, done: true, components: { style: { mark: 4 } }, summary: Tidy. }`,
    );
    await run(['review', join(out, 'lab1'), '--update']);
    expect(column(marksOf(out), 'final')).toEqual({ ann: '24', bob: '5' });
    expect(read(out, 'students/ann/feedback.txt')).toContain('Tidy.');
    const later = await mark({ ...week('lab1', { ann: 10 }), ...week('lab2', { ann: 5 }) });
    expect(later.marks.ann.final).toBe('19');
  });

  test("a course's folder and a lab's are not taken for each other", async () => {
    const course = threeLabs();
    const { out, mark } = term(course);
    await mark(EVERYTHING);
    const intoCourse = await markClassOf(join(course, 'lab1'), EVERYTHING, { out });
    const intoLab = await markClassOf(course, EVERYTHING, { out: join(out, 'lab1') });
    expect([intoCourse.exitCode, intoLab.exitCode, all(intoCourse)]).toEqual([2, 2, TOTALS]);
  });
});

test('shards add up to the marks of one run, and a result from older tests is not counted', async () => {
  const course = threeLabs();
  const out = join(folder(), 'marks');
  const merged = async (files) => {
    const source = folder(files);
    const shards = [];
    for (const shard of ['1/2', '2/2'])
      shards.push((await markClassOf(course, source, { args: ['--shard', shard] })).out);
    expect((await run(['merge', shards[0], '--out', out])).stderr).toContain('Shard 2/2 is missing');
    await run(['merge', ...shards, '--out', out, '--no-similarity']);
    return { marks: marksOf(out) };
  };
  await merged({ ...week('lab1', { ann: 10, bob: 5 }), ...week('lab2', { ann: 5 }) });
  expect(all(await merged(week('lab3', { ann: 10, bob: 10 })))).toEqual(TOTALS);
  correct(course, 'lab2');
  expect(all(await merged(week('lab3', { bob: 5 })))).toEqual({ ann: '10,,10,', bob: '5,0,5,10' });
  expect(all(await again(course, out))).toMatchObject({ ann: '10,10,10,30' });
});

describe('an LMS', () => {
  const worksheet = (...people) =>
    file(
      'worksheet.csv',
      [
        'Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (submission),Last modified (grade)',
        ...people.map(
          ([id, name, login, time = '-']) => `Participant ${id},${name},${login}@example.edu,,60,"${time}",-`,
        ),
      ].join('\n'),
    );
  const moodle = (lab, ...people) =>
    file(
      `${lab}.zip`,
      zip(
        Object.fromEntries(
          people.map(([id, name, mark]) => [`${name}_${id}_assignsubmission_file/a.py`, work(lab, mark)]),
        ),
      ),
    );
  const uploaded = (out) => parse(read(out, 'moodle.csv'), { columns: true }).map((row) => row.Grade);

  test('Moodle numbers students anew each week, and they still get one total', async () => {
    const course = courseOf({ ...echoLab('lab1', dueOn('01')), ...echoLab('lab2') });
    const { out, mark } = term(course);
    await mark(moodle('lab2', [21, 'Student One', 10], [22, 'Student Two', 5]));
    const own = worksheet([11, 'Student One', 'z1', 'Tuesday, 2 March 2027, 7:00 PM']);
    const args = ['--gradebook', own];
    await markClassOf(join(course, 'lab1'), moodle('lab1', [11, 'Student One', 10]), { out: join(out, 'lab1'), args });
    expect(column(marksOf(out), 'final')).toEqual({ 'Student One': '18', 'Student Two': '5' });
    const total = worksheet([91, 'Student One', 'z1'], [92, 'Student Two', 'z2'], [93, 'Student Three', 'z3']);
    const appeal = file('appeals.csv', 'student,lab,adjustment,reason\nz2,lab2,1,Unclear task\n');
    await again(course, out, '--gradebook', total, '--roster', appeal);
    expect(uploaded(out)).toEqual(['54', '18', '0']);
    expect(unzip(join(out, 'moodle-feedback.zip'))['Student Two_92_assignsubmission_file_/feedback.txt']).toContain(
      '6/20',
    );
  });

  test("a lab's worksheet keeps its longer extension, and its word that work was handed in", async () => {
    const course = courseOf({ ...echoLab('lab1', dueOn('01')), ...echoLab('lab2') });
    const { out, mark } = term(course);
    const own = file(
      'week1.csv',
      `Identifier,Full name,Status,Grade,Last modified (submission)
Participant 11,Student One,"Submitted for grading - Extension granted until: Friday, 5 March 2027, 8:00 PM",,"Thursday, 4 March 2027, 7:00 PM"
Participant 12,Student Two,Submitted for grading,,"Monday, 1 March 2027, 7:00 PM"`,
    );
    const args = ['--gradebook', own];
    await markClassOf(join(course, 'lab1'), moodle('lab1', [11, 'Student One', 10]), { out: join(out, 'lab1'), args });
    const second = moodle('lab2', [21, 'Student One', 10], [22, 'Student Two', 5]);
    const outcome = await mark(second, ...roster('all.csv', 'student,lab,extension_hours\nStudent One,all,24\n'));
    expect(table(outcome, 'lab1', 'final')).toEqual({ 'Student One': '10,20', 'Student Two': ',' });
    expect((await again(course, out, ...args)).stderr).toContain('is the worksheet of lab1');
    const wrongWeek = await mark(moodle('lab2', [31, 'Student One', 0], [32, 'Student Two', 0]));
    expect([wrongWeek.stderr, wrongWeek.marks]).toEqual([expect.stringContaining('another Moodle'), outcome.marks]);
  });

  test('two students with one name are never given one total', async () => {
    const { out, mark } = term(courseOf({ ...echoLab('lab1'), ...echoLab('lab2') }));
    await mark(moodle('lab1', [11, 'Same Name', 10], [12, 'Same Name', 0]));
    const { marks } = await mark(
      moodle('lab2', [21, 'Same Name', 10]),
      '--gradebook',
      worksheet([91, 'Same Name', 'z1'], [92, 'Same Name', 'z2']),
    );
    expect(uploaded(out)).toEqual(['', '']);
    expect(new Set(Object.values(column(marks, 'final')))).toEqual(new Set(['']));
  });

  test('Canvas gets the total, but no 0 for someone whose work may lie under another name', async () => {
    const { out, mark } = term(threeLabs());
    const header = 'Student,ID,SIS Login ID,Section,course (7)\nPoints Possible,,,,30';
    const book = file('export.csv', `${header}\n"One, Student",1,ann,A,\n"Two, Student",2,robert,A,\n`);
    const appeal = file('appeals.csv', 'student,lab,adjustment,reason\nann,lab2,1,Unclear task\n');
    await mark(EVERYTHING, '--gradebook', book, '--roster', appeal);
    expect(parse(read(out, 'canvas.csv')).slice(2)).toEqual([['One, Student', '1', 'ann', 'A', '26']]);
  });
});

test("the class's page is a grid, which leads to each lab and to one page for each student", async () => {
  const { out, mark } = term(threeLabs({ 'course.yaml': 'best: 2' }));
  const crash = 'print(1 / 0)\n';
  await mark({ ...EVERYTHING, 'cy/lab1.py': crash, 'cy/lab2.py': crash });
  const { page, trouble } = await open(join(out, 'index.html'));
  const row = page.locator('#students tbody tr').first();
  expect(await row.locator('th, td').allTextContents()).toEqual(['ann', '20', 'ok', '10', '5', '10']);
  expect(await row.locator('s').allTextContents()).toEqual(['5']);
  await row.locator('s a').click();
  expect(await page.locator('h1').textContent()).toBe('ann, lab2: 5/10');
  await page.goBack();
  await page.click('#students a:text-is("cy")');
  await page.locator('#lab1 .leads a').first().click();
  expect([await page.locator('#lab1 :target').count(), trouble]).toEqual([1, []]);
});
