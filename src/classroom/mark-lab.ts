import { consultOn } from '../jobs/expect.js';
import { endingOf } from '../languages/index.js';
import type { HostOptions } from '../marking/host.js';
import { markerOf, withCases } from '../marking/index.js';
import { digestOf } from '../run/cache.js';
import type { ClassReport } from '../shapes/class-report.js';
import { realPaths } from '../shared/files.js';
import { oneLine, someOf } from '../shared/text.js';
import { parserNotices } from '../source/parser.js';
import type { Assignment } from '../suite/assignment.js';
import { loadSuite, type Suite, type SuiteOptions } from '../suite/cases.js';
import { checkMachine, type MachineOptions } from './check-machine.js';
import type { LabOfCourse } from './class-settings.js';
import { checkSettings, type FinishOptions, rosterPaths } from './class-settings.js';
import { additionTo } from './course/addition.js';
import { isLabOfCourse } from './course/stored-course.js';
import { type EvidencePlan, planEvidence } from './evidence.js';
import { writeFeedback } from './feedback.js';
import { type Finished, storeAndFinish } from './finish.js';
import type { Submission } from './intake/claims.js';
import type { Layout } from './intake/submissions.js';
import { settingsFor } from './lab-settings.js';
import { withLock } from './locks.js';
import { markAll, type PaceOptions } from './mark-all.js';
import { isKeptMarked, isMarked, markKept, markStudent, type StudentJob } from './mark-student.js';
import { knowsStudents } from './marks/people.js';
import { basisOf, readResult, type StudentRecord } from './marks/records.js';
import type { Tally } from './marks/tally.js';
import { clearManifest, type Shard, writeManifest } from './shards.js';
import { compareMarked } from './similar/marked.js';
import { readClass, recordsBeside, type StoredClass } from './stored-class.js';

export interface ClassOptions extends SuiteOptions, FinishOptions, PaceOptions, MachineOptions {
  /** Marks only this share of the class, for `mergeShards` to join. */
  shard?: Shard;
  runAs?: number;
  showHidden?: boolean;
}

export interface ClassOutcome {
  /** Absent for a shard. */
  report?: ClassReport;
  submissions: number;
  reused: number;
  /** How many students have no mark through the grader's fault. The same call tries them again. */
  graderErrors: number;
}

/** Where a lab's submissions come from. */
export interface Intake {
  /** The paths that they were read from, and any others that a student's program must not see. */
  paths: readonly string[];
  read(layout: Pick<Layout, 'endings' | 'isStudent'>, lab: Assignment, keepsEvidenceFiles: boolean): Promise<Arrived>;
}

export interface Arrived {
  submissions: Submission[];
  /** The files that are nobody's work. */
  ignored: string[];
}

/** Marks one assignment into `options.out`. In the marks folder of a course, it adds to the class that is there. */
export function markLab(intake: Intake, options: ClassOptions & LabOfCourse): Promise<ClassOutcome> {
  const { out, shard, onNotice } = options;
  // Every input is read under the lock, so a run that had to wait works from the newest.
  return withLock({ out, of: 'marks', isShared: shard !== undefined, onNotice }, () => markLocked(intake, options));
}

async function markLocked(intake: Intake, options: ClassOptions & LabOfCourse): Promise<ClassOutcome> {
  const { out, shard } = options;
  const bare = loadSuite(options);
  const settings = settingsFor(bare, options);
  const { rosters, gradebook } = checkSettings(settings);
  const isStudent = knowsStudents(
    rosters.flatMap(({ rows }) => rows.map(({ student }) => student)),
    gradebook,
  );
  const suite = await withCases(bare, { ...hostOptionsOf(options), isFresh: true });
  for (const notice of suite.notices) options.onNotice?.(notice);
  const evidence = await planEvidence(suite.assignment, options);
  const { submissions: everyone, ignored } = await intake.read(
    { endings: endingsOf(suite.assignment), isStudent },
    suite.assignment,
    evidence !== undefined,
  );
  const job = { ...(await jobFor(suite, evidence, intake, options)), suiteVersion: settings.policy.suiteVersion };
  const isAdding = shard === undefined && isLabOfCourse(out);
  const addition = isAdding ? await additionTo(out, everyone) : undefined;
  const mine = addition?.submissions ?? shareOf(everyone, shard);
  const kept = isAdding ? recordsBeside(out, new Set(mine.map(({ key }) => key))) : [];
  const isUpToDate = isAdding && (await isAllMarked(job, mine, kept));
  const solutionRemarks = (isUpToDate && readClass(out)?.solutionRemarks) || (await trySolution(suite, options));
  if (shard !== undefined) clearManifest(out, shard);

  const tasks = [
    ...kept.map((record) => (own: StudentJob) => markKept(own, record)),
    ...mine.map((submission) => (own: StudentJob) => markStudent(own, submission)),
  ];
  const { tally, reused } = await markAll(job, tasks, options);
  const outcome = { submissions: tasks.length, reused, graderErrors: tally.graderErrors };
  const remarks = [
    ...remarksOn(suite, everyone, ignored),
    ...(evidence?.remarks ?? []),
    ...(addition?.remarks ?? []),
    ...solutionRemarks,
  ];
  const stored = { paperwork: settings, remarks, ...(addition && { solutionRemarks, downloads: addition.downloads }) };
  if (shard === undefined) return { ...outcome, ...(await compareAndFinish(job, tally, stored)) };
  writeShardFeedback(out, tally);
  remarks.push(...parserNotices());
  writeManifest(out, { shard, basis: job.basis, download: layoutOf(everyone), paperwork: settings, remarks }, tally);
  return outcome;
}

async function compareAndFinish({ out, suite }: StudentJob, tally: Tally, stored: StoredClass): Promise<Finished> {
  const similar = await compareMarked(out, tally, stored.paperwork);
  const failsUnseen = tally.students.some(({ failedUnseen }) => failedUnseen.length > 0);
  const lab = failsUnseen ? suite.assignment.folder : undefined;
  return storeAndFinish(out, tally, { ...stored, remarks: [...stored.remarks, ...parserNotices()], similar, lab });
}

function shareOf(everyone: readonly Submission[], { index, count }: Shard = { index: 1, count: 1 }): Submission[] {
  return everyone.filter((_, at) => at % count === index - 1);
}

export function endingsOf({ builds }: Assignment): string[] {
  return builds.map((build) => endingOf(build.source));
}

function hostOptionsOf({ sandbox = 'required', runAs, onNotice }: ClassOptions): HostOptions {
  return { sandbox, runAs, onNotice };
}

async function jobFor(
  suite: Suite,
  evidence: EvidencePlan | undefined,
  intake: Intake,
  options: ClassOptions,
): Promise<StudentJob> {
  const { out, sandbox = 'required', runAs, allowNoLeakCheck, showHidden } = options;
  const machine = await checkMachine(suite, options);
  const basis = await basisOf(suite, { ...machine, showHidden: showHidden ?? false, lacks: evidence?.remarks });
  const hide = realPaths([...intake.paths, out, ...rosterPaths(options), options.gradebook]);
  return { suite, out, basis, evidence, options: { sandbox, runAs, allowNoLeakCheck, showHidden, hide } };
}

/** In most weeks nothing of a lab has changed, and trying its solution would be most of the time that it takes. */
async function isAllMarked(
  job: StudentJob,
  submissions: readonly Submission[],
  kept: readonly StudentRecord[],
): Promise<boolean> {
  for (const submission of submissions) if (!(await isMarked(job, submission))) return false;
  return kept.every((record) => isKeptMarked(job, record));
}

async function trySolution(suite: Suite, options: ClassOptions): Promise<string[]> {
  if (suite.cases.length > 0) await consultOn(suite, hostOptionsOf(options));
  return markerOf(suite.assignment).markSolutionFirst(suite, hostOptionsOf(options));
}

/** The same for every shard of one download. */
function layoutOf(submissions: readonly Submission[]): string {
  return digestOf(
    submissions.map(({ key, entries }) => [
      key,
      entries.flatMap(({ kind, path, size }) => (kind === 'file' ? [path, size] : [])),
    ]),
  );
}

/** With no final marks, which come when the shards are merged. */
function writeShardFeedback(out: string, { students }: Tally): void {
  for (const { marking } of students) {
    const result = readResult(out, marking.key);
    if (result)
      writeFeedback(out, marking.key, { student: oneLine(marking.student), assignment: result.assignment, result });
  }
}

function remarksOn(
  { assignment, cases }: Suite,
  everyone: readonly Submission[],
  ignored: readonly string[],
): string[] {
  const untested = assignment.parts
    .filter((part) => !cases.some((testCase) => testCase.part === part))
    .map(({ id }) => id);
  const repeaters = everyone.filter(({ attempts = 1 }) => attempts > 1).map(({ student }) => student);
  return [
    ...(repeaters.length > 0
      ? [`These handed in more than once, and only their latest attempt was marked: ${someOf(repeaters)}.`]
      : []),
    ...(untested.length > 0
      ? [`There are no cases for part ${untested.join(', ')}, so nobody has those marks in auto or final.`]
      : []),
    ...(ignored.length > 0
      ? [`These files are no student's folder, archive or source, and were left out: ${someOf(ignored)}.`]
      : []),
  ];
}
