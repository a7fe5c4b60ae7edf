import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { glibcRandom } from '../../reference/random.js';
import { CLI, file, folder, marksOf, ROOT, read, run, SMALL_SUITE, sourceOf } from '../helpers.js';
import { cases, DUE, faulty, mark, right } from './fixtures.js';

const students = Array.from({ length: 14 }, (_, n) => `s${n}`);
const download = folder(Object.fromEntries(students.map((name, n) => [`${name}/game`, n % 3 ? right : faulty])));
const roster = file(
  'roster.csv',
  `student,submitted,style\n${students.map((name, n) => `${name},2027-04-24 ${n + 8}:00,${n}\n`).join('')}absent,,\n`,
);
const command = (out) => ['mark', download, '--cases', cases, '--roster', roster, '--due', DUE, '--out', out];
const plain = folder();
const plainRun = await run(command(plain));

test('the summary gives the spread, the common faults and who needs a look', () => {
  expect(plainRun).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/lowest 60, median 75[\s\S]*merges-twice: 5 students[\s\S]*absent: no submission/),
  });
  expect(readdirSync(join(plain, 'students/s0')).sort()).toEqual(['feedback.html', 'feedback.txt', 'result.json']);
});

test('killed at random points and resumed, it gives the same marks', async () => {
  const [out, TMPDIR] = [folder(), folder()];
  const random = glibcRandom(5);
  for (const signal of ['SIGKILL', 'SIGINT', 'SIGKILL', 'SIGKILL', 'SIGKILL']) {
    const marking = run(command(out), { env: { TMPDIR } });
    await setTimeout(300 + (random() % 500));
    marking.kill(signal);
    await marking;
  }
  rmSync(join(out, 'students/s0'), { recursive: true, force: true });
  await run(command(out), { env: { TMPDIR } });
  expect([read(out, 'marks.csv'), readdirSync(TMPDIR)]).toEqual([read(plain, 'marks.csv'), []]);
});

test('after a full disk, the same command resumes', async () => {
  const out = folder();
  mkdirSync(join(out, 'students/s5'), { recursive: true });
  symlinkSync('/dev/full', join(out, 'students/s5/result.json.partial'));
  expect(await run(command(out))).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('the disk is full') });
  rmSync(join(out, 'students/s5/result.json.partial'));
  expect((await run(command(out))).stderr).toMatch(/reused (9|1\d) earlier/);
  expect(read(out, 'marks.csv')).toBe(read(plain, 'marks.csv'));
});

test.each(['form_share', 'memory_share'])('a new %s marks everyone again', async (setting) => {
  const assignmentWith = (share) =>
    file(
      'assignment.yaml',
      `name: x\nrules: { engine: merge, sizes: { 4x4: 2048 }, odds: { 2: 1, 4: 1 } }\narguments: [populate, seed]
parts: [{ id: 2, title: Moves, marks: 20, judges: [move] }]\n${setting}: ${share}\n`,
    );
  const own = folder({ 'a/game': right });
  const options = {
    out: folder(),
    cases: file('cases.yaml', 'part: 2\ncases: [{ name: one, populate: "1100000000000000", keys: a }]'),
  };
  const reused = [];
  for (const share of [0.2, 0.2, 0.4])
    reused.push((await mark(own, { ...options, assignment: assignmentWith(share) })).reused);
  expect(reused).toEqual([0, 1, 0]);
});

test('a result is reused only while all that it depends on is unchanged', async () => {
  const own = folder({ 'a/game': right, 'b/game': right });
  const { out } = await mark(own);
  const reusedWith = async (options) => (await mark(own, { out, ...options })).reused;
  expect(await reusedWith({ roster: 'student,style\na,1\n', due: DUE })).toBe(2);
  writeFileSync(join(own, 'a/game'), faulty);
  expect([await reusedWith({}), marksOf(out).a.auto]).toEqual([1, '60']);
  writeFileSync(
    join(out, 'students/a/result.json'),
    read(out, 'students/a/result.json').replace(/"grader": "[^"]*"/, '"grader": "0.9.0"'),
  );
  writeFileSync(join(out, 'students/b/result.json'), '{"vers');
  expect(await reusedWith({})).toBe(0);
  expect(await reusedWith({ sandbox: 'off' })).toBe(0);
  expect(
    await reusedWith({ sandbox: 'off', cases: file('cases.yaml', SMALL_SUITE.replace('keys: ary', 'keys: dry')) }),
  ).toBe(0);
});

test('a grader error is no 0, and is tried again', async () => {
  const args = [
    'mark',
    folder({ 'a/0x800.c': sourceOf('right.c'), 'b/game': right }),
    '--cases',
    cases,
    '--out',
    folder(),
  ];
  expect((await run(args, { env: { CC: 'no-such-compiler' } })).exitCode).toBe(2);
  expect(marksOf(args.at(-1))).toMatchObject({
    a: { auto: '', status: expect.stringContaining('grader error') },
    b: { auto: '75' },
  });
  expect([(await run(args)).exitCode, marksOf(args.at(-1)).a.auto]).toEqual([0, '75']);
});

test('it refuses to mark leaks with no leak checker, unless told to', async () => {
  const args = ['mark', folder({ 'a/game': right }), '--out', folder()];
  const env = { GRADE_LEAK_CHECKER: 'none' };
  expect(await run(args, { env })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--allow-no-leak-check'),
  });
  expect([(await run([...args, '--allow-no-leak-check'], { env })).exitCode, marksOf(args.at(-1)).a.auto]).toEqual([
    0,
    '75',
  ]);
});

test('sharded through GNU parallel it gives the same marks, and merge refuses bad shards', async () => {
  const cwd = folder();
  await execa('parallel', ['--will-cite', '-q', CLI, ...command('shard{}'), '--shard', '{}/3', ':::', '1', '2', '3'], {
    cwd,
  });
  const merge = (...shards) => run(['merge', ...shards, '--out', 'all'], { cwd });
  expect((await merge('shard1', 'shard2', 'shard3')).exitCode).toBe(0);
  for (const name of ['marks.csv', 'index.html', 'students/s3/feedback.txt'])
    expect(read(cwd, 'all', name)).toBe(read(plain, name));

  expect(await merge('shard1', 'shard3')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Shard 2/3 is missing'),
  });
  await run([...command('odd'), '--shard', '2/3', '--show-hidden'], { cwd });
  expect(await merge('shard1', 'odd', 'shard3')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('differ in their settings'),
  });
  rmSync(join(cwd, 'shard3/students'), { recursive: true });
  expect(await merge('shard1', 'shard2', 'shard3')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('is missing or has changed'),
  });
});

test('the files of format version 1 still open', async () => {
  const cwd = folder();
  cpSync(join(ROOT, 'test/releases/1'), cwd, { recursive: true });
  expect((await run(['merge', 'shard', '--out', 'all'], { cwd })).exitCode).toBe(0);
  expect(marksOf(join(cwd, 'all')).s1).toMatchObject({
    auto: '15',
    style: '20',
    hours_late: '2',
    final: '35',
    faults: 'merges-twice',
  });
  expect(read(cwd, 'all/students/s1/feedback.txt')).toMatch(/^s1, 0x800: 35\/100[\s\S]*merges twice/);
  cpSync(join(cwd, 'all/marks.csv'), join(cwd, 'shard/marks.csv'));
  const resumed = await run(
    ['mark', folder({ 's1/game': right }), '-a', 'course', '--roster', 'roster.csv', '--due', DUE, '--out', 'shard'],
    { cwd },
  );
  expect([resumed.exitCode, read(cwd, 'shard/changes.csv')]).toEqual([
    0,
    expect.stringContaining('s1,,final,35,50,auto 15 to 30'),
  ]);
  expect((await run(['expect', '--check', 'course'], { cwd })).exitCode).toBe(0);
  const program = file('game', faulty);
  expect((await run([program, '--assignment', 'course'], { cwd })).stdout).toContain('15/30');
});

test('a marks folder with reviews, of format version 1, gives the marks that it gave', async () => {
  const out = folder();
  cpSync(join(ROOT, 'test/releases/1/marks'), out, { recursive: true });
  const before = read(out, 'marks.csv');
  expect((await run(['review', out, '--update'])).exitCode).toBe(0);
  expect([read(out, 'marks.csv'), read(out, 'students/s1/feedback.txt')]).toEqual([
    before,
    expect.stringContaining('25/40'),
  ]);
});
