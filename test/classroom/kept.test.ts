// What a command must not overwrite or forget.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FORMATS, render } from '../../src/index.js';
import { isReport } from '../../src/report/formats.js';
import { edited, file, folder, read, run } from '../helpers.js';
import { finals, lab, mark, markClassOf } from '../labs/lab.js';

const ONE = 'print(1)\n';
const labCalled = (name, more) => lab({ name, more, cases: ['{ name: a, stdout: "1\\n" }'] });

test('a marks folder keeps its due time and its zone, until it is told that there is none', async () => {
  const home = labCalled('lab', 'late: { percent_per_day: 20, penalty: deduction }');
  const [work, out] = [folder({ 'ann/s.py': ONE }), folder()];
  const roster = file('roster.csv', 'student,submitted\nann,2027-04-24 10:00\n');
  const finalWith = async (...args) =>
    finals(await markClassOf(home, work, { out, args: ['--roster', roster, ...args] })).ann;
  expect(await finalWith('--due', '2027-04-23 20:00', '--time-zone', 'Asia/Tokyo')).toBe('8');
  expect([await finalWith(), await finalWith('--due', 'none'), await finalWith()]).toEqual(['8', '10', '10']);
});

test('a marks folder refuses another assignment, and takes its own under a new name', async () => {
  const home = labCalled('lab1');
  const { out } = await markClassOf(home, { 'ann/s.py': ONE, 'bob/s.py': ONE });
  const refused = await markClassOf(labCalled('lab2'), { 'ann/s.py': '' }, { out });
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('holds the marks of lab1')]);
  expect([finals(refused), readdirSync(join(out, 'handed-in'))]).toEqual([{ ann: '10', bob: '10' }, ['ann', 'bob']]);
  writeFileSync(join(home, 'assignment.yaml'), edited(read(home, 'assignment.yaml'), 'lab1', 'first'));
  expect((await markClassOf(home, { 'ann/s.py': ONE }, { out })).exitCode).toBe(0);
});

test('no report replaces an input, and any report replaces the last one', async () => {
  const home = lab({
    rules: 'provided: [words.txt]',
    cases: ['{ name: a, stdout: "1\\n" }'],
    files: { 'words.txt': 'a' },
  });
  const cwd = folder({ 'sum.cpp': 'int main() {}', 'work/s.py': ONE, 'work/levels.txt': 'level 1' });
  for (const [target, path] of [
    ['sum.cpp', 'sum.cpp'],
    ['work', 'work/levels.txt'],
    ['work', join(home, 'words.txt')],
  ]) {
    const { exitCode, stderr } = await run([target, '-a', home, '--format', `gradescope=${path}`], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('would replace')]);
  }
  expect([read(cwd, 'sum.cpp'), read(cwd, 'work/levels.txt'), read(home, 'words.txt')]).toEqual([
    'int main() {}',
    'level 1',
    'a',
  ]);
  const result = await mark(home, 's.py', ONE);
  expect(FORMATS.filter((format) => !isReport(render(result, format)))).toEqual([]);
});
