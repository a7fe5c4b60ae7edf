import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ownCode } from '../build/own-files.js';
import { writeAtomically } from '../shared/files.js';
import { PACKAGE_ROOT, VERSION } from '../shared/package.js';
import type { CopiedFiles } from './copy.js';

/** Where a copy of the grader keeps its labs. It is inside `cases`, which a sandbox never shows. */
export const VENDORED_COURSE = 'cases/course';
/** The first of them. */
export const VENDORED_ASSIGNMENT: string = `${VENDORED_COURSE}/assignment`;

/** A copy of the grader that runs with Node alone, so that no registry is needed. Paths are relative. */
export function vendoredGrader(): CopiedFiles {
  const files = new Map<string, Buffer>();
  const manifest = { name: 'grade', version: VERSION, type: 'module', private: true };
  files.set('package.json', Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
  files.set('LICENSE', readFileSync(join(PACKAGE_ROOT, 'LICENSE')));
  for (const file of ownCode()) files.set(file, readFileSync(join(PACKAGE_ROOT, file)));
  return files;
}

/** Writes that copy into a folder of a repository. */
export function writeGrader(folder: string): void {
  // The repository's own ignore rules often name dist, and git on Windows would change the line ends.
  const files = vendoredGrader().set('.gitignore', Buffer.from('!*\n')).set('.gitattributes', Buffer.from('* -text\n'));
  rmSync(join(folder, 'dist'), { recursive: true, force: true });
  for (const [name, content] of files) writeAtomically(join(folder, name), content);
}
