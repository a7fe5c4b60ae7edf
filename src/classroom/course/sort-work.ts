// Shares out what each student handed in among the labs of a course, by the names of its files and folders.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { withImported } from '../../build/imports.js';
import { isProgram } from '../../build/submission.js';
import { sourceLanguageOf } from '../../languages/index.js';
import { reasonOf, SubmissionError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import { isLauncher } from '../../shared/launcher.js';
import { byCodePoint, someOf } from '../../shared/text.js';
import type { Assignment } from '../../suite/assignment.js';
import { labNamed } from '../../suite/course.js';
import { ARCHIVE_NAME, type ArchiveEntry } from '../intake/archives.js';
import type { Submission } from '../intake/claims.js';
import { openDownload } from '../intake/download.js';
import { unpack } from '../intake/unpack.js';

const UNPACKED = '.contents';

interface SortedWork {
  byLab: Map<Assignment, Submission>;
  /** Why they may have work for other labs too. */
  doubt?: Pick<Submission, 'conflict' | 'unsorted'>;
}

/** The labs that anyone has work for. A student who may have work for one of them, under another name, never gets a 0. */
export async function sortByLab(
  students: readonly Submission[],
  labs: readonly Assignment[],
  scratch: string,
): Promise<Map<Assignment, Submission[]>> {
  const sorted = new Map<Submission, SortedWork>();
  for (const [index, student] of students.entries())
    sorted.set(student, await sortOne(student, labs, join(scratch, `student-${index}`)));
  const arrived = labs.filter((lab) => [...sorted.values()].some(({ byLab }) => byLab.has(lab)));
  const submissionsOf = (lab: Assignment): Submission[] =>
    [...sorted].flatMap(
      ([student, { byLab, doubt }]) => byLab.get(lab) ?? (doubt ? { ...student, entries: [], ...doubt } : []),
    );
  return new Map(arrived.map((lab) => [lab, submissionsOf(lab)]));
}

async function sortOne(student: Submission, labs: readonly Assignment[], folder: string): Promise<SortedWork> {
  const byLab = new Map<Assignment, Submission>();
  if (student.conflict) return { byLab, doubt: { conflict: student.conflict } };
  mkdirSync(folder);
  let concerns: string[];
  try {
    ({ concerns } = await unpack(student.entries, folder));
  } catch (error) {
    if (!(error instanceof SubmissionError)) throw error;
    return { byLab, doubt: { unsorted: reasonOf(error) } };
  }
  const entries = (await openDownload(folder, [])).entries
    .filter(({ kind, path }) => kind === 'file' && statOf(join(folder, path + UNPACKED)) === undefined)
    .sort((left, right) => byCodePoint(left.path, right.path));
  const files = entries.map(({ path }) => path);
  const owners = new Map(files.map((file) => [file, ownerOf(file, labs)]));
  const unnamed = files.filter((file) => owners.get(file) === undefined);
  const needed = new Set<string>();
  for (const lab of labs) {
    const own = files.filter((file) => owners.get(file)?.lab === lab);
    if (own.length === 0) continue;
    const withHelpers = withImported(folder, own.filter(sourceLanguageOf), files);
    for (const file of withHelpers) needed.add(file);
    // A file that lies loose may need anything beside it, such as a Makefile or its data.
    const isLoose = own.some((file) => owners.get(file)?.isFile);
    const wanted = new Set([...own, ...withHelpers, ...(isLoose ? unnamed : [])]);
    const isWanted = ({ path }: ArchiveEntry): boolean => wanted.has(path);
    byLab.set(lab, { ...student, entries: entries.filter(isWanted), concerns });
  }
  const strays = unnamed.filter((file) => !needed.has(file) && mayBeWork(join(folder, file), byLab.size === 0));
  if (strays.length === 0) return { byLab };
  const names = someOf(
    strays.map((file) => file.replaceAll(`${UNPACKED}/`, '/')),
    5,
  );
  const unsorted = `no file or folder has this lab's name, and it is not known which lab ${names} is for. Rename it and mark again, or give an override`;
  return { byLab, doubt: { unsorted } };
}

/** The outermost folder that names a lab decides, and then the file. */
function ownerOf(file: string, labs: readonly Assignment[]): { lab: Assignment; isFile: boolean } | undefined {
  const names = file.split('/');
  for (const [at, name] of names.entries()) {
    const plain = name.endsWith(UNPACKED) ? name.slice(0, -UNPACKED.length) : name;
    const lab = labNamed(plain.replace(ARCHIVE_NAME, ''), labs);
    if (lab !== undefined) return { lab, isFile: at === names.length - 1 };
  }
  return undefined;
}

/** Where nothing has a lab's name, any file may be the work, such as a report. */
function mayBeWork(path: string, isAllUnnamed: boolean): boolean {
  if (isLauncher(path)) return false;
  return isAllUnnamed || sourceLanguageOf(path) !== undefined || ARCHIVE_NAME.test(path) || isProgram(path);
}
