import { createHash } from 'node:crypto';
import { accessSync, constants, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import findOnPath from 'which';
import { errorCode } from '../shared/errors.js';
import { statOf } from '../shared/files.js';

export function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter((folder) => folder !== '');
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statOf(path)?.isFile() ?? false;
  } catch {
    return false;
  }
}

/** Finds a program as a shell would. */
export function which(name: string): string | undefined {
  const path = findOnPath.sync(name, { nothrow: true });
  return path === null ? undefined : resolve(path);
}

const SYSTEM_COMPILERS = ['cc', 'gcc', 'clang'];

export function findCompiler(): string | undefined {
  return findNamed({ variable: 'CC', names: SYSTEM_COMPILERS });
}

export function findSystemCompiler(): string | undefined {
  return firstInstalled(SYSTEM_COMPILERS);
}

/** The program that an environment variable names, or else the first of these that is installed. */
export function findNamed({ variable, names }: { variable: string; names: readonly string[] }): string | undefined {
  const asked = process.env[variable];
  return firstInstalled(asked ? [asked] : names);
}

export function firstInstalled(names: readonly string[]): string | undefined {
  return names.map(which).find((path) => path !== undefined);
}

const cleanUps = new Set<() => void>();
process.once('exit', () => {
  for (const cleanUp of [...cleanUps].reverse()) cleanUp();
});

/** Runs `cleanUp` when the returned function is called, or when the process exits first. */
export function untilExit(cleanUp: () => void): () => void {
  cleanUps.add(cleanUp);
  return () => {
    if (cleanUps.delete(cleanUp)) cleanUp();
  };
}

export interface Workspace {
  path: string;
  remove(): void;
}

let machine: string | undefined;

/** A private temporary folder. Its name tells whose it is, so that a later run can clear what a kill left behind. */
export function createWorkspace(): Workspace {
  if (machine === undefined) {
    // A process id means nothing on another host, or in another container, that shares the folder.
    const identity = `${hostname()} ${statOf('/proc/self/ns/pid')?.ino}`;
    machine = `grade-${createHash('sha256').update(identity).digest('hex').slice(0, 8)}-`;
    clearAbandoned(machine);
  }
  const path = mkdtempSync(join(tmpdir(), `${machine}${process.pid}-`));
  return { path, remove: untilExit(() => removeQuietly(path)) };
}

function clearAbandoned(prefix: string): void {
  for (const name of readdirSync(tmpdir()).filter((one) => one.startsWith(prefix))) {
    try {
      process.kill(Number.parseInt(name.slice(prefix.length), 10), 0);
    } catch (error) {
      const path = join(tmpdir(), name);
      if (errorCode(error) === 'ESRCH' && statOf(path)?.uid === process.getuid?.()) removeQuietly(path);
    }
  }
}

function removeQuietly(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 2 });
  } catch {
    // An unsandboxed program can leave what cannot be removed, and that must not cost anyone a result.
  }
}
