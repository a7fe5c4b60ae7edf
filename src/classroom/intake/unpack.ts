import { createHash } from 'node:crypto';
import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { partition } from 'es-toolkit';
import { MAX_STAGED_BYTES, MAX_SUBMISSION_FILES } from '../../build/submission.js';
import { errorCode, SubmissionError } from '../../shared/errors.js';
import { isClutter, MIB } from '../../shared/files.js';
import { byCodePoint } from '../../shared/text.js';
import { ARCHIVE_NAME, type ArchiveEntry, holdsName, openZip, readTar } from './archives.js';
import { isEvidenceFile } from './evidence-files.js';

const DEEPEST_NESTING = 2;
const MOST_HASHED_TIPS = 250;
const MOST_HISTORY_FILES = 50000;

const HISTORY_CUT = `its git history was left out, as it has more than ${MOST_HISTORY_FILES} files or ${MAX_STAGED_BYTES / MIB} MB`;

/** Identifies the content, whatever its dates and whether or not the class is zipped. */
export async function hashEntries(entries: readonly ArchiveEntry[]): Promise<string> {
  const hash = createHash('sha256');
  const quota = new Quota();
  for (const entry of entries) {
    quota.take(entry);
    if (entry.kind === 'folder') continue;
    hash.update(`${entry.kind}\0${entry.path}\0`);
    if (entry.kind !== 'file') continue;
    hash.update(`${entry.size}\0`);
    for await (const chunk of await entry.open()) hash.update(chunk);
  }
  return hash.digest('hex');
}

/** Differs when a commit has been added, or a setting changed. Nothing for no such files. */
export async function hashEvidenceFiles(files: readonly ArchiveEntry[]): Promise<string | undefined> {
  const tips = files.filter(({ path, size }) => !path.includes('.git/objects/') && size < MIB);
  const inOrder = tips.sort((left, right) => byCodePoint(left.path, right.path)).slice(0, MOST_HASHED_TIPS);
  return files.length === 0 ? undefined : hashEntries(inOrder);
}

/**
 * Writes a submission into an empty folder, and unpacks the archives in it. Only regular files are ever made, so nothing
 * can be written through a link. `concerns` are what a person should know about.
 */
export async function unpack(
  entries: readonly ArchiveEntry[],
  folder: string,
  keepsEvidenceFiles = false,
): Promise<{ concerns: string[]; isHistoryCut: boolean }> {
  const concerns = new Set<string>();
  const quota = new Quota();
  const history = { files: 0, bytes: 0 };
  const isHistoryCut = (): boolean => history.files > MOST_HISTORY_FILES || history.bytes > MAX_STAGED_BYTES;
  const takeForEvidence = async (entry: ArchiveEntry & { kind: 'file' }, into: string): Promise<void> => {
    history.files++;
    history.bytes += entry.size;
    try {
      if (isHistoryCut()) concerns.add(HISTORY_CUT);
      else await write(entry, join(into, entry.path));
    } catch (error) {
      if (!(error instanceof SubmissionError)) throw error;
      // The work can still be marked.
      concerns.add('a file of its git history is damaged');
    }
  };
  const take = async (entry: ArchiveEntry, into: string, depth: number): Promise<void> => {
    if (keepsEvidenceFiles && entry.kind === 'file' && isEvidenceFile(entry.path)) return takeForEvidence(entry, into);
    if (holdsName(entry.path, isClutter)) return;
    quota.take(entry);
    if (entry.kind === 'unsafe') concerns.add('a link or an unsafe path was left out');
    if (entry.kind !== 'file') return;
    const path = join(into, entry.path);
    await write(entry, path);
    if (ARCHIVE_NAME.test(path) && depth < DEEPEST_NESTING) await takeContents(entry, path, depth);
  };
  const takeContents = async (entry: ArchiveEntry, path: string, depth: number): Promise<void> => {
    const inner = `${path}.contents`;
    try {
      await readArchive(path, keepsEvidenceFiles, (child) => take(child, inner, depth + 1));
    } catch (error) {
      if (!(error instanceof SubmissionError)) throw error;
      rmSync(inner, { recursive: true, force: true });
      concerns.add(`${entry.path} was not unpacked: ${error.message}`);
    }
  };
  // Archives come last, so that one which uses up the quota cannot keep the loose files out.
  const [archives, loose] = partition(entries, ({ path }) => ARCHIVE_NAME.test(path));
  for (const entry of [...loose, ...archives]) await take(entry, folder, 0);
  return { concerns: [...concerns], isHistoryCut: isHistoryCut() };
}

/** Counts the size that each entry declares, so a bomb is refused before it is unpacked. */
class Quota {
  #files = 0;
  #bytes = 0;

  take({ size }: ArchiveEntry): void {
    this.#bytes += size;
    if (++this.#files > MAX_SUBMISSION_FILES)
      throw new SubmissionError(`it holds more than the limit of ${MAX_SUBMISSION_FILES} files`);
    if (this.#bytes > MAX_STAGED_BYTES)
      throw new SubmissionError(`it is larger than the limit of ${MAX_STAGED_BYTES / MIB} MB`);
  }
}

async function readArchive(
  path: string,
  keepsEvidenceFiles: boolean,
  take: (entry: ArchiveEntry) => Promise<void>,
): Promise<void> {
  if (/\.(tar|tgz|tar\.gz)$/i.test(path)) return readTar(path, take);
  if (!/\.zip$/i.test(path)) throw new SubmissionError('only zip, tar and tar.gz can be read');
  const zip = await openZip(path, MAX_SUBMISSION_FILES, isClutter, keepsEvidenceFiles);
  try {
    for (const entry of zip.entries) await take(entry);
  } finally {
    zip.close();
  }
}

async function write(entry: ArchiveEntry & { kind: 'file' }, path: string): Promise<void> {
  let file: number;
  try {
    mkdirSync(dirname(path), { recursive: true });
    file = openSync(path, 'wx');
  } catch (error) {
    if (!['EEXIST', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG'].includes(errorCode(error) ?? '')) throw error;
    throw new SubmissionError(`the name ${entry.path.slice(0, 100)} is used twice, or is too long`);
  }
  try {
    for await (const chunk of await entry.open()) writeFileSync(file, chunk);
  } finally {
    closeSync(file);
  }
}
