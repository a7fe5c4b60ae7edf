import { basename, resolve } from 'node:path';
import { inSameLanguage, sourceLanguageOf } from '../languages/index.js';
import type { Recipe } from '../shared/recipe.js';
import type { Assignment } from './assignment.js';
import { defaultBuilds } from './default-builds.js';
import { factsOf } from './facts.js';
import { namesOf } from './names.js';

/** How a student's source may be built. */
export function recipesOf(assignment: Assignment): Recipe[] {
  const file = assignment.kind === 'program' ? assignment.program.file : undefined;
  return referenceRecipesOf(assignment).filter(({ source }) => file === undefined || inSameLanguage(source, file));
}

/** The teacher's solution may be in another language than the one that students must use. */
export function referenceRecipesOf(assignment: Assignment): Recipe[] {
  const { builds, folder, parts, calls } = assignment;
  const { driver, file, reference = '', provided = [] } = assignment.kind === 'program' ? assignment.program : {};
  const absolute = (path: string): string => resolve(folder, path);
  const common = {
    facts: factsOf(assignment),
    functions: [...new Set(parts.flatMap(({ functions = [] }) => functions))],
    names: namesOf(assignment),
    calls,
    ownHeaders: assignment.ownHeaders?.map((header) => basename(header)),
    needsSource: whySourceIsNeeded(assignment) !== undefined,
  };
  const recipes = builds.map((build, index): Recipe => {
    const isInLanguage = (name: string): boolean => inSameLanguage(name, build.source);
    return {
      ...build,
      ...common,
      always_add: build.always_add.map(absolute),
      add_if_missing: build.add_if_missing.map(absolute),
      stand_ins: build.stand_ins && absolute(build.stand_ins),
      provided: provided.filter(isInLanguage).map((name) => basename(name)),
      driver: driver === undefined ? undefined : { file: basename(driver), imports: file ?? basename(reference) },
      definedAt: assignment.hasOwnBuilds ? () => assignment.locate(['builds', index]) : undefined,
    };
  });
  return recipes.filter(({ source }) => {
    if (driver !== undefined) return inSameLanguage(source, driver);
    return calls === undefined || sourceLanguageOf(source)?.calls !== undefined;
  });
}

/** For a teacher's program that stands alone, such as a checker. */
export function plainRecipes(): Recipe[] {
  return defaultBuilds().map((build) => ({ ...build, functions: [] }));
}

/** Nothing if an executable will do. */
export function whySourceIsNeeded(assignment: Assignment): string | undefined {
  const { driver, make } = assignment.kind === 'program' ? assignment.program : {};
  if (assignment.calls !== undefined || driver !== undefined) return 'calls your functions';
  if (make !== undefined) return 'is built with your Makefile';
  return assignment.banned?.length ? 'checks which features you use' : undefined;
}
