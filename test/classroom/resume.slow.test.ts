import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { glibcRandom } from '../../reference/random.js';
import { CLI, file, folder, read, run } from '../helpers.js';
import { cases, DUE, faulty, right } from './fixtures.js';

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

test('after a result cannot be written, the same command resumes', async () => {
  const out = folder({ 'students/s5': '' });
  expect(await run(command(out))).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('a file is in the way'),
  });
  rmSync(join(out, 'students/s5'));
  expect((await run(command(out))).stderr).toMatch(/reused (9|1\d) earlier/);
  expect(read(out, 'marks.csv')).toBe(read(plain, 'marks.csv'));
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
