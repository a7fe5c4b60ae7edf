import { readFileSync } from 'node:fs';
import type { Saved } from '../../reference/game.js';
import { reasonOf } from '../shared/errors.js';
import { writeAtomically } from '../shared/files.js';

export interface SavedFile {
  initial: Saved;
  /** Writes only what has changed. Returns the reason when it cannot: a game goes on without its best score. */
  store(saved: Saved): string | undefined;
}

/** The best scores in a file. A missing or damaged file holds none. */
export function openSaved(path: string): SavedFile {
  let last: Saved = {};
  try {
    const entries = Object.entries(JSON.parse(readFileSync(path, 'utf8')));
    last = Object.fromEntries(entries.filter((entry): entry is [string, number] => Number.isSafeInteger(entry[1])));
  } catch {
    // No game has been played here yet.
  }
  return {
    initial: last,
    store(saved) {
      if (saved === last) return undefined;
      last = saved;
      try {
        writeAtomically(path, `${JSON.stringify(saved)}\n`);
        return undefined;
      } catch (error) {
        return reasonOf(error);
      }
    },
  };
}
