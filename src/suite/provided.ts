import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { statOf } from '../shared/files.js';
import type { ProgramRules } from './rules.js';

/** The teacher's files that a student's code is built with, but for the driver. Its headers need not be listed. */
export function providedFiles({ driver, provided = [] }: ProgramRules, folder: string): string[] {
  const isThere = (name: string): boolean => statOf(resolve(folder, name))?.isFile() === true;
  const files = new Set([...(driver === undefined ? [] : [driver]), ...provided]);
  for (const file of files) {
    const text = isThere(file) ? readFileSync(resolve(folder, file), 'latin1') : '';
    for (const [, header = ''] of text.matchAll(/^\s*#\s*include\s*"([\w.-]+\.(?:h|hpp))"/gm))
      if (isThere(join(dirname(file), header))) files.add(join(dirname(file), header));
  }
  return [...files].filter((file) => file !== driver);
}
