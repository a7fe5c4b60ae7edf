import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sourceLanguageOf } from '../languages/index.js';
import { statOf } from '../shared/files.js';
import { memoised } from '../shared/memo.js';
import { plainName } from '../shared/recipe.js';
import type { Assignment } from './assignment.js';
import { FOLDER_NAME_FILE } from './copies.js';

export function folderNameOf({ folder }: Assignment): string {
  const kept = join(folder, FOLDER_NAME_FILE);
  return statOf(kept)?.isFile() ? readFileSync(kept, 'utf8').trim() : basename(folder);
}

/** What a student's file or folder for this assignment is likely to be called, the likeliest first. */
export const namesOf: (assignment: Assignment) => string[] = memoised((assignment) => {
  const { file, make, reference } = assignment.kind === 'program' ? assignment.program : {};
  const files = [make, ...assignment.kit.student, reference, ...solutionFilesOf(assignment)].map((path = '') =>
    basename(path),
  );
  return [...new Set([file ?? '', assignment.name, folderNameOf(assignment), ...files].map(plainName))].filter(
    (name) => name !== '',
  );
});

function solutionFilesOf(assignment: Assignment): string[] {
  const folder = assignment.kind === 'tests' ? assignment.unitTests.reference : '';
  return statOf(folder)?.isDirectory()
    ? readdirSync(folder)
        .filter((name) => sourceLanguageOf(name)?.tests)
        .sort()
    : [];
}
