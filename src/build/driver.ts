// A teacher's driver starts the program, and calls the student's code.
import { basename, dirname, join } from 'node:path';
import { endingOf, type Recipe } from '../shared/recipe.js';
import { readSource } from './submission.js';

export const RENAMED_MAIN = 'gradeOwnMain';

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
  if (name === undefined || endingOf(name) === '.java' || recipe.definedAt !== undefined) return name;
  const isTaken = files.some((file) => file !== entry && file === join(dirname(entry), name));
  return isTaken && basename(entry) !== name ? `grade-${name}` : name;
}

/** A student's own main must not clash with the driver's, or with another of their own. No line moves. */
export function withoutMain(text: string, { driver, source }: Recipe): string {
  if (driver === undefined || !['.c', '.cpp'].includes(endingOf(source))) return text;
  return text.replace(/(?<!static\s+)(\b(?:int|void)\s+|^)main(?=\s*\()/gm, `__attribute__((weak)) $1${RENAMED_MAIN}`);
}

/** The name by which a driver includes the student's C or C++ file, which is then not compiled by itself. */
export function includedName({ driver, always_add, source }: Recipe): string | undefined {
  const path = always_add.find((added) => basename(added) === driver?.file);
  const includes = path === undefined ? [] : [...readSource(path).matchAll(/^\s*#\s*include\s*"([\w.-]+)"/gm)];
  const isOurs = (name: string): boolean => always_add.some((added) => basename(added) === name);
  return includes.map(([, name = '']) => name).find((name) => endingOf(name) === endingOf(source) && !isOurs(name));
}

/** The name by which a Python driver imports the student's file. */
export function importedNames({ driver }: Recipe): string[] {
  return driver?.file.endsWith('.py') && driver.imports.endsWith('.py') ? [basename(driver.imports)] : [];
}
