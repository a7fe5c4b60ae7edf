import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { difference } from 'es-toolkit';
import { listFiles } from '../build/submission.js';
import { type EvidenceJob, gatherEvidence } from '../evidence/gather.js';
import { gradeSuite } from '../jobs/grade.js';
import { findProject } from '../marking/find-project.js';
import type { MarkOptions } from '../marking/marker.js';
import { digestOf } from '../run/cache.js';
import { createWorkspace } from '../run/tools.js';
import type { Result } from '../shapes/result.js';
import { reasonOf, SubmissionError } from '../shared/errors.js';
import { plainName } from '../shared/recipe.js';
import { oneLine } from '../shared/text.js';
import type { Suite } from '../suite/cases.js';
import { isOfOtherLab } from '../suite/course.js';
import { namesOf } from '../suite/names.js';
import { writePictures } from './evidence.js';
import type { ArchiveEntry } from './intake/archives.js';
import type { Submission } from './intake/claims.js';
import { openDownload } from './intake/download.js';
import { hashEntries, hashHistory, unpack } from './intake/unpack.js';
import {
  type Basis,
  type Marking,
  readRecord,
  readResult,
  type StudentRecord,
  sameBasis,
  writeRecord,
} from './marks/records.js';
import { checkRequiredFiles } from './required-files.js';
import { keepWork } from './work.js';

export interface StudentJob {
  suite: Suite;
  out: string;
  basis: Basis;
  evidence?: EvidenceJob;
  options: MarkOptions & { allowNoLeakCheck?: boolean };
}

/** Marks one student, or reuses the stored result. Only a failure to store the result is thrown. */
export async function markStudent(
  job: StudentJob,
  submission: Submission,
): Promise<{ record: StudentRecord; reused: boolean }> {
  const { student, id, upload, key } = submission;
  const marking: Marking = { student, id, upload, key, submission: '', ...job.basis, concerns: [] };
  let result: Result | undefined;
  let pictures = new Map<string, Buffer>();
  try {
    if (submission.conflict) throw new SubmissionError(`ambiguous, two candidates: ${submission.conflict}`);
    marking.submission = await hashEntries(submission.entries);
    marking.history = await hashHistory(submission.history);
    marking.naming = namingOf(submission.entries, job.suite);
    await keepWork(job.out, key, marking.submission, submission.entries);
    const stored = readRecord(job.out, key);
    if (stored && stillHolds(stored, marking)) {
      const renewed = { ...stored.marking, student, upload };
      const isSame =
        JSON.stringify([student, upload]) === JSON.stringify([stored.marking.student, stored.marking.upload]);
      return { record: isSame ? stored : writeRecord(job.out, renewed, readResult(job.out, key)), reused: true };
    }
    ({ result, pictures } = await markSubmission(
      job,
      [...submission.entries, ...submission.history],
      marking.concerns,
    ));
    marking.concerns.push(...concernsAboutMark(job.suite, result));
    marking.withheld = result.withheld?.map(({ reason }) => reason);
    if (result.memoryUnchecked && !job.options.allowNoLeakCheck) {
      result = undefined;
      marking.unmarked = {
        cause: 'grader',
        reason: 'its memory could not be checked on this machine. Run: grade doctor',
      };
    }
  } catch (error) {
    marking.unmarked = { cause: error instanceof SubmissionError ? 'submission' : 'grader', reason: reasonOf(error) };
  }
  writePictures(job.out, key, pictures);
  return { record: writeRecord(job.out, marking, result), reused: false };
}

/** Which file is marked also depends on the name of the lab's folder, and on the other labs of its course. */
function namingOf(entries: readonly ArchiveEntry[], { assignment }: Suite): string {
  const paths = entries.map(({ path }) => path);
  const used = new Set(paths.flatMap((path) => path.split('/').map(plainName)));
  const ofOtherLabs = paths.filter((path) => isOfOtherLab(path, assignment));
  return digestOf([namesOf(assignment).filter((name) => used.has(name)), ofOtherLabs]).slice(0, 12);
}

/** Whether marking again would start from just what the stored result came from. */
function stillHolds({ marking: earlier, lacks }: StudentRecord, marking: Marking): boolean {
  const isSameWork =
    earlier.submission === marking.submission &&
    earlier.history === marking.history &&
    earlier.naming === marking.naming;
  return isSameWork && sameBasis(earlier, marking) && earlier.unmarked === undefined && lacks === undefined;
}

/** For a hosted platform, where no teacher sees the concerns first: those that a student can act on become notes. */
export async function markFolder(
  suite: Suite,
  folder: string,
  options: MarkOptions,
  concerns: string[],
): Promise<Result> {
  const { entries } = await openDownload(folder, []);
  const { result } = await markSubmission({ suite, options }, entries, concerns);
  const told = [...difference(concerns, result.flags ?? []), ...uncountedParts(suite, result)];
  return { ...result, notes: [...result.notes, ...told.map(oneLine)] };
}

/** Adds to `concerns` what a person should know of the files, whether or not a mark comes of it. */
async function markSubmission(
  { suite, options, evidence }: Pick<StudentJob, 'suite' | 'options' | 'evidence'>,
  entries: readonly ArchiveEntry[],
  concerns: string[],
): Promise<{ result: Result; pictures: Map<string, Buffer> }> {
  const workspace = createWorkspace();
  try {
    const folder = join(workspace.path, 'submission');
    mkdirSync(folder);
    const unpacked = await unpack(entries, folder, evidence?.kinds.includes('git'));
    concerns.push(...unpacked.concerns);
    const work = { folder, files: listFiles(folder) };
    concerns.push(...checkRequiredFiles(folder, work.files, suite.assignment.required_files));
    const project = findProject(work, suite.assignment, []);
    concerns.push(...project.concerns);
    const result = await gradeSuite(project, suite, options);
    if (evidence === undefined) return { result, pictures: new Map() };
    const gathered = await gatherEvidence(work, { ...evidence, isHistoryCut: unpacked.isHistoryCut });
    return { result: { ...result, evidence: gathered.evidence }, pictures: gathered.pictures };
  } finally {
    workspace.remove();
  }
}

/** For a teacher. A student's report says as much in other words. */
function concernsAboutMark(suite: Suite, result: Result): string[] {
  if (suite.assignment.parts.length === 0) return [];
  const ofScore = result.score === 0 ? ['scored 0'] : [];
  const isUnbuilt = result.findings[0]?.fault === 'build-failed';
  return [...(isUnbuilt ? ['build failed'] : ofScore), ...(result.flags ?? []), ...uncountedParts(suite, result)];
}

function uncountedParts({ assignment }: Suite, { parts }: Result): string[] {
  return parts
    .filter(({ id, max }) => max === 0 && assignment.parts.some((part) => part.id === id && part.marks > 0))
    .map(({ id }) => `no case of part ${id} counted`);
}
