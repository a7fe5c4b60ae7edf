import { basename, dirname, join, relative } from 'node:path';
import { readSource } from '../build/submission.js';
import { isInside, statOf } from '../shared/files.js';
import { ASSIGNMENT_FILE, bundledAssignments, DEFAULT_ASSIGNMENT, labsIn, optionFor } from '../suite/assignment.js';
import type { SuiteOptions } from '../suite/cases.js';
import { type Course, labNamed, labOf } from '../suite/course.js';
import { centralAssignment, holderOf, isHandout, labsAt, ownCourse } from '../suite/own-assignment.js';
import { notify } from './terminal.js';

export const HOW_TO_NAME = `If this is not for ${DEFAULT_ASSIGNMENT}, name its assignment: add --assignment with its name or folder, or work in the folder that your teacher gave you.`;

/** One assignment, or a course if the work is a folder that may hold all its labs. With neither, it is the default. */
interface ChosenLabs {
  assignment?: string;
  course?: Course;
}

export function chooseAssignment(work: string, { assignment, cases }: SuiteOptions): ChosenLabs {
  if (assignment !== undefined) return chooseNamed(assignment, work);
  if (hasAssignmentBeside(cases)) return {};
  const central = centralAssignment();
  if (central !== undefined) return chooseNamed(central, work);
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

/** The name may also be that of a lab in the central copy, or in the student's folder. */
function chooseNamed(name: string, work: string): ChosenLabs {
  if (labsIn(name).length > 0 || isHandout(name)) {
    const labs = labsAt(name);
    const chosen = chooseIn({ labs, root: process.cwd() }, work);
    // The student may be working inside a folder that has the lab's name.
    const around = chosen.course && labOf(work, { labs, root: dirname(process.cwd()) });
    return around ? { assignment: optionFor(around) } : chosen;
  }
  const isKnown = bundledAssignments().includes(name) || statOf(join(name, ASSIGNMENT_FILE)) || statOf(name)?.isFile();
  if (isKnown) return { assignment: name };
  const central = centralAssignment();
  const lab = labNamed(name, central ? labsAt(central) : ((ownCourse(work) ?? ownCourse('.'))?.labs ?? []));
  return { assignment: lab ? optionFor(lab) : name };
}

function chooseIn(course: Course, work: string): ChosenLabs {
  const lab = course.labs.length === 1 ? course.labs[0] : labOf(work, course);
  return lab === undefined ? { course } : { assignment: optionFor(lab) };
}

/** The default of --assignment in a command that is not about one student's work. */
export function defaultAssignment({ cases, reference, teacher }: SuiteOptions & NewLabFlags): string | undefined {
  const isNewLab = teacher && (reference ?? cases) !== undefined;
  return isNewLab || hasAssignmentBeside(cases) ? undefined : centralAssignment();
}

interface NewLabFlags {
  teacher?: boolean;
  reference?: string;
}

/** Such cases are for that assignment. */
function hasAssignmentBeside(cases: string | undefined): boolean {
  return cases !== undefined && [cases, dirname(cases)].some((folder) => statOf(join(folder, ASSIGNMENT_FILE)));
}
