import { basename, dirname, join, relative } from 'node:path';
import { readSource } from '../build/submission.js';
import { isInside, statOf } from '../shared/files.js';
import { ASSIGNMENT_FILE, bundledAssignments, DEFAULT_ASSIGNMENT, labsIn, optionFor } from '../suite/assignment.js';
import type { SuiteOptions } from '../suite/cases.js';
import { type Course, labNamed, labOf, loadLabs } from '../suite/course.js';
import { holderOf, ownCourse } from '../suite/own-assignment.js';
import { notify } from './terminal.js';

export const HOW_TO_NAME = `If this is not for ${DEFAULT_ASSIGNMENT}, name its assignment: add --assignment with its name or folder, or work in the folder that your teacher gave you.`;

/** One assignment, or a course if the work is a folder that may hold all its labs. With neither, it is the default. */
interface ChosenLabs {
  assignment?: string;
  course?: Course;
}

export function chooseAssignment(work: string, { assignment, cases }: SuiteOptions): ChosenLabs {
  if (assignment !== undefined) return chooseNamed(assignment, work);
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

/** The name may also be that of a lab in the student's folder. */
function chooseNamed(name: string, work: string): ChosenLabs {
  if (labsIn(name).length > 0) return chooseIn({ labs: loadLabs(name), root: process.cwd() }, work);
  const isKnown = bundledAssignments().includes(name) || statOf(join(name, ASSIGNMENT_FILE)) || statOf(name)?.isFile();
  const lab = isKnown ? undefined : labNamed(name, (ownCourse(work) ?? ownCourse('.'))?.labs ?? []);
  return { assignment: lab ? optionFor(lab) : name };
}

function chooseIn(course: Course, work: string): ChosenLabs {
  const lab = course.labs.length === 1 ? course.labs[0] : labOf(work, course);
  return lab === undefined ? { course } : { assignment: optionFor(lab) };
}
