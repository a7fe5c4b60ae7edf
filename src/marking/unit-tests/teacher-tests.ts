import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { sum } from 'es-toolkit';
import { listFiles } from '../../build/submission.js';
import { LANGUAGES, languagesWith, sourceLanguageOf } from '../../languages/index.js';
import type { Language } from '../../languages/language.js';
import type { Framework, TestJob } from '../../project/framework.js';
import type { Limits } from '../../project/space.js';
import type { Submitted } from '../../project/submitted.js';
import { GradeError } from '../../shared/errors.js';
import { isInside, MIB, statOf } from '../../shared/files.js';
import { type Assignment, fixedLimits, testRulesOf } from '../../suite/assignment.js';
import { isCopy } from '../../suite/copies.js';
import { librariesOf } from '../../suite/kit.js';
import type { TestFolders } from '../../suite/rules.js';
import { LIST_FILE, readList } from './stored-list.js';

const MOST_FILES = 300;
const MOST_BYTES = 32 * MIB;
/** An IDE leaves compiled copies of the tests, and of the solution, among them. */
const COMPILED = /\.(class|jar|pyc)$/i;

export interface TeacherTests extends Omit<TestJob, 'host'> {
  language: TestedLanguage;
  framework: Framework;
  folders: TestFolders;
  /** Absent in a copy of the assignment. */
  reference?: Submitted;
}

export type TestedLanguage = Language & { tests: Framework };

/** That of the files in the folder of tests. */
export function languageOfTests(assignment: Assignment): TestedLanguage {
  const { tests = '' } = testRulesOf(assignment) ?? {};
  const files = statOf(tests)?.isDirectory() ? listFiles(tests) : [];
  const tested = LANGUAGES.filter((language): language is TestedLanguage => language.tests !== undefined);
  const language = tested.find((one) => files.some(one.tests.isSource));
  if (language !== undefined) return language;
  const other = files.map(sourceLanguageOf).find((one) => one !== undefined);
  const cause = other
    ? `unit tests can be in ${languagesWith((one) => one.tests)}, and not in ${other.name}. Use cases in their place`
    : `${tests} is no folder with a ${tested.map(({ endings }) => endings[0]).join(' or ')} file in it. Name the folder of your tests`;
  throw new GradeError(`${assignment.locate(['rules', 'tests'])}: ${cause}.`);
}

export function frameworkOf(assignment: Assignment): Framework {
  return languageOfTests(assignment).tests;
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
  return frameworkOf(assignment).namesIn({ ...reference, files }, testFilesOf(assignment, folders));
}

export function readTeacherTests(assignment: Assignment, folders: TestFolders): TeacherTests {
  const framework = frameworkOf(assignment);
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
    language: languageOfTests(assignment),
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

/** By their paths from the folder of tests. A framework may also read its settings from above that, up to the assignment's own folder. */
function testFilesOf(assignment: Assignment, folders: TestFolders): string[] {
  const listed = listFiles(folders.tests).filter((file) => !COMPILED.test(file));
  const settings: string[] = [];
  const names = frameworkOf(assignment).settings;
  for (
    let folder = folders.tests;
    folder === folders.tests || isInside(folder, assignment.folder);
    folder = dirname(folder)
  )
    settings.push(...names.map((name) => join(folder, name)).filter((path) => statOf(path)?.isFile()));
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
