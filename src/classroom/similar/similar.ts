import { realpathSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { listFiles } from '../../build/submission.js';
import { sourcesAt } from '../../jobs/style.js';
import { createWorkspace } from '../../run/tools.js';
import { GradeError, SubmissionError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import { someOf } from '../../shared/text.js';
import type { Similarity } from '../../similarity.js';
import { languageOf, SOURCE_ENDINGS } from '../../source/parse.js';
import { readSources } from '../../source/read.js';
import { type Author, compare, MOST_COMPARED } from '../../source/similar/compare.js';
import { type Assignment, loadAssignment } from '../../suite/assignment.js';
import { startersOf } from '../../suite/kit.js';
import { ARCHIVE_NAME } from '../intake/archives.js';
import type { Submission } from '../intake/claims.js';
import { openDownload } from '../intake/download.js';
import { findSubmissions } from '../intake/submissions.js';
import { hashEntries, unpack } from '../intake/unpack.js';
import { withLock } from '../locks.js';
import { readRecord } from '../marks/records.js';
import { writeSimilarity } from './files.js';
import { sharedOutputs } from './outputs.js';

export interface SimilarOptions {
  /** Where similar.csv and similar.html go. */
  out: string;
  /** Its starter counts for nothing. */
  assignment?: Assignment;
  /** More files or folders of code that everyone was given. */
  starter?: readonly string[];
  /** Earlier classes, or single solutions. */
  against?: readonly string[];
  /** The class's marks folder. By default `out`, if it is one. */
  marks?: string;
  onNotice?: (notice: string) => void;
}

/** Ranks the pairs in a folder or zip of submissions. It runs none of them. */
export async function similar(source: string, options: SimilarOptions): Promise<Similarity> {
  const { out, assignment = loadAssignment(), starter = [], against = [], marks = out } = options;
  const real = (paths: readonly string[]): string[] =>
    paths.flatMap((path) => (statOf(path) ? [realpathSync(path)] : []));
  const skip = real([out, marks, assignment.folder, ...starter, ...against, source]);
  const starters = [...startersOf(assignment), ...starter.flatMap(sourcesAt)];
  const keys = new Map<string, string>();
  const students = await readAuthors(source, skip, options, async ({ student, key, entries }) => {
    const marked = readRecord(marks, key)?.marking.submission;
    if (marked && marked === (await hashEntries(entries))) keys.set(student, key);
  });
  if (options.marks !== undefined && keys.size === 0)
    throw new GradeError(
      `${marks} holds no result for these submissions. Name the --out folder of grade mark, or leave --marks out.`,
    );

  const others: Author[] = [];
  const names = against.map((path) => basename(resolve(path)));
  for (const [at, path] of against.entries()) {
    const label = new Set(names).size === names.length ? (names[at] ?? path) : path;
    if (languageOf(path) && statOf(path)?.isFile())
      others.push({
        name: `elsewhere/${label}`,
        sources: sourcesAt(path).map(({ text }) => ({ file: basename(path), text })),
      });
    else
      for (const one of await readAuthors(path, skip, options)) others.push({ ...one, name: `${label}/${one.name}` });
  }
  const found = await compare({ students, against: others, starters, sharedOutputs: sharedOutputs(marks, keys) });
  await withLock({ out, of: 'marks', onNotice: options.onNotice }, () => writeSimilarity(out, found));
  return found;
}

async function readAuthors(
  path: string,
  skip: readonly string[],
  { onNotice }: SimilarOptions,
  onRead?: (submission: Submission) => Promise<void>,
): Promise<Author[]> {
  const download = await openDownload(path, skip);
  try {
    const ignored: string[] = [];
    const submissions = await findSubmissions(download.entries, {
      endings: SOURCE_ENDINGS.filter((ending) => ending !== '.h'),
      isStudent: () => false,
      onIgnored: (name) => ignored.push(name),
    });
    if (submissions.length === 0)
      throw new GradeError(
        `${path} holds no submission. It needs one folder, archive or source file for each student.`,
      );
    if (submissions.length > MOST_COMPARED)
      throw new GradeError(`${path} holds more than the limit of ${MOST_COMPARED} submissions. Split it.`);
    if (ignored.length > 0)
      onNotice?.(`These files are no student's folder, archive or source, and were left out: ${someOf(ignored)}.`);
    const authors: Author[] = [];
    for (const submission of submissions) {
      const workspace = createWorkspace();
      try {
        if (submission.conflict) throw new SubmissionError(`ambiguous, two candidates: ${submission.conflict}`);
        await unpack(
          submission.entries.filter((entry) => languageOf(entry.path) || ARCHIVE_NAME.test(entry.path)),
          workspace.path,
        );
        await onRead?.(submission);
        authors.push({ name: submission.student, sources: readSources(workspace.path, listFiles(workspace.path)) });
      } catch (error) {
        if (!(error instanceof SubmissionError)) throw error;
        authors.push({ name: submission.student, sources: [], problem: error.message });
      } finally {
        workspace.remove();
      }
    }
    return authors;
  } finally {
    download.close();
  }
}
