// A course is a folder of labs, and a piece of work finds its lab by name.

import { dirname, relative, resolve } from 'node:path';
import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { memoised } from '../shared/memo.js';
import { plainName } from '../shared/recipe.js';
import { type Assignment, BUNDLED_FOLDER, labsIn, loadAssignment } from './assignment.js';
import { namesOf } from './names.js';

/** A solution may be called this in any lab. */
const COMMON_NAMES = ['main', 'solution', 'sol', 'reference', 'ref', 'answer', 'model', 'program', 'makefile'];

const STICKY = 0o1000;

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

/** The other labs of the course that this one lies in. There are none in a folder that anyone can write in, such as /tmp. */
const otherLabsOf: (lab: Assignment) => Assignment[] = memoised((lab) => {
  const root = dirname(lab.folder);
  const isCourse = root !== BUNDLED_FOLDER && !((statOf(root)?.mode ?? 0) & STICKY);
  const labs = new Map([[lab.name, lab]]);
  for (const path of isCourse ? labsIn(root).filter((one) => one !== lab.folder) : []) {
    const other = tryToLoad(path);
    // The labs of a course have names of their own, so these are versions of one assignment.
    if (other !== undefined && labs.has(other.name)) return [];
    if (other !== undefined) labs.set(other.name, other);
  }
  return [...labs.values()].slice(1);
});

/** Whether the name of a file, or of a folder that it lies in, is another lab's and not this one's. */
export function isOfOtherLab(file: string, lab: Assignment): boolean {
  return !isOfThisLab(file, lab) && otherLabsOf(lab).some((other) => isOfThisLab(file, other));
}

export function isOfThisLab(file: string, lab: Assignment): boolean {
  return file
    .split('/')
    .map(plainName)
    .some((name) => namesOf(lab).includes(name) && !COMMON_NAMES.includes(name));
}

/** A mistake in one lab must not stop the marking of another. */
function tryToLoad(path: string): Assignment | undefined {
  try {
    return loadAssignment(path);
  } catch (error) {
    if (error instanceof GradeError) return undefined;
    throw error;
  }
}

export function whichLab(work: string, { labs }: Course): GradeError {
  const names = labs.map(({ name }) => name);
  return new GradeError(
    `There are several labs here, and the name of ${work} does not say which it is for. Give your file or its folder the name of its lab, or add --assignment with one of: ${names.join(', ')}`,
  );
}
