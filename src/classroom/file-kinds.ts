import { readFileSync, statSync } from 'node:fs';
import { decodeText, KIB, readHead } from '../shared/files.js';

export const VIDEO = /\.(mp4|m4v|mov|mkv|webm|avi|wmv|mp2|mpe?g)$/i;

/** It holds nothing, or only white space. */
export function isEmptyFile(path: string): boolean {
  return statSync(path).size < KIB && decodeText(readFileSync(path)).trim() === '';
}

export function isPdf(path: string): boolean {
  return readHead(path, KIB).includes('%PDF-');
}
