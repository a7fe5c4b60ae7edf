import { readFileSync, realpathSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { listFiles } from '../build/submission.js';
import { answersTo, consultOn } from '../jobs/expect.js';
import { formatList, LIST_FILE, type ListedTests, listTests } from '../jobs/unit-tests/list.js';
import { referenceOf } from '../oracle/index.js';
import { GradeError } from '../shared/errors.js';
import { isInside, MIB, statOf } from '../shared/files.js';
import { ASSIGNMENT_FILE, type Assignment, testRulesOf } from '../suite/assignment.js';
import type { Suite } from '../suite/cases.js';
import { kitFiles, librariesOf } from '../suite/kit.js';
import { FOLDER_NAME_FILE, folderNameOf } from '../suite/names.js';
import { formatCases } from '../suite/write-cases.js';
import { MAX_FILE_BYTES } from '../suite/yaml.js';

/** Files by their paths below a folder. */
export type Files = Map<string, Buffer>;

/** Everything of an assignment, for a teacher. */
export function wholeCopy(assignment: Assignment): Files {
  const { folder, path } = assignment;
  const cases = listFiles(folder).filter(
    (file) => /\.ya?ml$/i.test(file) && file !== basename(path) && file !== ASSIGNMENT_FILE,
  );
  const forTests = Object.values(testRulesOf(assignment) ?? {}).flatMap((below) =>
    listFiles(below).map((name) => join(below, name)),
  );
  const others = [
    ...cases.map((name) => join(folder, name)),
    ...(referenceOf(assignment)?.secrets() ?? []),
    ...forTests,
  ];
  return new Map([
    ...withoutCases(assignment),
    ...others.map((file) => [inside(assignment, file), readFileSync(file)] as const),
  ]);
}

/** An assignment that marks with no reference at hand, as each case holds what is right for it. */
export async function markingCopy(
  suite: Suite,
  withHidden: boolean,
  onNotice?: (notice: string) => void,
): Promise<Files> {
  const { assignment } = suite;
  const listed = await listTests(suite, { onNotice });
  const files = listed ? testsCopy(listed, withHidden) : await answersCopy(suite, withHidden, onNotice);
  return files.set(FOLDER_NAME_FILE, Buffer.from(`${folderNameOf(assignment)}\n`));
}

function testsCopy(
  { suite: { assignment }, folders, names, cases, tests, visible, leftOut }: ListedTests,
  withHidden: boolean,
): Files {
  const files = withoutCases(assignment);
  for (const [name, content] of withHidden ? tests : visible)
    files.set(inside(assignment, join(folders.tests, name)), content);
  const kept = cases.filter(({ hidden }) => withHidden || !hidden);
  return files.set(
    LIST_FILE,
    Buffer.from(formatList({ names, leftOut: leftOut + cases.length - kept.length, cases: kept })),
  );
}

async function answersCopy(suite: Suite, withHidden: boolean, onNotice?: (notice: string) => void): Promise<Files> {
  const { assignment } = suite;
  await consultOn(suite, { onNotice });
  const cases = suite.cases
    .filter(({ hidden }) => withHidden || !hidden)
    .map((testCase) => ({
      ...testCase,
      part: testCase.part.id,
      answers: answersTo(assignment, testCase),
    }));
  const files = withoutCases(assignment);
  const written = Buffer.from(formatCases(assignment, cases, {}));
  if (written.length > MAX_FILE_BYTES)
    throw new GradeError(
      `With their answers, the cases of ${assignment.name} come to ${(written.length / MIB).toFixed(1)} MB, and a copy can hold ${MAX_FILE_BYTES / MIB} MB. Make the largest ones smaller${withHidden ? '' : ', or hide them'}.`,
    );
  if (cases.length > 0) files.set('cases.yaml', written);
  for (const path of referenceOf(assignment)?.checkerFiles() ?? [])
    files.set(inside(assignment, path), readFileSync(path));
  return files;
}

function withoutCases(assignment: Assignment): Files {
  const kit = kitFiles(assignment).map(({ path, followed }) => [inside(assignment, path), followed] as const);
  const jars = librariesOf(assignment).map((path) => [inside(assignment, path), readFileSync(path)] as const);
  return new Map([[ASSIGNMENT_FILE, readFileSync(assignment.path)], ...kit, ...jars]);
}

function inside({ folder }: Assignment, path: string): string {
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
