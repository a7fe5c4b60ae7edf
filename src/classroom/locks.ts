import { closeSync, fchmodSync, fstatSync, mkdirSync, openSync, readdirSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { GradeError, reasonOf } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { PACKAGE_ROOT } from '../shared/package.js';

const RETRY_MS = 15;
const READ_AND_WRITE = 0o666;

/** Writers of a marks folder take turns. The reviews have a lock of their own, so that no save waits for a run. */
export interface Lock {
  out: string;
  of: 'marks' | 'reviews';
  /** Shards write different students, so they can hold it together. */
  isShared?: boolean;
  onNotice?: (notice: string) => void;
}

/** The system drops the lock when its holder ends, so a kill leaves nothing to clear away. */
export async function withLock<Value>(lock: Lock, work: () => Value | Promise<Value>): Promise<Value> {
  const isNew = statOf(lock.out) === undefined;
  let file = tryLock(lock);
  if (file === undefined) lock.onNotice?.(`Another grade command is writing to ${lock.out}. Waiting for it to end.`);
  while (file === undefined) {
    await setTimeout(RETRY_MS);
    file = tryLock(lock);
  }
  try {
    return await work();
  } finally {
    // A command that was refused leaves no folder behind.
    const isUnused = isNew && !lock.isShared && statOf(lock.out) && readdirSync(lock.out).length === 1;
    if (isUnused) rmSync(lock.out, { recursive: true });
    closeSync(file);
  }
}

/** For code that cannot await. */
export function withLockSync<Value>(lock: Lock, work: () => Value, mostMs: number = Number.POSITIVE_INFINITY): Value {
  const deadline = Date.now() + mostMs;
  let file = tryLock(lock);
  while (file === undefined) {
    if (Date.now() > deadline) throw new GradeError(`Another grade command is still writing to ${lock.out}.`);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    file = tryLock(lock);
  }
  try {
    return work();
  } finally {
    closeSync(file);
  }
}

/** The open file that holds the lock, or nothing while another holds it. */
function tryLock({ out, of, isShared = false, onNotice }: Lock): number | undefined {
  const path = join(out, `.${of}.lock`);
  const file = openLockFile(out, path);
  try {
    // The file that was opened may have been removed meanwhile, with its folder.
    if (loadLibrary().tryLock(file, 0, 0, { shared: isShared }) && fstatSync(file).ino === statOf(path)?.ino)
      return file;
  } catch (error) {
    const [reason] = reasonOf(error).split('\n');
    onNotice?.(`${out} cannot be locked here (${reason}). Let only one grade command write to it at a time.`);
    return file;
  }
  closeSync(file);
  return undefined;
}

function loadLibrary(): { tryLock(file: number, offset: 0, length: 0, options: { shared: boolean }): boolean } {
  // Node crashes on a compiled library that is too new for it. For that reason, too, the library's version is pinned.
  if (Number(process.versions.napi) < 9) throw new GradeError('that needs Node 20.3 or later');
  return createRequire(import.meta.url)(join(PACKAGE_ROOT, 'dist', 'lock', 'index.cjs'));
}

function openLockFile(out: string, path: string): number {
  try {
    mkdirSync(out, { recursive: true });
    const isNew = statOf(path) === undefined;
    const file = openSync(path, 'a+');
    // Whoever may write in the folder must be able to lock it.
    if (isNew && fstatSync(file).uid === process.getuid?.()) fchmodSync(file, statSync(out).mode & READ_AND_WRITE);
    return file;
  } catch (error) {
    throw new GradeError(`Cannot write to ${out}: ${reasonOf(error)}. Fix that, then run the same command again.`);
  }
}
