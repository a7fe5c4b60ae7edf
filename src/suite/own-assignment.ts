import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { GradeError } from '../shared/errors.js';
import { isInside, statOf } from '../shared/files.js';
import { byNumbers, oneLine } from '../shared/text.js';
import {
  ASSIGNMENT_FILE,
  type Assignment,
  bundledAssignments,
  filesOfBuild,
  labsIn,
  loadAssignment,
  optionFor,
  testRulesOf,
} from './assignment.js';
import { type Course, labOf, loadLabs, whichLab } from './course.js';
import { librariesOf } from './kit.js';

/** In a student's folder: a copy of the assignment, or a file with the name of a bundled one. */
export const OWN_ASSIGNMENT = '.grade/assignment';
/** The same for each further lab. */
export const OWN_LABS = '.grade/labs';

/** What to give --assignment for work at this path: the central copy's lab, or that of a folder that `grade init` made. */
export function ownAssignment(work: string): string | undefined {
  const central = centralAssignment();
  const course = central === undefined ? ownCourse(work) : { labs: labsAt(central), root: dirname(process.cwd()) };
  if (course === undefined) return undefined;
  const lab = course.labs.length === 1 ? course.labs[0] : labOf(work, course);
  if (lab === undefined) throw whichLab(work, course);
  return optionFor(lab);
}

/** The labs of the nearest folder that `grade init` made. */
export function ownCourse(work: string): Course | undefined {
  const root = resolve(work);
  const places = ownPlaces(root);
  // Anyone can write in a folder such as /tmp, and so choose for all that lies below it.
  if (places.length > 0 && !((statOf(root)?.mode ?? 0) & 0o1000)) return { root, labs: places.map(loadOwn) };
  return dirname(root) === root ? undefined : ownCourse(dirname(root));
}

/** The labs of whatever --assignment can name: an assignment, a course, or a handout. */
export function labsAt(nameOrPath: string | undefined): Assignment[] {
  return nameOrPath !== undefined && isHandout(nameOrPath) ? ownPlaces(nameOrPath).map(loadOwn) : loadLabs(nameOrPath);
}

export function isHandout(path: string): boolean {
  const isAssignment = bundledAssignments().includes(path) || statOf(join(path, ASSIGNMENT_FILE)) !== undefined;
  return !isAssignment && labsIn(path).length === 0 && ownPlaces(path).length > 0;
}

/** The one copy that everyone on a shared server marks with. */
export function centralAssignment(): string | undefined {
  const named = process.env.GRADE_ASSIGNMENT || undefined;
  if (named === undefined || bundledAssignments().includes(named) || statOf(named)) return named;
  throw new GradeError(
    `GRADE_ASSIGNMENT is set to ${oneLine(named)}, which does not exist or cannot be read. Tell your teacher, or name the assignment with --assignment.`,
  );
}

/** Where a student's folder keeps its labs. */
export function ownPlaces(folder: string): string[] {
  const further = statOf(join(folder, OWN_LABS))?.isDirectory() ? readdirSync(join(folder, OWN_LABS)) : [];
  const inOrder = further.filter((name) => !name.startsWith('.')).sort(byNumbers);
  return [join(folder, OWN_ASSIGNMENT), ...inOrder.map((name) => join(folder, OWN_LABS, name))].filter((path) =>
    statOf(path),
  );
}

/** The student's folder that this assignment is a copy in, if it is one. */
export function holderOf({ folder }: Assignment): string | undefined {
  if (folder.endsWith(OWN_ASSIGNMENT)) return resolve(folder, '../..');
  return dirname(folder).endsWith(OWN_LABS) ? resolve(folder, '../../..') : undefined;
}

export function loadOwn(path: string): Assignment {
  if (statOf(path)?.isFile()) {
    const name = readFileSync(path, 'utf8').trim();
    if (bundledAssignments().includes(name)) return loadAssignment(name);
    throw new GradeError(
      `${path} names no assignment that this grader has. Remove it, and run grade init again with --assignment.`,
    );
  }
  // A teacher may be looking at this folder, and its author must not choose which of the teacher's files are read.
  const assignment = loadAssignment(path);
  const { kit, builds, folder } = assignment;
  const { reference = '', checker = '', inputs = '' } = assignment.kind === 'program' ? assignment.program : {};
  const forTests = [...Object.values(testRulesOf(assignment) ?? {}).flat(), ...librariesOf(assignment)];
  const named = [
    ...kit.student,
    ...kit.refreshed,
    ...builds.flatMap(filesOfBuild),
    ...forTests,
    reference,
    checker,
    inputs,
  ].map((file) => resolve(folder, file));
  if (named.every((file) => statOf(file) === undefined || isInside(realpathSync(file), realpathSync(folder))))
    return assignment;
  throw new GradeError(
    `${path} names a file outside itself, which grade init never does. Name the real assignment with --assignment.`,
  );
}
