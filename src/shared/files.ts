import { isUtf8 } from 'node:buffer';
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { GradeError, reasonOf } from './errors.js';
import { PACKAGE_ROOT } from './package.js';

export const KIB = 1024;
export const MIB = KIB * KIB;

export interface TextFile {
  /** With `\n` line ends and no byte order mark. */
  text: string;
  bytes: Buffer;
}

/** Reads text as editors and spreadsheets really save it. */
export function readTextFile(path: string, maxBytes: number): TextFile {
  let bytes: Buffer;
  try {
    if (statSync(path).size > maxBytes) {
      throw new GradeError(
        `${path} is larger than the limit of ${maxBytes / MIB} MB. Check that it is the right file.`,
      );
    }
    bytes = readFileSync(path);
  } catch (error) {
    if (error instanceof GradeError) throw error;
    throw new GradeError(`Cannot read ${path}: ${reasonOf(error)}. Check the path.`);
  }
  return { text: decodeText(bytes), bytes };
}

export function decodeText(bytes: Buffer): string {
  const library = (): typeof import('./encodings.js') =>
    createRequire(import.meta.url)(join(PACKAGE_ROOT, 'dist', 'encodings.cjs'));
  const text = isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : library().decode(bytes);
  // A UTF-8 mark stays a mark when a stray byte further on has the file read as Windows-1252.
  return text.replace(/^(\uFEFF|\xef\xbb\xbf)+/, '').replace(/\r*\n|\r/g, '\n');
}

/** A reader sees the old file or the whole new one, whenever the writer is stopped. */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  { mode, outlastsPowerCut = false }: { mode?: number; outlastsPowerCut?: boolean } = {},
): void {
  const partial = `${path}.partial`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(partial, content, { mode });
    if (outlastsPowerCut) flush(partial);
    renameSync(partial, path);
    if (outlastsPowerCut) flush(dirname(path));
  } catch (error) {
    if (statOf(partial)?.isFile()) rmSync(partial, { force: true });
    throw new GradeError(`Cannot write ${path}: ${reasonOf(error)}. Fix that, then run the same command again.`);
  }
}

function flush(path: string): void {
  const file = openSync(path, 'r');
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Leaves a file that is already right as it is. */
export function writeIfChanged(path: string, content: string | Uint8Array): void {
  const bytes = Buffer.from(content);
  if (statOf(path)?.size !== bytes.length || !readFileSync(path).equals(bytes)) writeAtomically(path, bytes);
}

export function statOf(path: string | Buffer): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A container's user often has no HOME, and no entry in the list of users either. */
export function homeFolder(): string | undefined {
  try {
    return homedir() || undefined;
  } catch {
    return undefined;
  }
}

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** What archivers, editors and version control leave beside the real files. */
export function isClutter(name: string): boolean {
  return isSystemClutter(name) || /(~|\.(bak|orig|old|swp|save|tmp|dSYM))$/i.test(name);
}

/** The clutter that cannot be a person's name, as `sam.old` can. */
export function isSystemClutter(name: string): boolean {
  return /^(\.|#.*#$|~\$|__MACOSX$|__pycache__$|node_modules$|thumbs\.db$|desktop\.ini$)/i.test(name);
}

export function readHead(path: string, bytes: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const head = Buffer.alloc(bytes);
    return head.subarray(0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}
