// Which tests a mark came from, in a few characters.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { omit } from 'es-toolkit';
import * as z from 'zod';
import { digestOf } from '../run/cache.js';
import { readJson, statOf } from '../shared/files.js';
import type { Suite } from '../suite/cases.js';
import { readYaml } from '../suite/yaml.js';
import { namedFilesOf } from './assignment-inputs.js';

/** A handout lacks the solution and the hidden cases, so it carries the version of the tests that it was made from. */
export const SUITE_VERSION_FILE = 'suite-version.json';

/** These change a final mark, and no test. */
const NOT_OF_TESTS = ['due', 'time_zone', 'late', 'manual', 'similarity'];

const carriedSchema = z.object({ suiteVersion: z.string().regex(/^[0-9a-f]{8}$/), ofCopy: z.string() });
const known = new WeakMap<Suite['paths'], string>();

export function suiteVersionOf(suite: Suite): string {
  const version = known.get(suite.paths) ?? findVersion(suite);
  known.set(suite.paths, version);
  return version;
}

/** The text of the file with which `copy` answers to the version of `original`. */
export function carriedVersion(original: Suite, copy: Suite): string {
  return `${JSON.stringify({ suiteVersion: suiteVersionOf(original), ofCopy: hashOfFiles(copy) })}\n`;
}

/** One version for the labs of a course together. */
export function joinedVersion(versions: readonly (string | undefined)[]): string {
  return digestOf(versions).slice(0, 8);
}

/** A handout that has been edited no longer holds the teacher's tests, so it has a version of its own. */
function findVersion(suite: Suite): string {
  const own = hashOfFiles(suite);
  const carried = readJson(join(suite.assignment.folder, SUITE_VERSION_FILE), carriedSchema);
  return carried?.ofCopy === own ? carried.suiteVersion : own;
}

function hashOfFiles(suite: Suite): string {
  const { path: settings } = suite.assignment;
  const contentOf = (path: string): unknown => {
    if (path === settings) return omit(readYaml(path, z.record(z.string(), z.unknown())).value, NOT_OF_TESTS);
    // Git on Windows changes the line ends of a handout.
    return statOf(path)?.isFile() ? Buffer.from(readFileSync(path, 'latin1').replaceAll('\r\n', '\n'), 'latin1') : null;
  };
  return digestOf(namedFilesOf(suite).flatMap(({ name, path }) => [name, contentOf(path)])).slice(0, 8);
}
