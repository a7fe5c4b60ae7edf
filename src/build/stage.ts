import { chmodSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, relative } from 'node:path';
import { mapValues, sum } from 'es-toolkit';
import { inSameLanguage, isHeader, sourceLanguageOf } from '../languages/index.js';
import { GradeError, reasonOf, SubmissionError } from '../shared/errors.js';
import { withFacts } from '../shared/facts.js';
import { decodeText, isInside, MIB } from '../shared/files.js';
import { RENAMED_MAIN } from '../shared/recipe.js';
import { bytesOf } from '../shared/text.js';
import { driverFileOf, importedNames, includedName } from './driver.js';
import { fitsRecipe } from './entries.js';
import { isOwnHeader, withImported } from './imports.js';
import { MAX_SOURCE_BYTES, type Recipe, readSource, writeOpenFile } from './submission.js';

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
  for (const path of [...recipe.always_add, ...recipe.add_if_missing])
    writeOpenFile(join(target, stagedName(path)), ourFile(path, recipe, ours));
  const taken = recipe.always_add.map(stagedName);
  const { stagedAs } = sourceLanguageOf(entry)?.files ?? {};
  const root = rootOf(source);
  for (const file of chooseFiles(source)) {
    const bytes = readFileSync(join(folder, file));
    const text = withOurSpelling(forceDefines(decodeText(bytes), recipe.defines), ours);
    const wanted = namesFor({ file, text, root }, source, ours).filter(
      (name) => file === entry || !taken.includes(name),
    );
    for (const name of wanted.map((one) => (taken.includes(one) ? `submitted-${one}` : one))) {
      writeOpenFile(join(target, name), stagedAs?.({ bytes, text }, recipe) ?? Buffer.from(text));
      names.set(name, file);
    }
  }
  for (const file of importedData(source))
    if (!taken.includes(relative(root, file)))
      writeOpenFile(join(target, relative(root, file)), readFileSync(join(folder, file)));
  const absent = recipe.ownHeaders?.find((header) => !names.has(header));
  if (absent !== undefined)
    throw new SubmissionError(
      `${absent} was not handed in, and the tests need it. If students are given it, the teacher must list it under provided.`,
    );
  chmodSync(target, 0o777);
  return names;
}

/** As bytes, so that a file which is not text stays as it is. */
function ourFile(path: string, { facts = {}, defines }: Recipe, ours: readonly string[]): Buffer {
  const followed = withOurSpelling(withFacts(readOurFile(path), mapValues(facts, bytesOf)), ours);
  return Buffer.from(forceDefines(followed, mapValues(defines, bytesOf)), 'latin1');
}

/** The folder of the student's that becomes that of the build: the entry's own, unless an import leads up out of it. */
function rootOf({ folder, files, entry }: Source): string {
  const needed = sourceLanguageOf(entry)?.files?.importsByPath ? withImported(folder, [entry], files) : [];
  let root = dirname(entry);
  while (!needed.every((file) => isInside(file, root))) root = dirname(root);
  return root;
}

function importedData({ folder, files, entry }: Source): string[] {
  const endings = sourceLanguageOf(entry)?.files?.importsByPath?.data;
  return endings ? withImported(folder, [entry], files).filter((file) => endings.includes(extname(file))) : [];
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

function namesFor(
  { file, text, root }: { file: string; text: string; root: string },
  { folder, entry, recipe }: Source,
  ours: readonly string[],
): string[] {
  const path = isInside(file, root) ? relative(root, file) : isHeader(file) ? basename(file) : join('other', file);
  const ownName = sourceLanguageOf(file)?.files?.nameFor?.(file, text);
  if (ownName !== undefined) return [join(dirname(path), ownName)];
  const included = file === entry ? includedName(recipe) : undefined;
  if (included !== undefined) return [included];
  // Windows and macOS ignore letter case; the compiler here does not, and takes .C for another language.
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
    (file) => file !== entry && inSameLanguage(file, entry) && !entryText.includes(`"${file}"`),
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
