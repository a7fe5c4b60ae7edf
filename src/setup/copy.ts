import { readFileSync, realpathSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { listFiles } from '../build/submission.js';
import { filesOfTests } from '../marking/unit-tests/teacher-tests.js';
import { referenceOf } from '../oracle/index.js';
import { GradeError } from '../shared/errors.js';
import { isInside, statOf } from '../shared/files.js';
import { ASSIGNMENT_FILE, type Assignment } from '../suite/assignment.js';
import { loadSuite } from '../suite/cases.js';
import { kitFiles, librariesOf } from '../suite/kit.js';
import { folderNameOf } from '../suite/names.js';
import { dataPathsOf } from '../suite/scenario.js';

/** Files by their paths below a folder. */
export type CopiedFiles = Map<string, Buffer>;

/** Everything of an assignment, for a teacher. */
export function wholeCopy(assignment: Assignment): CopiedFiles {
  const { folder, path, ownHeaders = [] } = assignment;
  const cases = listFiles(folder).filter(
    (file) => /\.ya?ml$/i.test(file) && file !== basename(path) && file !== ASSIGNMENT_FILE,
  );
  const others = [
    ...[...cases, ...ownHeaders].map((name) => join(folder, name)),
    ...(referenceOf(assignment)?.secrets() ?? []),
    ...filesOfTests(assignment),
    ...(referenceOf(assignment) ? dataPathsOf(loadSuite({ assignment: path }).cases) : []),
  ];
  return new Map([[ASSIGNMENT_FILE, readFileSync(path)], ...givenFiles(assignment), ...copiesOf(assignment, others)]);
}

/** The files that the assignment itself says go with every student's code. */
export function givenFiles(assignment: Assignment): CopiedFiles {
  const kit = kitFiles(assignment).map(({ path, followed }) => [inside(assignment, path), followed] as const);
  return new Map([...kit, ...copiesOf(assignment, librariesOf(assignment))]);
}

export function copiesOf(assignment: Assignment, paths: readonly string[]): CopiedFiles {
  return new Map(paths.map((path) => [inside(assignment, path), readFileSync(path)]));
}

export function inside({ folder }: Assignment, path: string): string {
  const home = [folder, realpathSync(folder)].find((one) => isInside(path, one));
  if (home !== undefined) return relative(home, path);
  throw new GradeError(`${path} lies outside the assignment's folder, so it cannot be copied with it. Move it inside.`);
}

/** A name in `folder` for a lab's copy, which no other lab has. */
export function freePlace(folder: string, assignment: Assignment): string {
  const name = folderNameOf(assignment).replace(/[^\p{L}\p{N}_-]+/gu, '-');
  let place = join(folder, name);
  for (let number = 2; statOf(place) !== undefined; number++) place = join(folder, `${name}-${number}`);
  return place;
}
