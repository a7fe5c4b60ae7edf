import { join } from 'node:path';
import { writeAtomically } from '../../shared/files.js';
import { someOf } from '../../shared/text.js';
import type { MarkedStudent } from '../feedback.js';
import type { Enrolled, Filled, Gradebook, GradebookEntry } from './gradebook.js';

export function writeGradebook(
  out: string,
  gradebook: Gradebook,
  marked: readonly MarkedStudent[],
  max: number,
): Omit<Filled, 'csv'> {
  const file = `${gradebook.lms}.csv`;
  const entries = new Map<Enrolled, GradebookEntry>();
  const [blank, strangers]: [string[], string[]] = [[], []];
  for (const { person, row } of marked) {
    const { student, final: mark, hoursLate } = row;
    const isLate = Boolean(hoursLate || person.work?.marking.upload?.isLate);
    if (person.enrolled && mark !== undefined) entries.set(person.enrolled, { student, mark, max, isLate });
    else if (person.enrolled) blank.push(student);
    else if (mark !== undefined) strangers.push(student);
  }
  const { csv, problems, steps } = gradebook.fill(entries);
  writeAtomically(join(out, file), csv);
  const isAnonymous = marked.some(({ person }) => !person.enrolled && person.name.startsWith('anon_'));
  if (gradebook.lms === 'canvas' && isAnonymous)
    problems.push(
      'The submissions were downloaded under anonymous grading, so they match nobody. Download them again once Canvas shows the names.',
    );
  if (strangers.length > 0)
    problems.push(
      `These have no row of their own in the gradebook, so their marks are not in ${file}: ${someOf(strangers)}.`,
    );
  if (blank.length > 0)
    problems.push(`Students with no final mark (${blank.length}) are left as they were by ${file}: ${someOf(blank)}.`);
  return { problems, steps };
}
