// What a CI job must install before it can mark.
import { toolsOf } from '../jobs/assignment-inputs.js';
import { frameworkOf } from '../jobs/unit-tests/teacher-tests.js';
import { compareVersions, type VersionedLanguage, type Versions, versionedLanguageOf } from '../jobs/versions.js';
import { referenceOf } from '../oracle/index.js';
import { endingOf } from '../shared/recipe.js';
import { type Assignment, testRulesOf } from '../suite/assignment.js';
import { recipesOf } from '../suite/recipes.js';

const PACKAGE_OF: Readonly<Record<string, string>> = {
  '{cxx}': 'g++',
  'g++': 'g++',
  'c++': 'g++',
  clang: 'clang',
  'clang++': 'clang',
  make: 'make',
  javac: 'default-jdk-headless',
  python3: 'python3',
};

/** The Debian packages that marking these needs. The sandbox is itself built with gcc. */
export function packagesFor(assignments: readonly Assignment[]): string[] {
  return ['bubblewrap', 'gcc', 'libc6-dev', ...new Set(assignments.flatMap(packagesOf))];
}

/** The newest of each, as one job has one Java and one Python. */
export function newestOf(all: readonly Versions[]): Versions {
  const newest = (name: keyof Versions): string | undefined =>
    all
      .flatMap((versions) => versions[name] ?? [])
      .sort(compareVersions)
      .at(-1);
  return { Java: newest('Java'), Python: newest('Python'), pytest: newest('pytest') };
}

/** The language that the course is taught in, where students may also use others. */
export function mainLanguageOf(assignment: Assignment): VersionedLanguage | undefined {
  const folders = testRulesOf(assignment);
  if (folders !== undefined) return versionedLanguageOf(frameworkOf(assignment, folders).ending);
  const [only, another] = recipesOf(assignment);
  const file = another === undefined ? only?.source : referenceOf(assignment)?.solution()?.entry;
  return versionedLanguageOf(endingOf(file ?? ''));
}

function packagesOf(assignment: Assignment): string[] {
  const folders = testRulesOf(assignment);
  if (folders !== undefined) return frameworkOf(assignment, folders).packages.flatMap((names) => names.split(' '));
  return toolsOf(assignment).flatMap((tool) => PACKAGE_OF[tool] ?? []);
}
