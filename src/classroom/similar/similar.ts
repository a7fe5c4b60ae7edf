import { realpathSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { sourcesAt } from '../../jobs/style.js';
import type { Similarity } from '../../shapes/similarity.js';
import { GradeError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import { type Author, compare } from '../../source/similar/compare.js';
import { type Assignment, loadAssignment } from '../../suite/assignment.js';
import { startersOf } from '../../suite/kit.js';
import type { Submission } from '../intake/claims.js';
import { openDownload } from '../intake/download.js';
import { hashEntries } from '../intake/unpack.js';
import { withLock } from '../locks.js';
import { readRecord } from '../marks/records.js';
import { CLASS_FILE, loadClass, readClass } from '../stored-class.js';
import { readAuthors } from './authors.js';
import { readElsewhere, readPaste, usualEnding } from './elsewhere.js';
import { writeSimilarity } from './files.js';
import { sharedOutputs } from './outputs.js';
import { teamsIn } from './teams.js';

export interface SimilarOptions {
  /** Where similar.csv and similar.html go. */
  out: string;
  /** Its starter counts for nothing. */
  assignment?: Assignment;
  /** More files or folders of code that everyone was given. */
  starter?: readonly string[];
  /** Earlier classes, or single solutions: each a file, a paste or a folder. */
  against?: readonly string[];
  /** The class's marks folder. By default `out`, if it is one. */
  marks?: string;
  onNotice?: (notice: string) => void;
}

/** Ranks the pairs in a folder or zip of submissions. It runs none of them. */
export async function similar(source: string, options: SimilarOptions): Promise<Similarity> {
  const { out, assignment = loadAssignment(), starter = [], against = [], marks = out, onNotice } = options;
  const real = (paths: readonly string[]): string[] =>
    paths.flatMap((path) => (statOf(path) ? [realpathSync(path)] : []));
  const skip = real([out, marks, assignment.folder, ...starter, ...against, source]);
  const keys = new Map<string, string>();
  const onRead = async ({ student, key, entries }: Submission): Promise<void> => {
    const marked = readRecord(marks, key)?.marking.submission;
    if (marked && marked === (await hashEntries(entries))) keys.set(student, key);
  };
  const download = await openDownload(source, skip);
  const students = await readAuthors(source, download.entries, { onNotice, onRead }).finally(download.close);
  if (options.marks !== undefined && keys.size === 0)
    throw new GradeError(
      `${marks} holds no result for these submissions. Name the --out folder of grade mark, or leave --marks out.`,
    );

  const ending = usualEnding(students);
  const given = starter.flatMap((path) => (statOf(path)?.isDirectory() ? sourcesAt(path) : readPaste(path, ending)));
  const others: Author[] = [];
  const names = against.map((path) => basename(resolve(path)));
  for (const [at, path] of against.entries()) {
    const label = new Set(names).size === names.length ? (names[at] ?? path) : path;
    others.push(...(await readElsewhere(path, { label, ending, skip, onNotice })));
  }
  const kit = startersOf(assignment);
  // Where no assignment is named, the usual one may have nothing to do with this class.
  const isItsClass =
    options.assignment !== undefined ||
    students.some(({ sources }) =>
      sources.some(({ file, text }) => kit.some((one) => (file + text).includes(basename(one.file)))),
    );
  const marked = readClass(marks) && loadClass(marks);
  const teams = marked && teamsIn(marks, marked.tally, marked.stored.paperwork);
  const found = await compare({
    assignment: isItsClass ? assignment.name : basename(resolve(source)),
    students: students.map((student) => ({ ...student, team: teams?.get(student.name) })),
    against: others,
    starters: [...kit, ...given],
    sharedOutputs: sharedOutputs(marks, keys),
  });
  if (statOf(join(out, CLASS_FILE)))
    await withLock({ out, of: 'marks', onNotice }, () => writeSimilarity(out, found, true));
  else writeSimilarity(out, found, false);
  return found;
}
