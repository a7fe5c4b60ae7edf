// All that a mark comes from, apart from the work: the assignment's files, and the tools that it uses.

import { realpathSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { identityOfTools, toolsOfRecipe } from '../build/recipe-tools.js';
import { needsOf } from '../evidence/gather.js';
import { referenceOf } from '../oracle/index.js';
import { contentsOf } from '../run/cache.js';
import { identityOfFile } from '../run/tool-identity.js';
import { isInside } from '../shared/files.js';
import { byCodePoint } from '../shared/text.js';
import { type Assignment, filesOfBuild, testRulesOf } from '../suite/assignment.js';
import type { Suite } from '../suite/cases.js';
import { librariesOf } from '../suite/kit.js';
import { recipesOf } from '../suite/recipes.js';
import { filesOfTests, frameworkOf } from './unit-tests/teacher-tests.js';

/** The path of each file that the assignment names, or that one of those needs. Marking can read no other. */
export function filesOf({ assignment, paths }: Suite): string[] {
  const { path, folder, kit, builds } = assignment;
  const given = [...kit.student, ...kit.refreshed, ...builds.flatMap(filesOfBuild)];
  const all = [
    path,
    ...paths,
    ...given.map((name) => resolve(folder, name)),
    ...librariesOf(assignment),
    ...(referenceOf(assignment)?.secrets() ?? []),
    ...filesOfTests(assignment),
  ];
  return [...new Set(all)];
}

/** Those files in order, each with a name that is the same wherever the assignment lies. */
export function namedFilesOf(suite: Suite): { name: string; path: string }[] {
  const { folder } = suite.assignment;
  const homes = [folder, realpathSync(folder)];
  const nameOf = (path: string): string => {
    const home = homes.find((one) => isInside(path, one));
    return home === undefined ? basename(path) : relative(home, path);
  };
  return filesOf(suite)
    .map((path) => ({ name: nameOf(path), path }))
    .sort((left, right) => byCodePoint(left.name, right.name));
}

export function contentsOfAssignment(suite: Suite): unknown[] {
  return namedFilesOf(suite).flatMap(({ name, path }) => contentsOf([path], () => name));
}

/** The programs that build and run a student's work and the checker, as a recipe writes them. */
export function toolsOf(assignment: Assignment): string[] {
  const folders = testRulesOf(assignment);
  if (folders !== undefined) return [...frameworkOf(assignment).tools];
  return assignment.parts.length === 0
    ? []
    : [
        ...new Set([
          ...recipesOf(assignment).flatMap(toolsOfRecipe),
          ...(referenceOf(assignment)?.tools().ofChecker ?? []),
        ]),
      ];
}

/** It changes when a tool or a library is installed, removed or replaced. */
export async function identityOfMachine(assignment: Assignment): Promise<unknown[]> {
  const ofTests = testRulesOf(assignment) ? frameworkOf(assignment).needs : [];
  const needs = [...ofTests, ...needsOf(assignment.evidence ?? [])].flatMap((need) => need.find() ?? []);
  return [
    await identityOfTools([...toolsOf(assignment), ...(referenceOf(assignment)?.tools().ofOthers ?? [])]),
    needs.map(identityOfFile),
  ];
}
