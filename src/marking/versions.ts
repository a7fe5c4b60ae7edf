// A CI copy of an assignment knows the versions of the teacher's languages. An older one may refuse code that is right.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { LANGUAGES } from '../languages/index.js';
import type { Language } from '../languages/language.js';
import type { Versions } from '../languages/toolchain.js';
import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { byNumbers } from '../shared/text.js';
import { type Assignment, testRulesOf } from '../suite/assignment.js';
import { isCopy } from '../suite/copies.js';
import { toolsOf } from './assignment-inputs.js';

export const VERSIONS_FILE = 'versions.json';

const versionsSchema = z.record(z.string(), z.string().regex(/^\d+(\.\d+)*$/));

/** Those on this machine, of the languages that the assignment uses. */
export async function versionsHere(assignment: Assignment): Promise<Versions> {
  const tools = toolsOf(assignment);
  const used = LANGUAGES.flatMap(({ toolchain }) => toolchain?.versions ?? []).filter(({ tool }) =>
    tools.includes(tool),
  );
  return Object.assign({}, ...(await Promise.all(used.map(({ here }) => here(testRulesOf(assignment) !== undefined)))));
}

/** Nothing for an assignment that grade ci did not write. */
export function teachersVersions({ folder }: Assignment): Versions {
  const path = join(folder, VERSIONS_FILE);
  if (!isCopy(folder) || statOf(path) === undefined) return {};
  try {
    return versionsSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    throw new GradeError(`${path} is damaged. The teacher can write it again with: grade ci`);
  }
}

/** For work in this language that has lost marks. */
export async function refuseOlderLanguage(assignment: Assignment, { name, toolchain }: Language): Promise<void> {
  const wanted = teachersVersions(assignment)[name];
  const here = wanted && (await versionsHere(assignment))[name];
  const title = toolchain?.versions?.title ?? name;
  if (wanted && here && byNumbers(here, wanted) < 0)
    throw new GradeError(
      `The course uses ${title} ${wanted}, and this machine has only ${title} ${here}, so what went wrong may not be the student's fault. Install ${title} ${wanted} here.`,
    );
}
