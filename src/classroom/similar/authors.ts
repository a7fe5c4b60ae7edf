import { listFiles } from '../../build/submission.js';
import { LANGUAGES, languageOf } from '../../languages/index.js';
import { createWorkspace } from '../../run/tools.js';
import { GradeError, SubmissionError } from '../../shared/errors.js';
import { someOf } from '../../shared/text.js';
import { MOST_PARSED_BYTES } from '../../source/parser.js';
import { readSources, sourceFilesAmong } from '../../source/read.js';
import { type Author, MOST_COMPARED } from '../../source/similar/compare.js';
import type { SourceText } from '../../source/syntax.js';
import { ARCHIVE_NAME, type ArchiveEntry, readEntryText } from '../intake/archives.js';
import type { Submission } from '../intake/claims.js';
import { findSubmissions } from '../intake/submissions.js';
import { unpack } from '../intake/unpack.js';

export interface Hearers {
  onNotice?: (notice: string) => void;
  onRead?: (submission: Submission) => Promise<void>;
}

/** One for each student in a download, which `path` names. */
export async function readAuthors(
  path: string,
  entries: readonly ArchiveEntry[],
  { onNotice, onRead }: Hearers,
): Promise<Author[]> {
  const ignored: string[] = [];
  const submissions = await findSubmissions(entries, {
    endings: LANGUAGES.flatMap(({ endings }) => endings),
    isStudent: () => false,
    onIgnored: (name) => ignored.push(name),
  });
  if (submissions.length === 0)
    throw new GradeError(`${path} holds no submission. It needs one folder, archive or source file for each student.`);
  if (submissions.length > MOST_COMPARED)
    throw new GradeError(`${path} holds more than the limit of ${MOST_COMPARED} submissions. Split it.`);
  if (ignored.length > 0)
    onNotice?.(`These files are no student's folder, archive or source, and were left out: ${someOf(ignored)}.`);
  const authors: Author[] = [];
  for (const submission of submissions) {
    try {
      if (submission.conflict) throw new SubmissionError(`ambiguous, two candidates: ${submission.conflict}`);
      const sources = await sourcesIn(submission.entries);
      await onRead?.(submission);
      authors.push({ name: submission.student, sources });
    } catch (error) {
      if (!(error instanceof SubmissionError)) throw error;
      authors.push({ name: submission.student, sources: [], problem: error.message });
    }
  }
  return authors;
}

export async function sourcesIn(entries: readonly ArchiveEntry[]): Promise<SourceText[]> {
  const sources = new Set(sourceFilesAmong(entries.map(({ path }) => path)));
  const wanted = entries.filter(({ path }) => sources.has(path) || ARCHIVE_NAME.test(path));
  // Most hand in one source file, which needs no folder to be unpacked in.
  const [only, second] = wanted;
  if (only?.kind === 'file' && !second && languageOf(only.path) && only.size <= MOST_PARSED_BYTES)
    return [{ file: only.path, text: await readEntryText(only) }];
  const workspace = createWorkspace();
  try {
    await unpack(wanted, workspace.path);
    return readSources(workspace.path, listFiles(workspace.path));
  } finally {
    workspace.remove();
  }
}
