import { readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { GradeError } from '../shared/errors.js';
import { isInside, statOf } from '../shared/files.js';
import { bundledAssignments, filesOfBuild, loadAssignment } from './assignment.js';

/** In a student's folder: a copy of the assignment, or a file with the name of a bundled one. */
export const OWN_ASSIGNMENT = '.grade/assignment';

/** What to give --assignment for work at this path, if it lies in a folder that `grade init` made. */
export function ownAssignment(work: string): string | undefined {
  const path = join(resolve(work), OWN_ASSIGNMENT);
  const stats = statOf(path);
  // Anyone can write in a folder such as /tmp, and so choose for all that lies below it.
  if (stats === undefined || (statOf(resolve(work))?.mode ?? 0) & 0o1000)
    return dirname(resolve(work)) === resolve(work) ? undefined : ownAssignment(dirname(resolve(work)));
  if (stats.isFile()) {
    const name = readFileSync(path, 'utf8').trim();
    if (bundledAssignments().includes(name)) return name;
    throw new GradeError(`${path} names no assignment that this grader has. Run grade init again, with --assignment.`);
  }
  // A teacher may be looking at this folder, and its author must not choose which of the teacher's files are read.
  const assignment = loadAssignment(path);
  const { kit, builds, folder } = assignment;
  const reference = assignment.kind === 'program' ? [assignment.program.reference] : [];
  const named = [...kit.student, ...kit.refreshed, ...builds.flatMap(filesOfBuild), ...reference].map((file) =>
    resolve(folder, file),
  );
  if (named.every((file) => statOf(file) === undefined || isInside(realpathSync(file), realpathSync(folder))))
    return path;
  throw new GradeError(
    `${path} names a file outside itself, which grade init never does. Name the real assignment with --assignment.`,
  );
}
