import { createReadStream, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { GradeError, reasonOf, SubmissionError } from '../../shared/errors.js';
import { decodeText, isSystemClutter, MIB, statOf } from '../../shared/files.js';
import { type ArchiveEntry, openZip } from './archives.js';
import { isAmongEvidenceFiles, isEvidenceFile } from './evidence-files.js';

const MAX_DOWNLOAD_FILES = 200000;

/** All that a class handed in, whether it lies in a folder or is still zipped. */
export interface Download {
  entries: ArchiveEntry[];
  close(): void;
}

/** `skip` holds real paths inside the folder that are not submissions, such as the output folder. */
export async function openDownload(
  path: string,
  skip: readonly string[],
  keepsEvidenceFiles = false,
): Promise<Download> {
  const stats = statOf(path);
  if (stats === undefined)
    throw new GradeError(`${path} does not exist. Give the folder or the zip that holds the submissions.`);
  if (stats.isDirectory()) {
    const found: FolderContents = { entries: [], evidenceFiles: keepsEvidenceFiles ? [] : undefined };
    walk(realpathSync(path, 'buffer'), '', skip, found);
    return { entries: [...found.entries, ...(found.evidenceFiles ?? [])], close: () => undefined };
  }
  try {
    return await openZip(path, MAX_DOWNLOAD_FILES, isSystemClutter, keepsEvidenceFiles);
  } catch (error) {
    throw new GradeError(`Cannot use ${path}: ${reasonOf(error)}. Give a folder or a zip of submissions.`);
  }
}

interface FolderContents {
  entries: ArchiveEntry[];
  /** Absent where they are not wanted. */
  evidenceFiles?: ArchiveEntry[];
}

function walk(folder: Buffer, below: string, skip: readonly string[], found: FolderContents): void {
  const { entries, evidenceFiles } = found;
  const isForEvidence = (name: string): boolean =>
    evidenceFiles !== undefined && below !== '' && isAmongEvidenceFiles(join(below, name));
  const children = childrenOf(folder, below, entries).filter(
    ({ name, full }) => (!isSystemClutter(name) || isForEvidence(name)) && !skip.includes(full.toString()),
  );
  for (const { name, full, isLink } of children) {
    const path = join(below, name);
    // A link at the top is the teacher's own. One further down is a student's, and could lead anywhere.
    const entry: ArchiveEntry = isLink && below !== '' ? { kind: 'unsafe', path, size: 0 } : entryAt(full, path);
    if (!isForEvidence(name)) entries.push(entry);
    else if (entry.kind === 'file' && isEvidenceFile(path)) evidenceFiles?.push(entry);
    if (entry.kind === 'folder') walk(full, path, skip, found);
    if (entries.length > MAX_DOWNLOAD_FILES)
      throw new GradeError(
        `The folder of submissions holds more than ${MAX_DOWNLOAD_FILES} files. Check that it is the right folder.`,
      );
  }
}

/**
 * Paths are kept as bytes, since one that is not UTF-8 cannot be opened by its text. A student's folder that cannot be
 * read adds an entry that cannot be opened.
 */
function childrenOf(
  folder: Buffer,
  below: string,
  entries: ArchiveEntry[],
): { name: string; full: Buffer; isLink: boolean }[] {
  try {
    return readdirSync(folder, { withFileTypes: true, encoding: 'buffer' }).map((child) => ({
      name: decodeText(child.name),
      full: Buffer.concat([folder, Buffer.from('/'), child.name]),
      isLink: child.isSymbolicLink(),
    }));
  } catch (error) {
    if (below === '') throw new GradeError(`Cannot read ${folder}: ${reasonOf(error)}.`);
    const open = (): Promise<never> =>
      Promise.reject(new SubmissionError(`${below} cannot be read: ${reasonOf(error)}`));
    if (!isAmongEvidenceFiles(below)) entries.push({ kind: 'file', path: `${below}/unreadable`, size: 0, open });
    return [];
  }
}

function entryAt(full: Buffer, path: string): ArchiveEntry {
  const stats = statOf(full);
  if (stats?.isFile()) return { kind: 'file', path, size: stats.size, open: async () => chunksOf(full, stats.size) };
  return { kind: stats?.isDirectory() ? 'folder' : 'unsafe', path, size: 0 };
}

async function* chunksOf(path: Buffer, size: number): AsyncIterable<Buffer> {
  if (size < MIB) yield readFileSync(path);
  else yield* createReadStream(path);
}
