import { chmodSync, copyFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sum } from 'es-toolkit';
import { SubmissionError } from '../shared/errors.js';
import { decodeText, isClutter, MIB, readHead } from '../shared/files.js';
import type { Recipe } from '../shared/recipe.js';
import { byCodePoint } from '../shared/text.js';

export const MAX_SUBMISSION_FILES = 5000;
export const MAX_STAGED_BYTES: number = 256 * MIB;
export const MAX_SOURCE_BYTES: number = 2 * MIB;

export type { Recipe };

/** Regular files below a folder, as relative paths. Links are left out, as they could lead anywhere. */
export function listFiles(folder: string, below = '', found: string[] = []): string[] {
  for (const entry of readdirSync(join(folder, below), { withFileTypes: true })) {
    if (isClutter(entry.name)) continue;
    if (entry.isDirectory()) listFiles(folder, join(below, entry.name), found);
    if (entry.isFile()) found.push(join(below, entry.name));
    if (found.length > MAX_SUBMISSION_FILES) {
      throw new SubmissionError(
        `${folder} holds more than ${MAX_SUBMISSION_FILES} files. Name a smaller folder, or one file.`,
      );
    }
  }
  return below === '' ? found.sort(byCodePoint) : found;
}

export function readSource(path: string): string {
  return readHead(path, Math.min(statSync(path).size, MAX_SOURCE_BYTES)).toString('latin1');
}

export function readSourceText(path: string): string {
  return decodeText(readHead(path, Math.min(statSync(path).size, MAX_SOURCE_BYTES)));
}

export function isElf(path: string): boolean {
  return readHead(path, 4).toString('latin1') === '\x7fELF';
}

/** By content, as archives and downloads lose the executable bit. */
export function isProgram(path: string): boolean {
  const head = readHead(path, 20);
  const magic = head.toString('hex', 0, 4);
  const isObjectFile = magic === '7f454c46' && (head[16] === 1 || /\.so[.\d]*$/.test(path));
  return !isObjectFile && /^(7f454c46|cffaedfe|2321|efbbbf23)/.test(magic);
}

/** Copies files to where any user can read them, whatever modes and umask they came with. */
export function stage(folder: string, files: readonly string[], target: string): void {
  if (sum(files.map((file) => statSync(join(folder, file)).size)) > MAX_STAGED_BYTES) {
    throw new SubmissionError(
      `${folder} holds more than ${MAX_STAGED_BYTES / MIB} MB. Name a smaller folder, or one file.`,
    );
  }
  makeOpenFolder(target);
  for (const file of files) {
    makeOpenFolder(dirname(join(target, file)));
    copyFileSync(join(folder, file), join(target, file));
    chmodSync(join(target, file), 0o755);
  }
}

export function writeOpenFile(path: string, content: Uint8Array): void {
  makeOpenFolder(dirname(path));
  writeFileSync(path, content);
  chmodSync(path, 0o644);
}

export function makeOpenFolder(path: string): void {
  const first = mkdirSync(path, { recursive: true });
  for (let made = path; first !== undefined && made.length >= first.length; made = dirname(made))
    chmodSync(made, 0o755);
}
