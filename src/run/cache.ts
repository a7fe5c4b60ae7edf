// The one disk cache, for all that is costly to make and the same each time.

import { createHash, randomUUID } from 'node:crypto';
import { accessSync, constants, lstatSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt } from 'es-toolkit';
import { homeFolder, statOf, writeAtomically } from '../shared/files.js';
import { createWorkspace } from './tools.js';

const beingMade = new Map<string, Promise<void>>();
let lastResort: string | undefined;

/**
 * The path of the file or folder that `make` writes. `inputs` are all that it depends on, each as bytes or as plain data.
 * Nothing is kept if `make` throws or writes nothing.
 */
export async function cached(
  name: string,
  inputs: readonly unknown[],
  make: (path: string) => Promise<void>,
): Promise<string> {
  const path = pathFor(name, inputs);
  if (statOf(path) !== undefined) return path;
  const making = beingMade.get(path) ?? makeWhole(path, make).finally(() => beingMade.delete(path));
  beingMade.set(path, making);
  await making;
  return path;
}

/** The same for plain data that is made with no waiting. Where the disk is full, it is only made again. */
export function cachedData(name: string, inputs: readonly unknown[], make: () => unknown): unknown {
  const path = pathFor(name, inputs);
  const kept = attempt(() => JSON.parse(readFileSync(path, 'utf8')))[1];
  if (kept !== null) return kept;
  const data = make();
  attempt(() => writeAtomically(path, JSON.stringify(data)));
  return data;
}

function pathFor(name: string, inputs: readonly unknown[]): string {
  return join(cacheFolder(), `${name}-${digestOf(inputs).slice(0, 24)}`);
}

/** Each input is bytes, or plain data. */
export function digestOf(inputs: readonly unknown[]): string {
  const hash = createHash('sha256');
  for (const input of inputs) {
    const bytes = input instanceof Uint8Array ? input : Buffer.from(JSON.stringify(input ?? null));
    hash.update(`${bytes.length} `).update(bytes);
  }
  return hash.digest('hex');
}

/** The name and the bytes of each file, as inputs. */
export function contentsOf(paths: readonly string[], nameOf = (path: string): string => path): unknown[] {
  return paths.flatMap((path) => [nameOf(path), statOf(path)?.isFile() ? readFileSync(path) : undefined]);
}

/** Another grader may be reading the cache, so an entry appears whole. */
async function makeWhole(path: string, make: (path: string) => Promise<void>): Promise<void> {
  const partial = `${path}.${randomUUID()}`;
  try {
    await make(partial);
    if (statOf(partial) !== undefined) renameSync(partial, path);
  } catch (error) {
    // Another grader may have got there first.
    if (statOf(path) === undefined) throw error;
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

/** Programs in it are run, so nobody else may be able to write there. */
function cacheFolder(): string {
  const uid = process.getuid?.();
  const home = homeFolder();
  const caches = process.env.XDG_CACHE_HOME || (home && join(home, '.cache'));
  const choices = [...(caches ? [join(caches, 'grade')] : []), join(tmpdir(), `grade-cache-${uid}`)];
  for (const folder of choices) {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      accessSync(folder, constants.W_OK);
      const stats = lstatSync(folder);
      if (stats.isDirectory() && stats.uid === uid && (stats.mode & 0o022) === 0) return folder;
    } catch {
      // A read-only or missing home is common in CI: try the next place.
    }
  }
  lastResort ??= createWorkspace().path;
  return lastResort;
}
