import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import CRC32 from 'crc-32';
import { Parser } from 'tar';
import yauzl from 'yauzl';
import { reasonOf, SubmissionError } from '../../shared/errors.js';
import { decodeText } from '../../shared/files.js';
import { isEvidenceFile } from './evidence-files.js';

export const ARCHIVE_NAME = /\.(zip|tar|tgz|tar\.gz|tar\.bz2|tbz2?|tar\.xz|txz|rar|7z)$/i;

/** An entry of an archive. Only a file has content: a link, a device or a path that leads outside is `unsafe`. */
export type ArchiveEntry = { path: string; size: number } & (
  | { kind: 'file'; open(): Promise<AsyncIterable<Buffer>> }
  | { kind: 'folder' | 'unsafe' }
);

export interface Zip {
  entries: ArchiveEntry[];
  close(): void;
}

const FILE_TYPE_MASK = 0o170000;
const MADE_ON_UNIX = 3;
/** Counting what is ignored, which no other limit does. */
const MOST_LISTED = 1000000;
const REGULAR_TYPES = [0, 0o100000, 0o040000];

/** The files for evidence, where they are kept, do not count towards `mostEntries`. */
export function openZip(
  path: string,
  mostEntries: number,
  isIgnored: (name: string) => boolean,
  keepsEvidenceFiles = false,
): Promise<Zip> {
  return new Promise((resolve, reject) => {
    const refuse = (error: unknown): void =>
      reject(new SubmissionError(`it is not a readable zip (${reasonOf(error)})`));
    yauzl.open(path, { autoClose: false, decodeStrings: false, lazyEntries: true }, (error, zip) => {
      if (error) return refuse(error);
      const entries: ArchiveEntry[] = [];
      const evidenceFiles: ArchiveEntry[] = [];
      zip.on('entry', (listed: yauzl.Entry) => {
        const entry = zipEntry(zip, listed);
        if (!holdsName(entry.path, isIgnored)) entries.push(entry);
        else if (keepsEvidenceFiles && entry.kind === 'file' && isEvidenceFile(entry.path)) evidenceFiles.push(entry);
        if (entries.length <= mostEntries && zip.entryCount <= MOST_LISTED) return zip.readEntry();
        zip.close();
        reject(new SubmissionError(`it holds more than the limit of ${mostEntries} files`));
      });
      zip.on('error', (failure) => {
        zip.close();
        refuse(failure);
      });
      zip.on('end', () => resolve({ entries: [...entries, ...evidenceFiles], close: () => zip.close() }));
      zip.readEntry();
    });
  });
}

/** Hands each entry of a plain or gzipped tar to `take`, one at a time. A `take` that throws stops the reading. */
export function readTar(path: string, take: (entry: ArchiveEntry) => Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const input = createReadStream(path);
    let taken = Promise.resolve();
    const stop = (error: unknown): void => {
      input.destroy();
      reject(error);
    };
    const parser = new Parser({
      strict: true,
      onReadEntry(entry) {
        const safe = safePath(entry.path);
        const common = { path: safe ?? entry.path, size: entry.size };
        const isFile = ['File', 'OldFile', 'ContiguousFile'].includes(entry.type);
        const described: ArchiveEntry =
          safe !== undefined && isFile
            ? { ...common, kind: 'file', open: async () => entry }
            : { ...common, kind: safe !== undefined && entry.type === 'Directory' ? 'folder' : 'unsafe' };
        taken = taken.then(() => take(described)).then(() => void entry.resume());
        taken.catch(stop);
      },
    });
    parser.on('error', (error) => stop(new SubmissionError(`it is not a readable tar (${reasonOf(error)})`)));
    parser.on('end', () => void taken.then(resolve, stop));
    input.on('error', stop).pipe(parser);
  });
}

function zipEntry(zip: yauzl.ZipFile, entry: yauzl.Entry): ArchiveEntry {
  // Only Windows keeps to the format's own code page. macOS writes UTF-8 names without the flag that says so.
  const name =
    isUtf8(entry.fileNameRaw) || entry.versionMadeBy >> 8 === MADE_ON_UNIX
      ? decodeText(entry.fileNameRaw)
      : yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
  const path = safePath(name);
  const common = { path: path ?? name, size: entry.uncompressedSize };
  if (path === undefined || !REGULAR_TYPES.includes((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK)) {
    return { ...common, kind: 'unsafe' };
  }
  if (/[/\\]$/.test(name)) return { ...common, kind: 'folder' };
  // yauzl fails a stream that yields more than the size that its entry declares.
  const open = async (): Promise<AsyncIterable<Buffer>> =>
    checked(
      entry,
      () =>
        new Promise<Readable>((resolve, reject) =>
          zip.openReadStream(entry, (error, stream) => (error ? reject(error) : resolve(stream))),
        ),
    );
  return { ...common, kind: 'file', open };
}

async function* checked(entry: yauzl.Entry, open: () => Promise<Readable>): AsyncIterable<Buffer> {
  try {
    let checksum = 0;
    for await (const chunk of await open()) {
      checksum = CRC32.buf(chunk, checksum);
      yield chunk;
    }
    if (checksum >>> 0 !== entry.crc32) throw new Error('its checksum is wrong');
  } catch (error) {
    throw new SubmissionError(`a file in the zip is damaged or encrypted (${reasonOf(error)})`);
  }
}

export async function readEntryText(entry: ArchiveEntry): Promise<string> {
  return entry.kind === 'file' ? decodeText(await buffer(await entry.open())) : '';
}

export function holdsName(path: string, isWanted: (name: string) => boolean): boolean {
  return path.split('/').some((name) => name !== '..' && isWanted(name));
}

function safePath(name: string): string | undefined {
  const parts = name.split(/[/\\]/);
  if (parts[0] === '' || /^[a-z]:$/i.test(parts[0] ?? '') || parts.includes('..') || name.includes('\0'))
    return undefined;
  return parts.filter((part) => part !== '' && part !== '.').join('/');
}
