import { existsSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { column, file, folder, sourceOf } from '../helpers.js';
import { faulty, mark, right, zip } from './fixtures.js';

const source = sourceOf('right.c');
const tar = async (cwd, ...args) =>
  Buffer.from((await execa('tar', ['-c', ...args], { cwd, encoding: 'buffer', stripFinalNewline: false })).stdout);

test('finds folders, tars, zips and loose files, at any depth, in a folder or a zip', async () => {
  const files = {
    'class/s1/deep/er/0X800.C': source,
    'class/s1/deep/er/0x800.c~': 'backup',
    'class/s1/deep/er/0x800': faulty,
    'class/s2.tar': await tar(folder({ '0x800': faulty }), '0x800'),
    'class/s3.tar.gz': await tar(folder({ 'work/0x800': right }), '-z', '.'),
    'class/sé 4.zip': zip({ 'work/game': right, '__MACOSX/work/._game': 'junk' }),
    'class/s5/upload.zip': zip({ 'inner.zip': zip({ game: faulty }) }),
    'class/s6.exe': right,
    'class/notes.txt': 'for the tutors',
    '__MACOSX/class/s1/._0x800.c': 'junk',
  };
  const expected = { s1: '75', s2: '60', s3: '75', 'sé 4': '75', s5: '60', s6: '75' };
  const unzipped = await mark(folder(files));
  expect(column(unzipped.marks, 'auto')).toEqual(expected);
  expect(unzipped.report.problems).toEqual([expect.stringContaining('notes.txt')]);
  expect(await mark(file('class.zip', zip(files)), { out: unzipped.out })).toMatchObject({
    marks: unzipped.marks,
    reused: 6,
  });
});

test('a bad submission affects only itself, and gets a 0 only for its own code', async () => {
  const outside = join(folder(), 'escaped');
  const linking = folder({ game: faulty });
  symlinkSync(file('other.c', source), join(linking, '0x800.c'));
  const huge = folder({ zeros: '' });
  truncateSync(join(huge, 'zeros'), 300 * 2 ** 20);
  const { marks, graderErrors } = await mark(
    folder({
      'broken/0x800.c': 'int main( {',
      'empty/readme.txt': '',
      'damaged.zip': zip({ game: right }).subarray(0, 500),
      'cut.tar': (await tar(folder({ game: right }), 'game')).subarray(0, 2000),
      'slip.zip': zip({ [`../../../../../..${outside}`]: 'x', [outside]: 'x', game: right }),
      'link.tar': await tar(linking, '.'),
      'bomb.tar.gz': await tar(huge, '-z', 'zeros'),
      'many.zip': zip(Object.fromEntries(Array.from({ length: 5001 }, (_, n) => [n, '']))),
      'fine/game': right,
    }),
  );
  expect(column(marks, 'auto')).toEqual({
    broken: '0',
    empty: '',
    damaged: '',
    cut: '',
    slip: '75',
    link: '60',
    bomb: '',
    many: '',
    fine: '75',
  });
  expect(column(marks, 'status')).toMatchObject({
    broken: expect.stringContaining('build failed'),
    damaged: expect.stringContaining('not a readable zip'),
    cut: expect.stringContaining('not a readable tar'),
    slip: expect.stringContaining('unsafe path'),
    bomb: expect.stringMatching(/limit of 256 MB|decompression ratio/),
    many: expect.stringContaining('limit of 5000 files'),
  });
  expect([existsSync(outside), graderErrors]).toEqual([false, 0]);
});
