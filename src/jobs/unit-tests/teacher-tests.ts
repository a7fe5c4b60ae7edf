import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { sum } from 'es-toolkit';
import { listFiles } from '../../build/submission.js';
import type { Framework, TestJob } from '../../project/framework.js';
import { JUNIT } from '../../project/junit.js';
import { PYTEST } from '../../project/pytest.js';
import { PYTEST_SETTINGS } from '../../project/pytest-settings.js';
import type { Limits } from '../../project/space.js';
import type { Submitted } from '../../project/submitted.js';
import { GradeError } from '../../shared/errors.js';
import { isInside, MIB, statOf } from '../../shared/files.js';
import { type Assignment, fixedLimits, testRulesOf } from '../../suite/assignment.js';
import { librariesOf } from '../../suite/kit.js';
import { isCopy } from '../../suite/names.js';
import type { TestFolders } from '../../suite/rules.js';
import { LIST_FILE, readList } from './stored-list.js';

const MOST_FILES = 300;
const MOST_BYTES = 32 * MIB;
/** An IDE leaves compiled copies of the tests, and of the solution, among them. */
const COMPILED = /\.(class|jar|pyc)$/i;

export interface TeacherTests extends Omit<TestJob, 'host'> {
  framework: Framework;
  folders: TestFolders;
  /** Absent in a copy of the assignment. */
  reference?: Submitted;
}

export function frameworkOf(assignment: Assignment, { tests }: TestFolders): Framework {
  const files = statOf(tests)?.isDirectory() ? listFiles(tests) : [];
  const framework = [JUNIT, PYTEST].find(({ isSource }) => files.some(isSource));
  if (framework !== undefined) return framework;
  throw new GradeError(
    `${assignment.locate(['rules', 'tests'])}: ${tests} is no folder with a .java or .py file in it. Name the folder of your tests.`,
  );
}

/** The path of each file of the tests and of the solution, or of the list that takes the solution's place. */
export function filesOfTests(assignment: Assignment): string[] {
  const folders = testRulesOf(assignment);
  if (folders === undefined) return [];
  const { folder = assignment.folder, files = [LIST_FILE] } = readReference(assignment, folders) ?? {};
  const tests = statOf(folders.tests)?.isDirectory() ? testFilesOf(assignment, folders) : [];
  return [
    ...tests.map((file) => join(folders.tests, file)),
    ...files.map((file) => join(folder, file)),
    ...folders.provided,
  ];
}

/** The classes or modules that students write. */
export function taskNamesOf(assignment: Assignment, folders: TestFolders): string[] {
  const reference = readReference(assignment, folders);
  if (reference === undefined) return readList(assignment)?.names ?? [];
  const files = reference.files.filter((file) => !folders.provided.includes(join(reference.folder, file)));
  return frameworkOf(assignment, folders).namesIn({ ...reference, files }, testFilesOf(assignment, folders));
}

export function readTeacherTests(assignment: Assignment, folders: TestFolders): TeacherTests {
  const framework = frameworkOf(assignment, folders);
  const names = taskNamesOf(assignment, folders);
  if (names.length === 0)
    throw new GradeError(
      `${assignment.locate(['rules', 'reference'])}: ${folders.reference} is no folder with a solution for ${framework.name} to test. Name the folder of your solution.`,
    );
  const files = testFilesOf(assignment, folders);
  if (files.length > MOST_FILES || sum(files.map((file) => statOf(join(folders.tests, file))?.size ?? 0)) > MOST_BYTES)
    throw new GradeError(
      `${folders.tests} holds more than ${MOST_FILES} files or ${MOST_BYTES / MIB} MB. Name the folder that holds just the tests.`,
    );
  const contents = files.map((file) => [file, readFileSync(join(folders.tests, file))] as const);
  const inProject = folders.provided.filter((path) => !files.includes(relative(folders.tests, path)));
  const placeOf = (path: string): string =>
    isInside(path, folders.reference) ? relative(folders.reference, path) : basename(path);
  return {
    framework,
    folders,
    reference: readReference(assignment, folders),
    names,
    tests: new Map(contents.filter(([file, content]) => !framework.isSolution(file, content, names))),
    testsPath: /src\/test(\/.*)?$|[^/]*$/.exec(folders.tests)?.[0] ?? '',
    provided: new Map(inProject.map((path) => [placeOf(path), readFileSync(path)])),
    libraries: librariesOf(assignment),
    limits: limitsOf(assignment),
  };
}

/** By their paths from the folder of tests. pytest also reads its settings from above that, up to the assignment's own folder. */
function testFilesOf(assignment: Assignment, folders: TestFolders): string[] {
  const listed = listFiles(folders.tests).filter((file) => !COMPILED.test(file));
  const settings: string[] = [];
  if (frameworkOf(assignment, folders) === PYTEST)
    for (
      let folder = folders.tests;
      folder === folders.tests || isInside(folder, assignment.folder);
      folder = dirname(folder)
    )
      settings.push(...PYTEST_SETTINGS.map((name) => join(folder, name)).filter((path) => statOf(path)?.isFile()));
  return [...new Set([...listed, ...settings.map((path) => relative(folders.tests, path))])];
}

export function limitsOf(assignment: Assignment): Limits {
  const { cpu_seconds, wall_seconds } = assignment.limits;
  return { ...fixedLimits(assignment), cpuMs: Math.ceil(1000 * cpu_seconds), wallMs: Math.ceil(1000 * wall_seconds) };
}

/** A copy of the assignment has none, though it has the solution's folder if the tests lie inside that. */
function readReference({ folder }: Assignment, { tests, reference }: TestFolders): Submitted | undefined {
  if (isCopy(folder) || !statOf(reference)?.isDirectory()) return undefined;
  const files = listFiles(reference).filter((file) => !isInside(join(reference, file), tests));
  return files.length > 0 ? { folder: reference, files } : undefined;
}
