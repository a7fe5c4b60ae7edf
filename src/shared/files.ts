import { isUtf8 } from 'node:buffer';
import {
  closeSync,
  constants,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import { once } from 'es-toolkit';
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

/** Nothing when the file is absent or damaged. */
export function readJson<Value>(path: string, schema: { parse(data: unknown): Value }): Value | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

/** The libraries that tell these apart either misread a short name, or take longer to load than a command to run. */
export function encodingOf(bytes: Buffer): 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252' {
  const [first, second] = bytes;
  if (second === 0 || (first === 0xff && second === 0xfe)) return 'utf-16le';
  if (first === 0 || (first === 0xfe && second === 0xff)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

export function decodeText(bytes: Buffer): string {
  // Without `stream`, Node 20 reads Windows-1252 as Latin-1.
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes, { stream: true });
  // A UTF-8 mark stays a mark when a stray byte further on has the file read as Windows-1252.
  return text.replace(/^(\uFEFF|\xef\xbb\xbf)+/, '').replace(/\r*\n|\r/g, '\n');
}

/** A reader sees the old file or the whole new one, whenever the writer is stopped. */
export function writeAtomically(path: string, content: string | Uint8Array, { outlastsPowerCut = false } = {}): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const old = lstatSync(path, { throwIfNoEntry: false });
    // The library would write through a link, and one in a student's folder could lead anywhere.
    if (old?.isSymbolicLink()) rmSync(path);
    const mode = old?.isFile() ? old.mode | constants.S_IWUSR : undefined;
    // Its own write does not notice a disk that fills part of the way through.
    const tmpfileCreated = (draft: string): void => writeFileSync(draft, content);
    atomicWriter().sync(path, '', { mode, fsync: outlastsPowerCut, tmpfileCreated });
    if (outlastsPowerCut) flushFolder(dirname(path));
  } catch (error) {
    throw new GradeError(`Cannot write ${path}: ${reasonOf(error)}. Fix that, then run the same command again.`);
  }
}

/** Bundled apart from the command, as most runs write nothing. */
const atomicWriter = once((): typeof import('write-file-atomic') =>
  createRequire(import.meta.url)(join(PACKAGE_ROOT, 'dist', 'write-file-atomic.cjs')),
);

/**
 * Removes what writers that were killed left in a folder, which the caller has locked. A draft has its file's name and a
 * long random number. A person's dated copy may too, so only what holds nothing beyond that file goes.
 */
export function removeDrafts(folder: string): void {
  for (const name of readdirSync(folder).filter((one) => /\.\d{9,10}$/.test(one))) {
    const [draft, file] = [join(folder, name), join(folder, basename(name, extname(name)))];
    if (!statOf(draft)?.isFile() || !statOf(file)?.isFile()) continue;
    const drafted = readFileSync(draft);
    if (readHead(file, drafted.length).equals(drafted)) rmSync(draft);
  }
}

function flushFolder(path: string): void {
  const folder = openSync(path, 'r');
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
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

/** Those of the paths that exist, with no link in them. */
export function realPaths(paths: readonly (string | undefined)[]): string[] {
  return paths.flatMap((path) => (path && statOf(path) ? [realpathSync(path)] : []));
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
