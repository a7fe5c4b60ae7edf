import { chmodSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { removeOthers } from '../../src/classroom/marks/records.js';
import { removeDrafts, writeAtomically } from '../../src/shared/files.js';
import { folder, ROOT, read } from '../helpers.js';

test('a file that is replaced keeps its permissions, and a link is not written through', () => {
  const home = folder({ script: 'old', other: 'kept' });
  chmodSync(join(home, 'script'), 0o750);
  symlinkSync('other', join(home, 'link'));
  for (const name of ['script', 'link']) writeAtomically(join(home, name), 'new', { outlastsPowerCut: true });
  expect(readdirSync(home).map((name) => [name, read(home, name)])).toEqual([
    ['link', 'new'],
    ['other', 'kept'],
    ['script', 'new'],
  ]);
  expect(statSync(join(home, 'script')).mode & 0o777).toBe(0o750);
});

test('a write that stops part of the way is an error, and leaves the old file and no other', async () => {
  const cases = `part: 2\ncases: [{ name: a, populate: "1100000000000000", keys: ${'ad'.repeat(200)} }]\n`;
  const home = folder({ 'cases.yaml': cases });
  const command = [process.execPath, join(ROOT, 'dist/cli.cjs'), 'expect', '--write', join(home, 'cases.yaml')];
  const { exitCode, stderr } = await execa('sh', ['-c', 'ulimit -f 1 && exec "$@"', 'sh', ...command], {
    reject: false,
  });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('the file would pass the size limit')]);
  expect([readdirSync(home), read(home, 'cases.yaml')]).toEqual([['cases.yaml'], cases]);
});

test("the drafts of a killed run go, and a teacher's copies stay", () => {
  const copies = { 'marks.csv.1798738856': 'student\nbo\n', 'marks.csv.20270423': 'student\nada\n' };
  const out = folder({
    'marks.csv': 'student\nada\n',
    'marks.csv.3141592653': 'stud',
    'marks.csv.271828182': '',
    ...copies,
    'students/ada/result.json': '{}',
    'students/ada/result.json.31415': '{',
    'students/bo/result.json.partial': '{',
  });
  removeDrafts(out);
  removeOthers(out, ['result.json'], new Set(['ada']));
  expect(readdirSync(out, { recursive: true }).sort()).toEqual([
    'marks.csv',
    ...Object.keys(copies),
    'students',
    'students/ada',
    'students/ada/result.json',
  ]);
});
