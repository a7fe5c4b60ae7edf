import { basename, dirname, join, relative } from 'node:path';
import { readSource } from '../build/submission.js';
import { isInside, statOf } from '../shared/files.js';
import { ASSIGNMENT_FILE, bundledAssignments, DEFAULT_ASSIGNMENT, labsIn, optionFor } from '../suite/assignment.js';
import { type Course, labNamed, labOf, loadLabs } from '../suite/course.js';
import { holderOf, ownCourse } from '../suite/own-assignment.js';
import { notify } from './terminal.js';

export const HOW_TO_NAME = `If this is not for ${DEFAULT_ASSIGNMENT}, name its assignment: add --assignment with its name or folder, or work in the folder that your teacher gave you.`;

interface Asked {
  assignment?: string;
  cases?: string;
}

/** One assignment, or a course if the work is a folder that may hold all its labs. With neither, it is the default. */
export function chooseAssignment(work: string, { assignment, cases }: Asked): { assignment?: string; course?: Course } {
  if (assignment !== undefined) {
    if (labsIn(assignment).length > 0) return chooseIn({ labs: loadLabs(assignment), root: process.cwd() }, work);
    const isKnown =
      bundledAssignments().includes(assignment) ||
      statOf(join(assignment, ASSIGNMENT_FILE)) ||
      statOf(assignment)?.isFile();
    const lab = isKnown ? undefined : labNamed(assignment, (ownCourse(work) ?? ownCourse('.'))?.labs ?? []);
    return { assignment: lab ? optionFor(lab) : assignment };
  }
  // Cases that have an assignment beside them are for that one.
  if (cases !== undefined && [cases, dirname(cases)].some((folder) => statOf(join(folder, ASSIGNMENT_FILE)))) return {};
  const course = ownCourse(work);
  if (course === undefined) {
    const lab = work === '.' ? undefined : labNamed(basename(work), ownCourse('.')?.labs ?? []);
    return { assignment: lab && optionFor(lab) };
  }
  // Its author could have edited it, which matters to a teacher who looks in from outside.
  if (course.labs.some(holderOf) && !isInside(process.cwd(), course.root))
    notify(`Using the folder's own copy of the assignment, in ${relative('.', join(course.root, '.grade'))}.`);
  return chooseIn(course, work);
}

/** Whether neither the name nor the text of a program has anything of the default assignment in it. */
export function looksForeign(path: string): boolean {
  const text = statOf(path)?.isFile() ? readSource(path) : '';
  return statOf(path) !== undefined && !`${path} ${text}`.toLowerCase().includes(DEFAULT_ASSIGNMENT);
}

function chooseIn(course: Course, work: string): { assignment?: string; course?: Course } {
  const lab = course.labs.length === 1 ? course.labs[0] : labOf(work, course);
  return lab === undefined ? { course } : { assignment: optionFor(lab) };
}
