// What supervisor/files.c does, for a run with no sandbox.

import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MIB } from '../shared/files.js';
import { canRun } from './packed-files.js';
import type { Files, RunBits } from './types.js';

/** The highest limit on files, and room for a case's data both ways. */
const MOST_BYTES = 192 * MIB;

/** The program may run as another user, who must be able to change them. */
export function writeFiles(folder: string, files: Files, runBits?: RunBits): void {
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(join(folder, dirname(path)), { recursive: true });
    for (let parent = dirname(path); parent !== '.'; parent = dirname(parent)) chmodSync(join(folder, parent), 0o777);
    writeFileSync(join(folder, path), bytes, 'latin1');
    chmodSync(join(folder, path), canRun(path, bytes, runBits) ? 0o777 : 0o666);
  }
}

/** A link could lead to a file that only the grader may read, so none is followed. */
export function readFiles(folder: string): Files {
  const files: [string, string][] = [];
  let room = MOST_BYTES;
  const read = (path: string): void => {
    try {
      const stats = lstatSync(join(folder, path));
      if (stats.isDirectory()) for (const name of readdirSync(join(folder, path))) read(join(path, name));
      if (!stats.isFile() || stats.size > room) return;
      room -= stats.size;
      files.push([path, readFileSync(join(folder, path), 'latin1')]);
    } catch {
      // What the program has made unreadable counts as not written.
    }
  };
  read('');
  return Object.fromEntries(files);
}
