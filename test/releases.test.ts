import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DUE, faulty, right } from './classroom/fixtures.js';
import { file, folder, marksOf, ROOT, read, run } from './helpers.js';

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
