// Finds a student's work on one assignment, whichever way it is marked and however it was handed in.

import { realpathSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { type Entry, findEntries, fitsRecipe } from '../build/entries.js';
import { withImported, withNeighbours } from '../build/imports.js';
import { listFiles, readSource } from '../build/submission.js';
import { type Listed, listTarget, onlyEntry, visibleFiles } from '../build/target.js';
import { inSameLanguage } from '../languages/index.js';
import type { Framework } from '../project/framework.js';
import type { Submitted } from '../project/submitted.js';
import { GradeError, SubmissionError } from '../shared/errors.js';
import { isInside, statOf } from '../shared/files.js';
import { plainName } from '../shared/recipe.js';
import { someOf } from '../shared/text.js';
import { type Assignment, testRulesOf } from '../suite/assignment.js';
import { isOfOtherLab, isOfThisLab } from '../suite/course.js';
import { recipesOf } from '../suite/recipes.js';
import type { TestFolders } from '../suite/rules.js';
import { frameworkOf, languageOfTests, taskNamesOf } from './unit-tests/teacher-tests.js';

/** With unit tests, or marks by hand, nothing starts a program, and `entry` is empty. */
export interface Project extends Listed {
  /** What a person should know of the choice that was made. */
  concerns: string[];
}

/** `work` is a path that the user typed, or all that one student of a class handed in. `hidden` paths are nobody's work. */
export function findProject(work: string | Submitted, assignment: Assignment, hidden: readonly string[]): Project {
  const folders = testRulesOf(assignment);
  if (typeof work === 'string' && !statOf(work)?.isDirectory()) {
    const listed = folders ? aroundFile(work, assignment, folders) : listTarget(work, recipesOf(assignment), hidden);
    return { ...listed, concerns: [] };
  }
  const { folder, files } = typeof work === 'string' ? inFolder(work, assignment, hidden) : work;
  if (assignment.parts.length === 0) {
    if (files.length === 0) throw new SubmissionError('no file was found');
    return { folder, files, entry: '', concerns: [] };
  }
  const isSource = folders ? frameworkOf(assignment).isSource : isBuiltBy(assignment);
  const own = withoutOtherLabs({ folder, files }, assignment, isSource);
  if (folders !== undefined) {
    const needed = withImported(folder, own.filter(isSource), files);
    return {
      folder,
      files: files.filter((file) => own.includes(file) || needed.includes(file)),
      entry: '',
      concerns: [],
    };
  }
  const entries = findEntries(folder, own, recipesOf(assignment));
  if (typeof work === 'string')
    return { folder, files, ...onlyEntry(folder, entries, recipesOf(assignment)), concerns: [] };
  const entry = onlyHandedIn(entries);
  const rivals = otherVersions({ folder, files: own }, entry).map(nameIn);
  const concerns = rivals.length > 0 ? [`${nameIn(entry.file)} was marked, and not ${someOf(rivals, 5)}`] : [];
  return { folder, files, entry: entry.file, recipe: entry.recipe, concerns };
}

/** Another lab's source is no work on this one, and nor are the helpers that it brings in. */
function withoutOtherLabs(
  { folder, files }: Submitted,
  assignment: Assignment,
  isSource: Framework['isSource'],
): string[] {
  const others = files.filter((file) => isOfOtherLab(file, assignment));
  const theirs = withImported(folder, others.filter(isSource), files).filter((file) => !isOfThisLab(file, assignment));
  const own = files.filter((file) => !others.includes(file) && !theirs.includes(file));
  if (others.some(isSource) && !own.some(isSource))
    throw new SubmissionError(
      `no work for ${assignment.name} was found: ${someOf(others.filter(isSource).map(nameIn), 5)} is for another lab`,
    );
  return own;
}

function isBuiltBy(assignment: Assignment): Framework['isSource'] {
  return (file) => assignment.builds.some(({ source }) => inSameLanguage(file, source));
}

/** The teacher's solution counts only where there is no other, which is when the teacher tries it. */
function inFolder(folder: string, assignment: Assignment, hidden: readonly string[]): Submitted {
  const folders = testRulesOf(assignment);
  if (folders === undefined) return { folder, files: visibleFiles(folder, hidden) };
  const real = realpathSync(folder);
  const outside = (files: readonly string[], path: string): string[] =>
    statOf(path) ? files.filter((file) => !isInside(join(real, file), realpathSync(path))) : [...files];
  const files = outside(listFiles(folder), folders.tests);
  const others = outside(files, folders.reference);
  return { folder, files: others.some(frameworkOf(assignment).isSource) ? others : files };
}

/** For unit tests, one source file brings along those that it could need. */
function aroundFile(path: string, assignment: Assignment, folders: TestFolders): Listed {
  const { tests: framework, endings } = languageOfTests(assignment);
  const next = `Give the folder of your project, or its ${endings[0]} file.`;
  if (statOf(path) === undefined) throw new GradeError(`${path} does not exist. ${next}`);
  if (!framework.isSource(path)) throw new GradeError(`${path} is not source that ${framework.name} can test. ${next}`);
  const root = framework.rootOf(path);
  if (root !== undefined) return { ...inFolder(root, assignment, []), entry: '' };
  const others = framework.filesBeside(path, taskNamesOf(assignment, folders));
  return { folder: dirname(path), files: withNeighbours(path, [], others), entry: '' };
}

function onlyHandedIn(entries: readonly Entry[]): Entry {
  const [entry, rival] = entries;
  if (entry === undefined) throw new SubmissionError('no source file or executable was found');
  if (rival === undefined) return entry;
  const names = entries.slice(0, 5).map(({ file }) => nameIn(file));
  throw new SubmissionError(`ambiguous, ${entries.length} candidates: ${names.join(' and ')}`);
}

/** Other sources that start a program, such as the `0x800 (1).c` of a second download, which may be the newer one. */
function otherVersions({ folder, files }: Submitted, { file: chosen, recipe }: Entry): string[] {
  if (recipe === undefined) return [];
  const stem = basename(chosen, extname(chosen)).toLowerCase();
  const own = readSource(join(folder, chosen));
  // Beside a file with the very name that was asked for, one with quite another is another program.
  const isNamed = recipe.names?.includes(plainName(basename(chosen)));
  return files.filter((file) => {
    if (isNamed && !basename(file).toLowerCase().includes(stem)) return false;
    const text = fitsRecipe(file, recipe) ? readSource(join(folder, file)) : own;
    return text !== own && (new RegExp(recipe.entry).test(text) || basename(file).toLowerCase().startsWith(`${stem} `));
  });
}

/** An archive inside a submission is unpacked beside itself. */
function nameIn(file: string): string {
  return file.replaceAll('.contents/', '/');
}
