// A teacher's driver starts the program, and calls the student's code.

import { basename, dirname, join } from 'node:path';
import { inSameLanguage, sourceLanguageOf } from '../languages/index.js';
import type { Recipe } from '../shared/recipe.js';
import { readSource } from './submission.js';

/** The name that the driver is built under. It gives way to a helper of the student's, where the build lets it. */
export function driverFileOf({
  recipe,
  files,
  entry,
}: {
  recipe: Recipe;
  files: readonly string[];
  entry: string;
}): string | undefined {
  const name = recipe.driver?.file;
  if (name === undefined || sourceLanguageOf(name)?.files?.nameFor || recipe.definedAt !== undefined) return name;
  const isTaken = files.some((file) => file !== entry && file === join(dirname(entry), name));
  return isTaken && basename(entry) !== name ? `grade-${name}` : name;
}

/** The name by which a driver includes the student's file, which is then not compiled by itself. */
export function includedName({ driver, always_add, source }: Recipe): string | undefined {
  const path = always_add.find((added) => basename(added) === driver?.file);
  const includes = path === undefined ? [] : [...readSource(path).matchAll(/^\s*#\s*include\s*"([\w.-]+)"/gm)];
  const isOurs = (name: string): boolean => always_add.some((added) => basename(added) === name);
  return includes.map(([, name = '']) => name).find((name) => inSameLanguage(name, source) && !isOurs(name));
}

/** The name by which a driver imports the student's file, where that is a module. */
export function importedNames({ driver }: Recipe): string[] {
  const isModule = driver !== undefined && sourceLanguageOf(driver.file)?.files?.areModules;
  return isModule && inSameLanguage(driver.file, driver.imports) ? [basename(driver.imports)] : [];
}
