import { readFileSync, statSync } from 'node:fs';
import { decodeText, KIB, readHead } from '../shared/files.js';

/** It holds nothing, or only white space. */
export function isEmptyFile(path: string): boolean {
  return statSync(path).size < KIB && decodeText(readFileSync(path)).trim() === '';
}

export function isPdf(path: string): boolean {
  return readHead(path, KIB).includes('%PDF-');
}
