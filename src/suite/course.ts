// A course is a folder of labs, and a piece of work finds its lab by name.
import { relative, resolve } from 'node:path';
import { GradeError } from '../shared/errors.js';
import { plainName } from '../shared/recipe.js';
import { type Assignment, labsIn, loadAssignment } from './assignment.js';
import { namesOf } from './names.js';

/** A solution may be called this in any lab. */
const COMMON_NAMES = ['main', 'solution', 'sol', 'reference', 'ref', 'answer', 'model', 'program', 'makefile'];

export interface Course {
  labs: readonly Assignment[];
  /** The names of folders count from here down. */
  root: string;
}

/** The labs of a course, or the one assignment that is named. */
export function loadLabs(nameOrPath: string | undefined): Assignment[] {
  const paths = nameOrPath === undefined ? [] : labsIn(nameOrPath);
  const labs = paths.length === 0 ? [loadAssignment(nameOrPath)] : paths.map((path) => loadAssignment(path));
  const twin = labs.find((lab, index) => labs.findIndex(({ name }) => name === lab.name) !== index);
  if (twin !== undefined)
    throw new GradeError(
      `${twin.locate(['name'])}: another lab of this course is also called ${twin.name}. Rename one.`,
    );
  return labs;
}

/** The outermost folder that names a lab decides, and then the file. */
export function labOf(work: string, { labs, root }: Course): Assignment | undefined {
  const names = relative(root, resolve(work)).split('/');
  return names.map((name) => labNamed(name, labs)).find((lab) => lab !== undefined);
}

export function labNamed(name: string, labs: readonly Assignment[]): Assignment | undefined {
  const plain = plainName(name);
  const outright = labs.filter((lab) => plainName(lab.name) === plain);
  const fitting =
    outright.length > 0 || COMMON_NAMES.includes(plain) ? outright : labs.filter((lab) => namesOf(lab).includes(plain));
  return fitting.length === 1 ? fitting[0] : undefined;
}

export function whichLab(work: string, { labs }: Course): GradeError {
  const names = labs.map(({ name }) => name);
  return new GradeError(
    `There are several labs here, and the name of ${work} does not say which it is for. Give your file or its folder the name of its lab, or add --assignment with one of: ${names.join(', ')}`,
  );
}
