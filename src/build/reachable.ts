import { join } from 'node:path';
import { readSourceText } from './submission.js';

/** Tells which other files a source file leads to. */
export type Relation = (file: string, text: string) => (other: string) => boolean;

/** The files among `files` that these lead to, at any remove, and themselves. Paths are relative to `folder`. */
export function reachable(
  folder: string,
  starts: readonly string[],
  files: readonly string[],
  relation: Relation,
): string[] {
  const found = new Set(starts);
  for (const file of found)
    for (const other of files.filter(relation(file, readSourceText(join(folder, file))))) found.add(other);
  return [...found];
}
