import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isHeader, sourceLanguageOf } from '../languages/index.js';
import { isExecutable } from '../run/tools.js';
import { GradeError, SubmissionError } from '../shared/errors.js';
import { isInside, statOf } from '../shared/files.js';
import { usesMake } from '../shared/recipe.js';
import { shellQuote } from '../shared/text.js';
import { type Entry, findEntries, fitsRecipe } from './entries.js';
import { withNeighbours } from './imports.js';
import { isProgram, listFiles, type Recipe } from './submission.js';

/** The source is in a language that no recipe takes. */
export class LanguageError extends GradeError {}

export interface Listed {
  folder: string;
  files: readonly string[];
  entry: string;
  recipe?: Recipe;
}

/** Works out what a path that the user typed holds. */
export function listTarget(path: string, recipes: readonly Recipe[], hidden: readonly string[] = []): Listed {
  const stats = statOf(path);
  if (stats === undefined)
    throw new GradeError(`${path} does not exist. Give the path of a program, a source file or a folder.`);
  if (stats.isDirectory()) {
    const files = visibleFiles(path, hidden);
    return { folder: path, files, ...onlyEntry(path, findEntries(path, files, recipes), recipes) };
  }
  if (!stats.isFile())
    throw new GradeError(`${path} is not an ordinary file. Give the path of a program or a source file.`);
  const recipe = recipes.find((known) => fitsRecipe(basename(path), known));
  if (recipe !== undefined && (recipe.needsSource || !(isExecutable(path) && isProgram(path)))) {
    const files = usesMake(recipe)
      ? visibleFiles(dirname(path), hidden)
      : withNeighbours(path, hidden, headersOf(recipe));
    return { folder: dirname(path), files: [...new Set([basename(path), ...files])], entry: basename(path), recipe };
  }
  refuseOtherLanguage(path, recipes);
  if (!isExecutable(path)) throw new GradeError(`${path} is not executable. ${adviceFor(path, recipes)}`);
  const real = realpathSync(path);
  return { folder: dirname(real), files: withNeighbours(real, hidden), entry: basename(real) };
}

/** The one program of a folder that the user typed. */
export function onlyEntry(
  folder: string,
  [entry, rival]: readonly Entry[],
  recipes: readonly Recipe[],
): Pick<Listed, 'entry' | 'recipe'> {
  if (entry === undefined)
    throw new SubmissionError(
      `${folder} holds no ${recipes.length === 1 ? recipes[0]?.source : 'source file'} that starts a program, and no executable. Check the folder, or name the file.`,
    );
  if (rival !== undefined)
    throw new SubmissionError(`${folder} holds both ${entry.file} and ${rival.file}. Name the one to mark.`);
  return { entry: entry.file, recipe: entry.recipe };
}

export function visibleFiles(folder: string, hidden: readonly string[]): string[] {
  const real = realpathSync(folder);
  const inside = hidden.filter((path) => isInside(path, real) && path !== real);
  return listFiles(folder).filter((file) => !inside.some((path) => isInside(join(real, file), path)));
}

/** A driver may include a header of the student's that their own source does not. */
function headersOf({ driver, add_if_missing, ownHeaders = [] }: Recipe): string[] {
  return driver === undefined ? [] : [...add_if_missing.map((path) => basename(path)), ...ownHeaders];
}

function refuseOtherLanguage(path: string, recipes: readonly Recipe[]): void {
  const language = sourceLanguageOf(path);
  if (language === undefined || isProgram(path) || recipes.length === 0) return;
  const taken = recipes.map(({ source }) => source).join(' or ');
  const asScript = recipes[0]?.needsSource ? undefined : commandForScript(path);
  const otherwise = asScript === undefined ? '' : ` To run it anyway: ${asScript}`;
  throw new LanguageError(
    `${path} is in ${language.name}, which this assignment does not take. It takes ${taken}.${otherwise}`,
  );
}

function commandForScript(path: string): string | undefined {
  const recipe = sourceLanguageOf(path)?.recipe(0);
  return recipe?.command.length === 0 ? `grade -- ${recipe.run[0]} ${shellQuote(path)}` : undefined;
}

function adviceFor(path: string, recipes: readonly Recipe[]): string {
  if (/\.(zip|tar|t?gz)$/i.test(path)) return 'Unpack it and name the folder, or use: grade mark';
  const asScript = commandForScript(path);
  if (asScript !== undefined) return `Name its interpreter: ${asScript}`;
  if (isHeader(path)) return `Name the source file, such as ${recipes[0]?.source ?? 'main.c'}, or its folder.`;
  return `If it is a program, run: chmod +x ${shellQuote(path)}`;
}
