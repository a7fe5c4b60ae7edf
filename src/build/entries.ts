import { basename, dirname, join } from 'node:path';
import { isSubset } from 'es-toolkit';
import { inSameLanguage, LANGUAGES, sourceLanguageOf } from '../languages/index.js';
import { isLauncher } from '../shared/launcher.js';
import { plainName, type Recipe } from '../shared/recipe.js';
import { isElf, isProgram, readSource } from './submission.js';

/** The file that starts a program. With a recipe it is source; without one it runs as it is. */
export interface Entry {
  file: string;
  recipe?: Recipe;
}

type Preference = (file: string) => boolean;

const TEST_FILE = /^[Tt]ests?[_.-]|[_-]tests?\./;

/** Every file that could be the program. More than one is for a person to choose between. */
export function findEntries(folder: string, files: readonly string[], recipes: readonly Recipe[]): Entry[] {
  // The folder may also hold other labs, in other languages.
  const rankOf = (recipe: Recipe): number =>
    Math.min(
      ...ownSources(files, recipe).flatMap((file) => file.split('/').map((name) => nameRank(name, recipe))),
      Number.MAX_SAFE_INTEGER,
    );
  for (const recipe of recipes.toSorted((left, right) => rankOf(left) - rankOf(right))) {
    const entries = entriesFor(folder, files, recipe);
    if (entries.length > 0) return entries.map((file) => ({ file, recipe }));
  }
  const programs = files.filter((file) => isProgram(join(folder, file)) && !isLauncher(join(folder, file)));
  const native = programs.filter((file) => isElf(join(folder, file)));
  return (native.length > 0 ? native : programs).map((file) => ({ file }));
}

/** The files in the recipe's language, without those that the assignment gives. */
export function ownSources(files: readonly string[], recipe: Recipe): string[] {
  return files.filter(
    (file) => fitsRecipe(file, recipe) && !recipe.always_add.some((added) => basename(added) === basename(file)),
  );
}

export function fitsRecipe(file: string, recipe: Recipe): boolean {
  // Build tools keep unit tests there, and those need libraries that the program does not.
  return inSameLanguage(file, recipe.source) && !/(^|\/)src\/test\//.test(file);
}

/** By the look of the text, in any language whose functions can be called. */
export function definesAny(text: string, functions: readonly string[]): boolean {
  return LANGUAGES.some(({ calls }) => calls?.definesAny(text, functions));
}

function entriesFor(folder: string, files: readonly string[], recipe: Recipe): string[] {
  const named = files.filter(
    (file) => fitsRecipe(file, recipe) && basename(file).toLowerCase() === recipe.source.toLowerCase(),
  );
  const own = ownSources(files, recipe);
  if (named.length > 0 || own.length <= 1) return named.length > 0 ? named : own;

  const texts = new Map(own.map((file) => [file, readSource(join(folder, file))]));
  const textOf = (file: string): string => texts.get(file) ?? '';
  const language = sourceLanguageOf(recipe.source);
  const { notPrograms, areModules, actsWhenRun, imports } = language?.files ?? {};
  const starts: Preference = (file) => new RegExp(recipe.entry).test(textOf(file));
  const byName: Preference[] = [
    (file) => !TEST_FILE.test(basename(file)) && !notPrograms?.test(basename(file)),
    (file) =>
      dirname(file)
        .split('/')
        .some((name) => recipe.names?.includes(plainName(name))),
    ...(recipe.names ?? []).map((name) => (file: string) => plainName(basename(file)) === name),
  ];
  const { calls } = recipe;
  const importsOf = (file: string): string[] => (imports ? own.filter(imports(file, textOf(file))) : []);
  if (calls) {
    const definers = narrowed(own, [(file) => language?.calls?.definesAny(textOf(file), calls) === true, ...byName]);
    // A module that has the lab's name may only gather the functions of the others.
    const gathers = (file: string): boolean =>
      recipe.names?.includes(plainName(basename(file))) === true && isSubset(importsOf(file), definers);
    const gatherers = areModules && definers.length > 1 ? own.filter(gathers) : [];
    return gatherers.length === 1 ? gatherers : definers;
  }
  if (recipe.driver) return narrowed(own, [...byName, (file) => !starts(file)]);
  if (!areModules || recipe.entry !== language?.recipe(0).entry) return narrowed(own.filter(starts), byName);

  // Any module can be run, and one that asks whether it is the main one may be a helper that tests itself.
  const imported = new Set(own.flatMap(importsOf));
  return narrowed(own, [
    (file) => actsWhenRun?.(textOf(file)) === true,
    ...byName,
    (file) => starts(file) || !imported.has(file),
    (file) => plainName(basename(file)) === 'main',
  ]);
}

/** Applies each preference in turn, unless it would leave nothing. */
function narrowed(files: string[], preferences: readonly Preference[]): string[] {
  return preferences.reduce((left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left), files);
}

function nameRank(name: string, { names = [] }: Recipe): number {
  return names.includes(plainName(name)) ? names.indexOf(plainName(name)) : Number.MAX_SAFE_INTEGER;
}
