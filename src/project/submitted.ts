import { readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { MAX_SOURCE_BYTES } from '../build/submission.js';
import { SubmissionError } from '../shared/errors.js';
import { decodeText, isInside, MIB } from '../shared/files.js';

/** The sandbox allows a program's folder 1000 files, and counts folders among them. */
const MOST_DATA_FILES = 600;
const MOST_DATA_BYTES = 64 * MIB;
const NOT_DATA = /\.(zip|pdf|docx?)$|(^|\/)(\.?venv|site-packages)\//i;
const BUILT = /(^|\/)(target|out|build|bin)\//;

/** A folder of work, and those of its files that count. */
export interface Submitted {
  folder: string;
  files: readonly string[];
}

export function readText({ folder }: Submitted, file: string): string {
  const path = join(folder, file);
  if (statSync(path).size > MAX_SOURCE_BYTES)
    throw new SubmissionError(`${file} is larger than the limit of ${MAX_SOURCE_BYTES / MIB} MB. Leave it out.`);
  return decodeText(readFileSync(path));
}

/** The files below one of its folders, by their paths from there. */
export function filesBelow({ files }: Submitted, below: string): string[] {
  return files.filter((file) => isInside(`/${file}`, `/${below}`)).map((file) => relative(`/${below}`, `/${file}`));
}

/** What a program that starts in this folder may read, such as pictures and levels. Past the limits, the largest stay out. */
export function dataFiles(work: Submitted, below: string, code: RegExp): Map<string, Buffer> {
  const sized = filesBelow(work, below)
    .filter((file) => !NOT_DATA.test(file) && !code.test(file))
    .map((file) => ({ file, size: statSync(join(work.folder, below, file)).size }))
    .sort((left, right) => Number(isUnlikely(left.file)) - Number(isUnlikely(right.file)) || left.size - right.size);
  const data = new Map<string, Buffer>();
  let room = MOST_DATA_BYTES;
  for (const { file, size } of sized) {
    if (size > room || data.size >= MOST_DATA_FILES) continue;
    room -= size;
    data.set(file, readFileSync(join(work.folder, below, file)));
  }
  return data;
}

export function isBuilt(path: string): boolean {
  return BUILT.test(`${path}/`);
}

function isUnlikely(file: string): boolean {
  return isBuilt(file) || file.endsWith('.html');
}

/** Every folder that holds one of these files, at any depth. The top one is empty text. */
export function foldersOf(files: readonly string[]): string[] {
  const above = (file: string): string[] => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
  return [...new Set(files.flatMap((file) => ['', ...above(file)]))];
}
