// Finds a history among a student's files. Their settings and hooks, which can name programs, are never part of it.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { maxBy } from 'es-toolkit';
import { filesBelow, foldersOf, type Submitted } from '../project/submitted.js';
import { statOf } from '../shared/files.js';

/** It names another folder that holds the objects. Only its presence is used. */
const ALTERNATES = 'objects/info/alternates';
const HISTORY =
  /^(HEAD|packed-refs|shallow|(refs|reftable)\/.+|objects\/([\da-f]{2}\/[\da-f]+|pack\/[^/]+\.(pack|idx)))$/;

export type Repository =
  | { kind: 'folder'; path: string; files: string[]; borrowsObjects: boolean }
  | { kind: 'bundle'; path: string }
  /** A worktree's or a submodule's .git is a file that names another folder. */
  | { kind: 'elsewhere' };

/** `path` is below a .git folder. */
export function isHistoryFile(path: string): boolean {
  return HISTORY.test(path) || path === ALTERNATES;
}

/** The one that holds the most of the work, or else a bare one or a bundle. */
export function findRepository(work: Submitted): Repository | undefined {
  const folders = foldersOf(work.files);
  const at = (...names: string[]): string => join(work.folder, ...names);
  const largest = (some: readonly string[]): string | undefined =>
    maxBy(some, (folder) => filesBelow(work, folder).length);
  const checkout = largest(folders.filter((folder) => statOf(at(folder, '.git'))?.isDirectory()));
  const bare = largest(
    folders.filter((folder) => statOf(at(folder, 'HEAD'))?.isFile() && statOf(at(folder, 'objects'))?.isDirectory()),
  );
  if (checkout !== undefined) return historyIn(at(checkout, '.git'));
  if (bare !== undefined) return historyIn(at(bare));
  const bundle = work.files.find((file) => file.endsWith('.bundle'));
  if (bundle !== undefined) return { kind: 'bundle', path: at(bundle) };
  return folders.some((folder) => statOf(at(folder, '.git'))) ? { kind: 'elsewhere' } : undefined;
}

function historyIn(path: string): Repository {
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => HISTORY.test(name) && statOf(join(path, name))?.isFile());
  return { kind: 'folder', path, files, borrowsObjects: names.includes(ALTERNATES) };
}
