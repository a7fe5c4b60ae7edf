import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { markClass } from '../../src/index.js';
import { compileWithKit, file, folder, marksOf, SMALL_SUITE, sourceOf } from '../helpers.js';

export const cases = file('cases.yaml', SMALL_SUITE);
export const DUE = '2027-04-23 20:00';

/** Executables that score 75 and 60 on the small suite. */
export const right = readFileSync(compileWithKit(sourceOf('right.c')));
export const faulty = readFileSync(compileWithKit(sourceOf('faulty/merges-twice.c')));

export async function mark(source, options = {}) {
  const out = options.out ?? join(folder(), 'out');
  const roster = options.roster && file('roster.csv', options.roster);
  const gradebook = options.gradebook && file('export.csv', options.gradebook);
  const outcome = await markClass(source, { cases, ...options, out, roster, gradebook });
  return { ...outcome, out, marks: marksOf(out) };
}

export const column = (marks, name) =>
  Object.fromEntries(Object.entries(marks).map(([student, row]) => [student, row[name]]));
