import { digestOf } from '../run/cache.js';
import type { Result } from '../shapes/result.js';
import { reasonOf, SubmissionError } from '../shared/errors.js';
import { plainName } from '../shared/recipe.js';
import type { Suite } from '../suite/cases.js';
import { isOfOtherLab } from '../suite/course.js';
import { namesOf } from '../suite/names.js';
import { writePictures } from './evidence.js';
import type { ArchiveEntry } from './intake/archives.js';
import type { Submission } from './intake/claims.js';
import { openDownload } from './intake/download.js';
import { hashEntries, hashEvidenceFiles } from './intake/unpack.js';
import { concernsAboutMark, markSubmission, type SubmissionJob } from './mark-submission.js';
import {
  type Basis,
  type Marking,
  readRecord,
  readResult,
  type StudentRecord,
  sameBasis,
  writeRecord,
} from './marks/records.js';
import { keepWork, readWork } from './work.js';

export interface StudentJob extends SubmissionJob {
  out: string;
  basis: Basis;
  suiteVersion?: string;
}

export interface Marked {
  record: StudentRecord;
  reused: boolean;
}

/** Marks one student, or reuses the stored result. Only a failure to store the result is thrown. */
export async function markStudent(job: StudentJob, submission: Submission): Promise<Marked> {
  const { student, upload, key, entries, evidenceFiles } = submission;
  const marking = newMarking(job, submission);
  try {
    Object.assign(marking, await identityOf(submission, job.suite));
    await keepWork(job.out, key, marking.submission, entries);
    const stored = readRecord(job.out, key);
    if (stored && stillHolds(stored, marking)) {
      const renewed = { ...stored.marking, student, upload };
      const isSame =
        JSON.stringify([student, upload]) === JSON.stringify([stored.marking.student, stored.marking.upload]);
      return { record: isSame ? stored : writeRecord(job.out, renewed, readResult(job.out, key)), reused: true };
    }
  } catch (error) {
    return store(job, { ...marking, unmarked: unmarkedBy(error), isUnsorted: submission.unsorted ? true : undefined });
  }
  return markAnew(job, marking, [...entries, ...evidenceFiles]);
}

/** Whether `markStudent` would reuse the stored result. It writes nothing. */
export async function isMarked(job: StudentJob, submission: Submission): Promise<boolean> {
  const stored = readRecord(job.out, submission.key);
  const identity = stored && (await identityOf(submission, job.suite).catch(() => undefined));
  return (
    identity !== undefined &&
    stored !== undefined &&
    stillHolds(stored, { ...stored.marking, ...job.basis, ...identity })
  );
}

/** For work that came in an earlier download: marks the folder's own copy, if the stored result no longer holds. */
export async function markKept(job: StudentJob, record: StudentRecord): Promise<Marked> {
  if (isKeptMarked(job, record)) return { record, reused: true };
  const { submission, history, naming, key } = record.marking;
  const marking = { ...newMarking(job, { ...record.marking, concerns: [] }), submission, history, naming };
  const work = readWork(job.out, { key, submission });
  const isWhole = work !== undefined && history === undefined && Object.keys(work.leftOut).length === 0;
  if (isWhole) return markAnew(job, marking, (await openDownload(work.folder, [])).entries);
  // A newer grader or compiler is no reason to take a mark away.
  if (record.marking.suiteVersion === job.suiteVersion) return { record, reused: true };
  const reason = 'the tests have changed, and this folder has no whole copy of the work. Give its download again';
  return store(job, { ...marking, unmarked: { cause: 'submission', reason } });
}

/** Whether `markKept` has nothing to do. */
export function isKeptMarked({ basis }: StudentJob, { marking, lacks }: StudentRecord): boolean {
  const wasNeverRead = marking.submission === '';
  return wasNeverRead || (sameBasis(marking, basis) && marking.unmarked?.cause !== 'grader' && lacks === undefined);
}

function newMarking(
  { basis, suiteVersion }: StudentJob,
  { student, id, upload, key, concerns = [] }: Pick<Submission, 'student' | 'id' | 'upload' | 'key' | 'concerns'>,
): Marking {
  return { student, id, upload, key, submission: '', suiteVersion, ...basis, concerns: [...concerns] };
}

async function identityOf(
  { conflict, unsorted, entries, evidenceFiles }: Submission,
  suite: Suite,
): Promise<Pick<Marking, 'submission' | 'history' | 'naming'>> {
  if (conflict) throw new SubmissionError(`ambiguous, two candidates: ${conflict}`);
  if (unsorted) throw new SubmissionError(unsorted);
  return {
    submission: await hashEntries(entries),
    history: await hashEvidenceFiles(evidenceFiles),
    naming: namingOf(entries, suite),
  };
}

async function markAnew(job: StudentJob, marking: Marking, entries: readonly ArchiveEntry[]): Promise<Marked> {
  let marked: Awaited<ReturnType<typeof markSubmission>>;
  try {
    marked = await markSubmission(job, entries, marking.concerns);
  } catch (error) {
    return store(job, { ...marking, unmarked: unmarkedBy(error) });
  }
  const { result, pictures } = marked;
  marking.concerns.push(...concernsAboutMark(job.suite, result));
  marking.withheld = result.withheld?.map(({ reason }) => reason);
  if (!result.memoryUnchecked || job.options.allowNoLeakCheck) return store(job, marking, result, pictures);
  const reason = 'its memory could not be checked on this machine. Run: grade doctor';
  return store(job, { ...marking, unmarked: { cause: 'grader', reason } }, undefined, pictures);
}

function unmarkedBy(error: unknown): Marking['unmarked'] {
  return { cause: error instanceof SubmissionError ? 'submission' : 'grader', reason: reasonOf(error) };
}

function store({ out }: StudentJob, marking: Marking, result?: Result, pictures = new Map<string, Buffer>()): Marked {
  writePictures(out, marking.key, pictures);
  return { record: writeRecord(out, marking, result), reused: false };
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
