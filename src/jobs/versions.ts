// A CI copy of an assignment knows the versions of the teacher's languages. An older one may refuse code that is right.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { findPytest } from '../project/pytest.js';
import { findTool } from '../run/interpreters.js';
import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { type Assignment, testRulesOf } from '../suite/assignment.js';
import { isCopy } from '../suite/names.js';
import { toolsOf } from './assignment-inputs.js';

export const VERSIONS_FILE = 'versions.json';

const version = z
  .string()
  .regex(/^\d+(\.\d+)*$/)
  .optional();
const versionsSchema = z.object({ Java: version, Python: version, pytest: version });

/** Such as `17` for Java, and `3.11` for Python. */
export type Versions = z.output<typeof versionsSchema>;
export type VersionedLanguage = 'Java' | 'Python';

const LANGUAGE_OF: Readonly<Record<string, VersionedLanguage>> = { '.java': 'Java', '.py': 'Python' };

export function versionedLanguageOf(ending: string): VersionedLanguage | undefined {
  return LANGUAGE_OF[ending];
}

/** Those on this machine, of the languages that the assignment uses. */
export async function versionsHere(assignment: Assignment): Promise<Versions> {
  const tools = toolsOf(assignment);
  const withPytest = testRulesOf(assignment) && tools.includes('python3') ? await findPytest() : undefined;
  return {
    Java: tools.includes('javac') ? await versionOf('javac', ['-version'], /javac (\d+)/) : undefined,
    Python: tools.includes('python3')
      ? await versionOf(withPytest ?? 'python3', ['-V'], /Python (\d+\.\d+)/)
      : undefined,
    pytest: withPytest && (await versionOf(withPytest, ['-I', '-m', 'pytest', '--version'], /pytest (\d+(?:\.\d+)*)/)),
  };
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

/** For work in the language of this ending that has lost marks. */
export async function refuseOlderLanguage(assignment: Assignment, ending: string): Promise<void> {
  const language = versionedLanguageOf(ending);
  const wanted = language && teachersVersions(assignment)[language];
  const here = language && wanted && (await versionsHere(assignment))[language];
  if (wanted && here && compareVersions(here, wanted) < 0)
    throw new GradeError(
      `The course uses ${language} ${wanted}, and this machine has only ${language} ${here}, so what went wrong may not be the student's fault. Install ${language} ${wanted} here.`,
    );
}

export function compareVersions(left: string, right: string): number {
  return left.localeCompare(right, 'en', { numeric: true });
}

async function versionOf(name: string, args: readonly string[], pattern: RegExp): Promise<string | undefined> {
  const tool = await findTool(name);
  if (tool === undefined) return undefined;
  const { execa } = await import('execa');
  const { all } = await execa(tool.path, args, { reject: false, all: true });
  return pattern.exec(all)?.[1];
}
