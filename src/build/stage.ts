import { chmodSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { mapValues, sum } from 'es-toolkit';
import { GradeError, reasonOf, SubmissionError } from '../shared/errors.js';
import { withFacts } from '../shared/facts.js';
import { decodeText, isInside, MIB } from '../shared/files.js';
import { endingOf } from '../shared/recipe.js';
import { bytesOf } from '../shared/text.js';
import { driverFileOf, importedNames, includedName, RENAMED_MAIN, withoutMain } from './driver.js';
import { withImported } from './imports.js';
import { javaFileName } from './java-names.js';
import { forPython } from './python-source.js';
import {
  fitsRecipe,
  isHeader,
  isOwnHeader,
  MAX_SOURCE_BYTES,
  type Recipe,
  readSource,
  writeOpenFile,
} from './submission.js';

const MAX_TOTAL_SOURCE_BYTES = 16 * MIB;

export interface Source {
  folder: string;
  files: readonly string[];
  entry: string;
  recipe: Recipe;
}

/**
 * Lays out the student's files and ours for a build. Returns the student's, by the name that the compiler will see, with the
 * name that each was handed in under.
 */
export function stageSource(source: Source, target: string): Map<string, string> {
  const { folder, entry, recipe } = source;
  const ours = [...recipe.always_add, ...recipe.add_if_missing].map((path) => basename(path));
  const names = new Map<string, string>();
  const stagedName = (path: string): string =>
    (basename(path) === recipe.driver?.file && driverFileOf(source)) || basename(path);
  for (const path of [...recipe.always_add, ...recipe.add_if_missing]) {
    // As bytes, so that a file which is not text stays as it is.
    const followed = withOurSpelling(withFacts(readOurFile(path), mapValues(recipe.facts ?? {}, bytesOf)), ours);
    const bytes = Buffer.from(forceDefines(followed, mapValues(recipe.defines, bytesOf)), 'latin1');
    writeOpenFile(join(target, stagedName(path)), bytes);
  }
  const taken = recipe.always_add.map(stagedName);
  for (const file of chooseFiles(source)) {
    const bytes = readFileSync(join(folder, file));
    const text = withOurSpelling(forceDefines(decodeText(bytes), recipe.defines), ours);
    for (const name of namesFor(file, text, source, ours)) {
      if (taken.includes(name) && file !== entry) continue;
      const staged = taken.includes(name) ? `submitted-${name}` : name;
      writeOpenFile(
        join(target, staged),
        endingOf(file) === '.py' ? forPython(bytes) : Buffer.from(withoutMain(text, recipe)),
      );
      names.set(staged, file);
    }
  }
  const absent = recipe.ownHeaders?.find((header) => !names.has(header));
  if (absent !== undefined)
    throw new SubmissionError(
      `${absent} was not handed in, and the tests need it. If students are given it, the teacher must list it under provided.`,
    );
  chmodSync(target, 0o777);
  return names;
}

/** Later files win over earlier ones of the same name: the entry's own folder comes last, and the entry and its header last of all. */
function chooseFiles({ folder, files, entry, recipe }: Source): string[] {
  const sizeOf = (file: string): number => statSync(join(folder, file)).size;
  const isText = (file: string): boolean => fitsRecipe(file, recipe) || isHeader(file);
  const sources = files.filter((file) => isText(file) && (file === entry || sizeOf(file) <= MAX_SOURCE_BYTES));
  if (sizeOf(entry) > MAX_SOURCE_BYTES || sum(sources.map(sizeOf)) > MAX_TOTAL_SOURCE_BYTES) {
    throw new SubmissionError(
      `Source is limited to ${MAX_SOURCE_BYTES / MIB} MB a file and ${MAX_TOTAL_SOURCE_BYTES / MIB} MB in all. Remove what is not needed.`,
    );
  }
  const nearness = (file: string): number =>
    2 * Number(isInside(file, dirname(entry))) + Number(file === entry || isOwnHeader(file, entry));
  return sources.toSorted((left, right) => nearness(left) - nearness(right));
}

function namesFor(file: string, text: string, { folder, entry, recipe }: Source, ours: readonly string[]): string[] {
  const root = dirname(entry);
  const path = isInside(file, root) ? relative(root, file) : /\.h$/i.test(file) ? basename(file) : join('other', file);
  if (endingOf(file) === '.java') return [join(dirname(path), javaFileName(file, text))];
  const included = file === entry ? includedName(recipe) : undefined;
  if (included !== undefined) return [included];
  // Windows and macOS ignore letter case; the compiler here does not, and takes .C for C++.
  const name =
    ours.find((our) => our.toLowerCase() === path.toLowerCase()) ?? path.replace(/\.[CH]$/, (end) => end.toLowerCase());
  // A header that was renamed together with its source is still included by its old name.
  const wasRenamed = isOwnHeader(file, entry) && !readSource(join(folder, entry)).includes(`"${basename(file)}"`);
  const oldNames = wasRenamed ? ours.filter((our) => isOwnHeader(our, recipe.source)) : [];
  return [name, ...oldNames, ...(file === entry ? importedNames(recipe) : [])];
}

/** Rewrites in place, so that line numbers stay true. */
function forceDefines(text: string, defines: Readonly<Record<string, string>>): string {
  return text.replace(/^([ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+)(\w+|\(\w+\))/gm, (whole, start: string, name: string) =>
    Object.hasOwn(defines, name) ? start + defines[name] : whole,
  );
}

/** A course may have installed its headers, so that `<course.h>` finds them too. */
export function withOurSpelling(text: string, ours: readonly string[]): string {
  return text.replace(/^([ \t]*#[ \t]*include[ \t]*)["<]([^">\n]+)[">]/gm, (whole, start: string, name: string) => {
    const our = ours.find((one) => one.toLowerCase() === name.toLowerCase());
    // Our `Math.h` is not the system's <math.h>.
    return our === undefined || (whole.endsWith('>') && our !== name) ? whole : `${start}"${our}"`;
  });
}

/** With one character for each byte. */
export function readOurFile(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch (error) {
    throw new GradeError(`The assignment's build needs ${path}, but ${reasonOf(error)}. Correct the assignment file.`);
  }
}

/** The submission's other source files that could belong to the same program, by whether they have a main. */
export function helperFiles(
  target: string,
  files: readonly string[],
  entry: string,
  recipe: Recipe,
): { helpers: string[]; withMain: string[] } {
  const entryText = readSource(join(target, entry));
  const others = files.filter(
    (file) => file !== entry && endingOf(file) === endingOf(entry) && !entryText.includes(`"${file}"`),
  );
  const withMain = others.filter((file) =>
    new RegExp(`${recipe.entry}|${RENAMED_MAIN}`).test(readSource(join(target, file))),
  );
  return { helpers: others.filter((file) => !withMain.includes(file)), withMain };
}

/** The staged files that are part of the program: those that were compiled, and all that they bring in. */
export function usedFiles(target: string, staged: readonly string[], compiled: readonly string[]): string[] {
  const used = withImported(target, compiled, staged);
  return staged.filter((file) => used.includes(file));
}
