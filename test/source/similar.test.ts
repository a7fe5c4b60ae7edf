import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { inventedSource } from '../../scripts/bench/invented.mjs';
import { zip } from '../classroom/fixtures.js';
import { file, folder, read, run } from '../helpers.js';
import { asClass, HONEST, namesOf } from './classes.js';
import { DISGUISES } from './disguise.js';

test('in a short exercise the pairs are ranked, and no alarm is raised', async () => {
  const hello = (word) =>
    `#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("${word} %d\\n", n * 2); return 0; }\n`;
  const out = folder();
  const { stdout } = await run([
    'similar',
    folder(asClass({ a: hello('Twice'), b: hello('Twice'), c: hello('Double') }, 'twice.c')),
    '--out',
    out,
  ]);
  expect(stdout).toMatch(/3 pairs\.\nThis exercise is too short/);
  expect(read(out, 'similar.csv')).toMatch(/^a,b,score\na,b,1\.0000\na,c,0\./);
});

test('the command takes a zip and earlier years, and writes each pair once, the highest first', async () => {
  const download = file(
    'class.zip',
    zip(asClass({ ...HONEST, '=twin': HONEST.ann, broken: `${HONEST.dan}\n}} int (` })),
  );
  const earlier = join(folder({ '2025/old.c': DISGUISES.renamed(HONEST.cat), '2025/older.c': HONEST.cat }), '2025');
  const out = folder();
  const flags = ['--against', earlier, '--against', file('online.c', HONEST.eve), '--out', out];
  const { stdout, exitCode } = await run(['similar', download, ...flags]);
  const rows = parse(read(out, 'similar.csv'), { columns: true });
  expect([exitCode, rows.length, rows[0]]).toEqual([0, 21 + 7 * 3, { a: "'=twin", b: 'ann', score: '1.0000' }]);
  expect(rows.map(({ score }) => score)).toEqual(
    rows
      .map(({ score }) => score)
      .sort()
      .reverse(),
  );
  expect(namesOf(rows.slice(1, 5)).sort()).toEqual([
    'broken dan',
    'cat 2025/old',
    'cat 2025/older',
    'eve elsewhere/online.c',
  ]);
  expect(stdout).toMatch(/21 pairs.*With 3\ssources\sfrom\selsewhere: 21 more pairs[\s\S]*1\.00 {2}=twin and ann/s);
  expect((await run(['similar', folder(), '--out', out])).stderr).toContain('holds no submission');
});

test('a class that is read by several threads keeps each print with its student', async () => {
  const sources = Array.from({ length: 90 }, (_, at) => [`s${at}/main.c`, inventedSource(at % 89, 40)]);
  const out = folder();
  await run(['similar', folder(Object.fromEntries(sources)), '--out', out]);
  expect(read(out, 'similar.csv')).toMatch(/^a,b,score\ns0,s89,1\.0000\n\w+,\w+,0\.[0-4]/);
});
