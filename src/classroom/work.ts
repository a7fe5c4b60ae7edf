import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { isElf, listFiles } from '../build/submission.js';
import { VIDEO } from '../shapes/review.js';
import { MIB, readJson, statOf } from '../shared/files.js';
import type { ArchiveEntry } from './intake/archives.js';
import { unpack } from './intake/unpack.js';

const LARGEST_KEPT = 20 * MIB;
/** No student's file can have this name, as unpacking leaves out those that start with a dot. */
const LABEL = '.kept.json';

const labelSchema = z.object({ submission: z.string(), leftOut: z.record(z.string(), z.number()) });

/** The copy of a submission that a marks folder holds, for people to read. */
export interface Work {
  folder: string;
  files: string[];
  /** The sizes of the executables and large files that were not copied. */
  leftOut: Record<string, number>;
}

export async function keepWork(
  out: string,
  key: string,
  submission: string,
  entries: readonly ArchiveEntry[],
): Promise<void> {
  const label = labelOf(out, key);
  const isWhole = label?.submission === submission && !Object.keys(label.leftOut).some(isAlwaysKept);
  if (isWhole) return;
  const draft = newDraft(out, key);
  await unpack(entries, draft);
  const leftOut = listFiles(draft).flatMap((file) => {
    const path = join(draft, file);
    const { size } = statSync(path);
    const isUnpacked = statOf(`${path}.contents`) !== undefined;
    if (isAlwaysKept(file) || (!isUnpacked && size <= LARGEST_KEPT && !isElf(path))) return [];
    rmSync(path);
    return isUnpacked ? [] : [[file, size]];
  });
  writeFileSync(join(draft, LABEL), JSON.stringify({ submission, leftOut: Object.fromEntries(leftOut) }));
  putInPlace(draft, out, key);
}

/** Nothing when the folder holds no copy of that very submission. */
export function readWork(out: string, { key, submission }: { key: string; submission: string }): Work | undefined {
  const label = labelOf(out, key);
  if (label?.submission !== submission) return undefined;
  return { folder: workFolder(out, key), files: listFiles(workFolder(out, key)), leftOut: label.leftOut };
}

export function copyWork(from: string, to: string, key: string): void {
  const label = labelOf(from, key);
  if (label === undefined || label.submission === labelOf(to, key)?.submission) return;
  const draft = newDraft(to, key);
  cpSync(workFolder(from, key), draft, { recursive: true });
  putInPlace(draft, to, key);
}

/** Only a folder with our label is ours to remove. */
export function removeOtherWork(out: string, keys: ReadonlySet<string>): void {
  const all = workFolder(out, '');
  for (const name of statOf(all) ? readdirSync(all) : [])
    if (/^\..*\.partial$/.test(name) || (!keys.has(name) && labelOf(out, name)))
      rmSync(join(all, name), { recursive: true, force: true });
}

/** A tutor must see these, however large they are. */
function isAlwaysKept(file: string): boolean {
  return VIDEO.test(file) || /\.pdf$/i.test(file);
}

function workFolder(out: string, key: string): string {
  return join(out, 'handed-in', key);
}

function labelOf(out: string, key: string): z.output<typeof labelSchema> | undefined {
  return readJson(join(workFolder(out, key), LABEL), labelSchema);
}

function newDraft(out: string, key: string): string {
  const draft = workFolder(out, `.${key}.partial`);
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  return draft;
}

function putInPlace(draft: string, out: string, key: string): void {
  rmSync(workFolder(out, key), { recursive: true, force: true });
  renameSync(draft, workFolder(out, key));
}
