import { readdirSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { languageOf } from '../languages/index.js';
import { GradeError, reasonOf } from '../shared/errors.js';
import { withFacts, withoutMarkers } from '../shared/facts.js';
import { decodeText, statOf } from '../shared/files.js';
import type { SourceText } from '../source/syntax.js';
import { type Assignment, filesOfBuild } from './assignment.js';
import { factsOf } from './facts.js';

export interface KitFile {
  path: string;
  stored: Buffer;
  /** With the rules' facts in it. */
  followed: Buffer;
}

/** The source that every student is given. */
export function startersOf(assignment: Assignment): SourceText[] {
  const { kit, builds, folder } = assignment;
  const given = [
    ...kit.student,
    ...kit.refreshed,
    ...builds.flatMap((build) => [...build.always_add, ...build.add_if_missing]),
  ];
  const paths = [...new Set(given.map((name) => resolve(folder, name)))].filter(
    (path) => languageOf(path) && statOf(path),
  );
  return paths.map((path) => ({
    file: basename(path),
    text: withoutMarkers(withFacts(decodeText(readFileSync(path)), factsOf(assignment))),
  }));
}

/** Every file that the kit or a build names. */
export function kitFiles(assignment: Assignment): KitFile[] {
  const { kit, builds, folder } = assignment;
  // As bytes, so that nothing else in a file can change.
  const facts = Object.fromEntries(
    Object.entries(factsOf(assignment)).map(([name, text]) => [name, Buffer.from(text).toString('latin1')]),
  );
  const paths = new Set(
    [...kit.student, ...kit.refreshed, ...builds.flatMap(filesOfBuild)].map((name) => resolve(folder, name)),
  );
  return [...paths].map((path) => {
    try {
      const stored = readFileSync(path);
      return { path, stored, followed: Buffer.from(withFacts(stored.toString('latin1'), facts), 'latin1') };
    } catch (error) {
      throw new GradeError(`The assignment lists ${path}, but ${reasonOf(error)}. Correct the assignment file.`);
    }
  });
}

/** The paths of the teacher's jars. */
export function librariesOf({ libraries = [], folder, locate }: Assignment): string[] {
  return libraries.flatMap((name, index) => {
    const path = resolve(folder, name);
    const inside = statOf(path)?.isDirectory()
      ? readdirSync(path)
          .sort()
          .map((file) => resolve(path, file))
      : [path];
    const jars = inside.filter((file) => /\.jar$/i.test(file) && statOf(file)?.isFile());
    if (jars.length > 0) return jars;
    throw new GradeError(`${locate(['libraries', index])}: there is no jar file at ${path}. Correct the path.`);
  });
}
