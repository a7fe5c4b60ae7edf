import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from '../../build/submission.js';
import type { Framework, TestJob } from '../../project/framework.js';
import { JUNIT } from '../../project/junit.js';
import { PYTEST } from '../../project/pytest.js';
import type { Limits } from '../../project/space.js';
import type { Submitted } from '../../project/submitted.js';
import { GradeError } from '../../shared/errors.js';
import { isInside, MIB, statOf } from '../../shared/files.js';
import { sum } from '../../shared/text.js';
import { type Assignment, fixedLimits } from '../../suite/assignment.js';
import { librariesOf } from '../../suite/kit.js';
import type { TestFolders } from '../../suite/rules.js';

const MOST_FILES = 300;
const MOST_BYTES = 32 * MIB;
/** An IDE leaves compiled copies of the tests, and of the solution, among them. */
const COMPILED = /\.(class|jar|pyc)$/i;

export interface TeacherTests extends Omit<TestJob, 'host' | 'asked'> {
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

/** `storedNames` are those of the solution's classes or modules, in a copy that has no solution. */
export function readTeacherTests(
  assignment: Assignment,
  folders: TestFolders,
  reference: Submitted | undefined,
  storedNames?: readonly string[],
): TeacherTests {
  const framework = frameworkOf(assignment, folders);
  const names = storedNames ?? (reference ? framework.namesIn(reference) : []);
  if (names.length === 0)
    throw new GradeError(
      `${assignment.locate(['rules', 'reference'])}: ${folders.reference} is no folder with a solution for ${framework.name} to test. Name the folder of your solution.`,
    );
  const files = listFiles(folders.tests).filter((file) => !COMPILED.test(file));
  if (files.length > MOST_FILES || sum(files.map((file) => statOf(join(folders.tests, file))?.size ?? 0)) > MOST_BYTES)
    throw new GradeError(
      `${folders.tests} holds more than ${MOST_FILES} files or ${MOST_BYTES / MIB} MB. Name the folder that holds just the tests.`,
    );
  const contents = files.map((file) => [file, readFileSync(join(folders.tests, file))] as const);
  return {
    framework,
    folders,
    reference,
    names,
    tests: new Map(contents.filter(([file, content]) => !framework.isSolution(file, content, names))),
    testsPath: /src\/test(\/.*)?$|[^/]*$/.exec(folders.tests)?.[0] ?? '',
    libraries: librariesOf(assignment),
    limits: limitsOf(assignment),
  };
}

export function limitsOf(assignment: Assignment): Limits {
  const { cpu_seconds, wall_seconds } = assignment.limits;
  return { ...fixedLimits(assignment), cpuMs: Math.ceil(1000 * cpu_seconds), wallMs: Math.ceil(1000 * wall_seconds) };
}

/** A copy of the assignment has none, though it has the solution's folder if the tests lie inside that. */
export function readReference({ tests, reference }: TestFolders): Submitted | undefined {
  if (!statOf(reference)?.isDirectory()) return undefined;
  const files = listFiles(reference).filter((file) => !isInside(join(reference, file), tests));
  return files.length > 0 ? { folder: reference, files } : undefined;
}
