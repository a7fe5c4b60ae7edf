import type { Submission } from '../intake/claims.js';
// Finds each lab's submissions in a download, which is arranged either by lab or by student.

import { mkdtempSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { partition } from 'es-toolkit';
import { createWorkspace } from '../../run/tools.js';
import { GradeError } from '../../shared/errors.js';
import { plainName } from '../../shared/recipe.js';
import { oneLine, someOf } from '../../shared/text.js';
import type { Assignment } from '../../suite/assignment.js';
import { labNamed } from '../../suite/course.js';
import { ARCHIVE_NAME, type ArchiveEntry } from '../intake/archives.js';
import { type Download, openDownload } from '../intake/download.js';
import { type DownloadItem, findSubmissions, itemsOf, type Layout } from '../intake/submissions.js';
import { type Arrived, endingsOf } from '../mark-lab.js';
import { sortByLab } from './sort-work.js';

export interface CourseDownload {
  /** Only the labs that someone has work for. */
  labs: Map<Assignment, Arrived>;
  /** The files that are nobody's work, and lie in no lab's own download. */
  ignored: string[];
  close(): void;
}

interface CourseLayout extends Pick<Layout, 'isStudent'> {
  labs: readonly Assignment[];
  /** Real paths inside the download that are not submissions. */
  skip: readonly string[];
}

export async function openCourseDownload(source: string, reading: CourseLayout): Promise<CourseDownload> {
  const workspace = createWorkspace();
  const opened: Download[] = [];
  const close = (): void => {
    for (const download of opened) download.close();
    workspace.remove();
  };
  const open = async (path: string): Promise<ArchiveEntry[]> => {
    const download = await openDownload(path, reading.skip, reading.labs.some(needsEvidenceFiles));
    opened.push(download);
    return download.entries;
  };
  const contentsOf = async ({ entry, inside }: DownloadItem): Promise<ArchiveEntry[]> => {
    if (entry?.kind !== 'file') return inside;
    const copy = join(mkdtempSync(join(workspace.path, 'zip-')), entry.path);
    await writeFile(copy, await entry.open());
    return open(copy);
  };
  try {
    const name = basename(resolve(source)).replace(ARCHIVE_NAME, '');
    const entries = withoutOwnFolder(await open(source), name);
    const { ofLabs, loose } = itemsByLab(source, entries, reading);
    const only = labCalled(name, reading.labs);
    const labs = new Map<Assignment, Arrived>();
    if (only !== undefined) labs.set(only, await readLab(entries, only, reading));
    else if (ofLabs.size > 0)
      for (const [lab, item] of ofLabs) labs.set(lab, await readLab(await contentsOf(item), lab, reading));
    else return { ...(await readByStudent(entries, reading, workspace.path)), close };
    const withWork = [...labs].filter(([, { submissions }]) => submissions.length > 0);
    return { labs: new Map(withWork), ignored: only ? [] : loose, close };
  } catch (error) {
    close();
    throw error;
  }
}

function needsEvidenceFiles({ evidence = [] }: Assignment): boolean {
  return evidence.length > 0;
}

function withEvidenceFilesIfNeeded(submissions: Submission[], lab: Assignment): Submission[] {
  return needsEvidenceFiles(lab) ? submissions : submissions.map((one) => ({ ...one, evidenceFiles: [] }));
}

/** The zip of a folder holds that folder. */
function withoutOwnFolder(entries: ArchiveEntry[], name: string): ArchiveEntry[] {
  const [only, second] = itemsOf(entries);
  return only?.name === name && only.entry === undefined && second === undefined ? only.inside : entries;
}

/** Not by the name of its solution, which a student could have too. */
function labCalled(name: string, labs: readonly Assignment[]): Assignment | undefined {
  return labs.find((lab) => [lab.name, basename(lab.folder)].map(plainName).includes(plainName(name)));
}

function itemsByLab(
  source: string,
  entries: readonly ArchiveEntry[],
  { labs, isStudent }: CourseLayout,
): { ofLabs: Map<Assignment, DownloadItem>; loose: string[] } {
  const [packed, loose] = partition(itemsOf(entries), ({ name, entry }) => !entry || ARCHIVE_NAME.test(name));
  const ofLabs = new Map<Assignment, DownloadItem>();
  const others: string[] = [];
  for (const item of packed) {
    const name = item.name.replace(ARCHIVE_NAME, '');
    const lab = isStudent(name) ? undefined : labCalled(name, labs);
    const rival = lab && ofLabs.get(lab);
    if (rival) throw new GradeError(oneLine(`${source} holds both ${rival.name} and ${item.name}. Keep one of them.`));
    if (lab === undefined) others.push(item.name);
    else ofLabs.set(lab, item);
  }
  const [first] = ofLabs.values();
  if (first !== undefined && others.length > 0)
    throw new GradeError(
      oneLine(
        `In ${source}, ${first.name} has the name of a lab, and these have none: ${someOf(others, 5)}. Give each lab's download the name of its lab. If ${first.name} is a student, list them in a --roster.`,
      ),
    );
  return { ofLabs, loose: loose.map(({ name }) => name) };
}

async function readLab(
  entries: readonly ArchiveEntry[],
  lab: Assignment,
  { isStudent }: CourseLayout,
): Promise<Arrived> {
  const ignored: string[] = [];
  const layout = { endings: endingsOf(lab), isStudent, onIgnored: (name: string) => ignored.push(name) };
  const submissions = await findSubmissions(entries, layout);
  return { submissions: withEvidenceFilesIfNeeded(submissions, lab), ignored };
}

async function readByStudent(
  entries: readonly ArchiveEntry[],
  { labs, isStudent }: CourseLayout,
  scratch: string,
): Promise<Omit<CourseDownload, 'close'>> {
  const ignored: string[] = [];
  const students = await findSubmissions(entries, {
    endings: labs.flatMap(endingsOf),
    isStudent,
    isLab: (name) => labNamed(name.replace(ARCHIVE_NAME, ''), labs) !== undefined,
    onIgnored: (name) => ignored.push(name),
  });
  const arrived = new Map<Assignment, Arrived>();
  for (const [lab, submissions] of await sortByLab(students, labs, scratch)) {
    arrived.set(lab, { submissions: withEvidenceFilesIfNeeded(submissions, lab), ignored: [] });
  }
  return { labs: arrived, ignored };
}
