import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { Host } from '../run/host.js';
import { isExecutable } from '../run/tools.js';
import { GradeError } from '../shared/errors.js';
import { isClutter, isInside, statOf } from '../shared/files.js';
import { endingOf, usesMake } from '../shared/recipe.js';
import { shellQuote } from '../shared/text.js';
import { findEntries } from './entries.js';
import {
  fitsRecipe,
  isHeader,
  isOwnHeader,
  isProgram,
  listFiles,
  type Recipe,
  readSource,
  withImports,
} from './submission.js';

const SOURCE_FILE = /\.(c|cc|cpp|cxx|java|py)$/i;

/** The source is in a language that no recipe takes. */
export class LanguageError extends GradeError {}

export interface Listed {
  folder: string;
  files: readonly string[];
  entry: string;
  recipe?: Recipe;
}

/** Works out what a path that the user typed holds. */
export function listTarget(path: string, recipes: readonly Recipe[], host: Host): Listed {
  const stats = statOf(path);
  if (stats === undefined)
    throw new GradeError(`${path} does not exist. Give the path of a program, a source file or a folder.`);
  if (stats.isDirectory()) {
    const files = visibleFiles(path, host);
    const [entry, rival] = findEntries(path, files, recipes);
    if (entry === undefined) {
      throw new GradeError(
        `${path} holds no ${recipes[0]?.source ?? 'source'} and no executable. Check the folder, or name the file.`,
      );
    }
    if (rival !== undefined)
      throw new GradeError(`${path} holds both ${entry.file} and ${rival.file}. Name the one to mark.`);
    return { folder: path, files, entry: entry.file, recipe: entry.recipe };
  }
  if (!stats.isFile())
    throw new GradeError(`${path} is not an ordinary file. Give the path of a program or a source file.`);
  const recipe = recipes.find((known) => fitsRecipe(basename(path), known));
  if (recipe !== undefined && (recipe.needsSource || !(isExecutable(path) && isProgram(path)))) {
    const files = usesMake(recipe) ? visibleFiles(dirname(path), host) : sourceAndNeighbours(path, host);
    return { folder: dirname(path), files: [...new Set([basename(path), ...files])], entry: basename(path), recipe };
  }
  if (SOURCE_FILE.test(path) && !isProgram(path) && recipes.length > 0) {
    const taken = recipes.map(({ source }) => source).join(' or ');
    const otherwise =
      /\.py$/i.test(path) && !recipes[0]?.needsSource ? ` To run it anyway: grade -- python3 ${shellQuote(path)}` : '';
    throw new LanguageError(
      `${path} is in a language that this assignment does not take. It takes ${taken}.${otherwise}`,
    );
  }
  if (!isExecutable(path)) throw new GradeError(`${path} is not executable. ${adviceFor(path, recipes)}`);
  const real = realpathSync(path);
  return { folder: dirname(real), files: withImports(real, host.hidden), entry: basename(real) };
}

export function visibleFiles(folder: string, host: Host): string[] {
  const real = realpathSync(folder);
  const hidden = host.hidden.filter((path) => isInside(path, real) && path !== real);
  return listFiles(folder).filter((file) => !hidden.some((path) => isInside(join(real, file), path)));
}

/** The compiler may see the files beside a source file, but only those that it could need. */
function sourceAndNeighbours(path: string, { hidden }: Host): string[] {
  const neighbours = readdirSync(dirname(path)).filter(
    (name) =>
      !isClutter(name) &&
      statOf(join(dirname(path), name))?.isFile() &&
      !hidden.includes(realpathSync(join(dirname(path), name))),
  );
  const chosen = new Set([basename(path), ...neighbours.filter((name) => isOwnHeader(name, path))]);
  for (const file of chosen) {
    const words = new Set(
      readSource(join(dirname(path), file))
        .toLowerCase()
        .split(/[^\w-]+/),
    );
    for (const name of neighbours) {
      const isSource = isHeader(name) || endingOf(name) === endingOf(path);
      if (isSource && words.has(basename(name, extname(name)).toLowerCase())) chosen.add(name);
    }
  }
  return [...chosen];
}

function adviceFor(path: string, recipes: readonly Recipe[]): string {
  if (/\.(zip|tar|t?gz)$/i.test(path)) return 'Unpack it and name the folder, or use: grade mark';
  if (/\.py$/i.test(path)) return `Name its interpreter: grade -- python3 ${shellQuote(path)}`;
  if (/\.h$/i.test(path)) return `Name the source file, such as ${recipes[0]?.source ?? 'main.c'}, or its folder.`;
  return `If it is a program, run: chmod +x ${shellQuote(path)}`;
}
