import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { markClass } from '../../src/index.js';
import { compileWithKit, file, folder, marksOf, SMALL_SUITE, sourceOf } from '../helpers.js';

export const cases = file('cases.yaml', SMALL_SUITE);
export const DUE = '2027-04-23 20:00';

/** Executables that score 75 and 60 on the small suite. */
export const right = readFileSync(compileWithKit(sourceOf('right.c')));
export const faulty = readFileSync(compileWithKit(sourceOf('faulty/merges-twice.c')));

export const zip = (files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]))),
  );

export const unzip = (path) =>
  Object.fromEntries(
    Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, Buffer.from(bytes).toString()]),
  );

export async function mark(source, options = {}) {
  const out = options.out ?? join(folder(), 'out');
  const roster = options.roster && file('roster.csv', options.roster);
  const rosters = options.rosters?.map((text, n) => file(`list${n + 1}.csv`, text));
  const gradebook = options.gradebook && file('export.csv', options.gradebook);
  const outcome = await markClass(source, { cases, ...options, out, roster, rosters, gradebook });
  return { ...outcome, out, marks: marksOf(out) };
}
