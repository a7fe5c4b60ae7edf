import { frameworkOf } from '../jobs/unit-tests/teacher-tests.js';
import { referenceOf } from '../oracle/index.js';
import { endingOf, usesMake } from '../shared/recipe.js';
import { type Assignment, testRulesOf } from '../suite/assignment.js';
import { plainRecipes, recipesOf } from '../suite/recipes.js';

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
  const forTests = assignments.flatMap(packagesForTests);
  const recipes = assignments
    .filter((assignment) => !testRulesOf(assignment))
    .flatMap((assignment) => {
      const checkers = referenceOf(assignment)?.checkerFiles().map(endingOf) ?? [];
      return [...recipesOf(assignment), ...plainRecipes().filter(({ source }) => checkers.includes(endingOf(source)))];
    });
  const tools = recipes.flatMap((recipe) => [
    recipe.command[0],
    recipe.run[0],
    usesMake(recipe) && endingOf(recipe.source) === '.cpp' && '{cxx}',
  ]);
  return [
    'bubblewrap',
    'gcc',
    'libc6-dev',
    ...new Set([...tools.flatMap((tool) => (tool && PACKAGE_OF[tool]) || []), ...forTests]),
  ];
}

function packagesForTests(assignment: Assignment): string[] {
  const folders = testRulesOf(assignment);
  return folders ? frameworkOf(assignment, folders).packages.flatMap((names) => names.split(' ')) : [];
}
