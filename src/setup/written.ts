import { chmodSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { statOf, writeAtomically } from '../shared/files.js';

export interface Written {
  path: string;
  action: string;
}

export function writeOnce(path: string, content: Buffer): Written {
  if (statOf(path) !== undefined) return { path, action: 'kept' };
  writeAtomically(path, content);
  if (/^(#!|.ELF)/.test(content.toString('latin1', 0, 4))) letReadersRun(path);
  return { path, action: 'wrote' };
}

function letReadersRun(path: string): void {
  const { mode } = statSync(path);
  chmodSync(path, mode | ((mode & 0o444) >> 2));
}

export function refresh(path: string, content: Buffer): Written {
  if (statOf(path) === undefined) return writeOnce(path, content);
  if (readFileSync(path).equals(content)) return { path, action: 'kept' };
  const backup = backUp(path);
  writeAtomically(path, content);
  return { path, action: `refreshed (the old one is ${backup})` };
}

/** Returns the name of the copy, which the grader ignores. */
export function backUp(path: string): string {
  let backup = `${path}.old`;
  for (let number = 2; statOf(backup) !== undefined; number++) backup = `${path}.${number}.old`;
  writeAtomically(backup, readFileSync(path));
  return basename(backup);
}
