import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GradeError, markClass, mergeClass, mergeShards } from '../../src/index.js';
import { beginner, column, folder, marksOf, read } from '../helpers.js';
import { cases, faulty } from './fixtures.js';

const work = folder({ 'ada/0x800.c': beginner(), 'bea/0x800.c': beginner(), 'cy/game': faulty });
const shards = [folder(), folder()];
for (const [at, out] of shards.entries()) await markClass(work, { cases, out, shard: { index: at + 1, count: 2 } });

test('mergeShards has written the marks of mergeClass when it returns, and compares no sources', async () => {
  const [quick, full] = [folder(), folder()];
  const { report } = mergeShards(shards, { out: quick });
  expect(column(marksOf(quick), 'auto')).toEqual({ ada: '75', bea: '75', cy: '60' });
  expect(report.students.map(({ student }) => student)).toEqual(['ada', 'bea', 'cy']);
  await mergeClass(shards, { out: full });
  expect(read(quick, 'marks.csv')).toBe(read(full, 'marks.csv'));
  expect([quick, full].map((out) => existsSync(join(out, 'similar.csv')))).toEqual([false, true]);
});

test('mergeShards throws when a shard is missing, and writes no marks', () => {
  const out = folder();
  const merging = () => mergeShards(shards.slice(0, 1), { out });
  expect(merging).toThrow(GradeError);
  expect(merging).toThrow('Shard 2/2 is missing');
  expect(existsSync(join(out, 'marks.csv'))).toBe(false);
});
