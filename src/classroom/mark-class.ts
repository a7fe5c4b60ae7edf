import { realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { findHeapLibrary } from '../build/checkers.js';
import { consultOn } from '../jobs/expect.js';
import { endingOf } from '../languages/index.js';
import { markerOf, withCases } from '../marking/index.js';
import { digestOf } from '../run/cache.js';
import { findSandbox } from '../run/sandbox.js';
import type { ClassReport } from '../shapes/class-report.js';
import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { oneLine, someOf } from '../shared/text.js';
import { parserNotices } from '../source/parser.js';
import type { Assignment } from '../suite/assignment.js';
import { loadSuite, type Suite, type SuiteOptions } from '../suite/cases.js';
import {
  type CheckedSettings,
  type ClassSettings,
  checkSettings,
  type FinishOptions,
  rosterPaths,
  withOptions,
} from './class-settings.js';
import { earlierZone, refuseOtherAssignment, withEarlierDue } from './earlier-run.js';
import { planEvidence } from './evidence.js';
import { writeFeedback } from './feedback.js';
import { storeAndFinish } from './finish.js';
import type { Submission } from './intake/claims.js';
import { openDownload } from './intake/download.js';
import { findSubmissions } from './intake/submissions.js';
import { withLock } from './locks.js';
import { markStudent, type StudentJob } from './mark-student.js';
import { DUE_IN_FILE } from './marks/due.js';
import { aliasesOf } from './marks/people.js';
import { type Policy, policyOf } from './marks/policy.js';
import { basisOf, readResult } from './marks/records.js';
import { Tally } from './marks/tally.js';
import { checkZone, parseTime } from './marks/times.js';
import { normalName } from './names.js';
import { clearManifest, earlierSettings, type Shard, writeManifest } from './shards.js';
import { compareMarked } from './similar/marked.js';

const LAST_ROUNDS = 3;
const MOST_AT_THE_END = 2;

export interface ClassOptions extends SuiteOptions, FinishOptions {
  /** How many submissions are marked at once. */
  jobs?: number;
  /** Marks only this share of the class, for `mergeShards` to join. */
  shard?: Shard;
  /** Unlike a single run, a class is never marked without a sandbox unless this is `off`. */
  sandbox?: 'required' | 'off';
  runAs?: number;
  allowNoLeakCheck?: boolean;
  showHidden?: boolean;
  onProgress?: (done: number, total: number, reused: number) => void;
}

export interface ClassOutcome {
  /** Absent for a shard. */
  report?: ClassReport;
  submissions: number;
  reused: number;
  /** How many students have no mark through the grader's fault. The same call tries them again. */
  graderErrors: number;
}

/** Marks a folder or zip of submissions into `options.out`. Stopped at any point, the same call resumes. */
export async function markClass(source: string, options: ClassOptions): Promise<ClassOutcome> {
  const { out, shard, onNotice } = options;
  if (new Set(real([source, out])).size < real([source, out]).length)
    throw new GradeError('--out is the folder of submissions. Choose another folder.');
  // Every input is read under the lock, so a run that had to wait works from the newest.
  return withLock({ out, of: 'marks', isShared: shard !== undefined, onNotice }, () => markLocked(source, options));
}

async function markLocked(source: string, options: ClassOptions): Promise<ClassOutcome> {
  const { out, shard, sandbox = 'required' } = options;
  const bare = loadSuite(options);
  const settings = settingsFor(bare.assignment, options);
  const checked = checkSettings(settings);
  const onHost = { sandbox, runAs: options.runAs, onNotice: options.onNotice };
  const suite = await withCases(bare, { ...onHost, isFresh: true });
  for (const notice of suite.notices) options.onNotice?.(notice);
  const evidence = await planEvidence(suite.assignment, options);
  const download = await openDownload(
    source,
    real([out, options.cases, ...rosterPaths(options), options.gradebook, suite.assignment.folder]),
    evidence?.kinds.includes('git'),
  );
  try {
    const rostered = knownNames(checked);
    const ignored: string[] = [];
    const everyone = await findSubmissions(download.entries, {
      endings: suite.assignment.builds.map((build) => endingOf(build.source)),
      isStudent: (name) => rostered.has(normalName(name)),
      onIgnored: (name) => ignored.push(name),
    });
    if (everyone.length === 0)
      throw new GradeError(`${source} holds no submission. It needs one folder, zip or tar for each student.`);
    const remarks = [...remarksOn(suite, everyone, ignored), ...(evidence?.remarks ?? [])];
    const basis = await basisOf(suite, {
      ...(await checkMachine(suite, options)),
      showHidden: options.showHidden ?? false,
      lacks: evidence?.remarks,
    });
    const hide = real([source, out, ...rosterPaths(options), options.gradebook]);
    if (suite.cases.length > 0) await consultOn(suite, onHost);
    remarks.push(...(await markerOf(suite.assignment).markSolutionFirst(suite, onHost)));
    const mine = everyone.filter((_, index) => shard === undefined || index % shard.count === shard.index - 1);
    if (shard !== undefined) clearManifest(out, shard);

    const { runAs, allowNoLeakCheck, showHidden } = options;
    const job = { suite, out, basis, evidence, options: { sandbox, runAs, allowNoLeakCheck, showHidden, hide } };
    const { tally, reused } = await markAll(job, mine, options);
    const outcome = { submissions: mine.length, reused, graderErrors: tally.graderErrors };
    if (shard === undefined) {
      const similar = await compareMarked(out, tally, settings.policy);
      remarks.push(...parserNotices());
      const failsUnseen = tally.students.some(({ failedUnseen }) => failedUnseen.length > 0);
      const lab = failsUnseen ? suite.assignment.folder : undefined;
      return { ...outcome, ...storeAndFinish(out, tally, { paperwork: settings, remarks, similar, lab }) };
    }
    writeShardFeedback(out, tally);
    remarks.push(...parserNotices());
    const layout = everyone.map(({ key, entries }) => [
      key,
      entries.flatMap(({ kind, path, size }) => (kind === 'file' ? [path, size] : [])),
    ]);
    writeManifest(out, { shard, basis, download: digestOf(layout), paperwork: settings, remarks }, tally);
    return outcome;
  } finally {
    download.close();
  }
}

async function markAll(
  job: StudentJob,
  submissions: readonly Submission[],
  // A submission leaves its processor idle whenever the grader thinks about it, so a few more than that are in hand.
  { jobs = Math.floor(1.5 * availableParallelism()), onProgress }: ClassOptions,
): Promise<{ tally: Tally; reused: number }> {
  const tally = new Tally();
  let reused = 0;
  let stopped = false;
  // The last few run cases side by side, or one slow program would end the class with processors idle.
  const last = new Set(submissions.slice(-LAST_ROUNDS * jobs));
  const work = async (submission: Submission): Promise<void> => {
    if (stopped) return;
    const streams = last.has(submission) ? Math.min(jobs, availableParallelism(), MOST_AT_THE_END) : 1;
    const options = { ...job.options, jobs: streams };
    const marked = await markStudent({ ...job, options }, submission).catch((error: unknown) => {
      stopped = true;
      throw error;
    });
    tally.add(marked.record);
    if (marked.reused) reused++;
    onProgress?.(tally.students.length, submissions.length, reused);
  };
  const limit = pLimit(jobs);
  // Let those in hand finish before an error is reported, so that nothing runs on behind the caller's back.
  for (const done of await Promise.allSettled(submissions.map((submission) => limit(work, submission))))
    if (done.status === 'rejected') throw done.reason;
  return { tally, reused };
}

/** With no final marks, which come when the shards are merged. */
function writeShardFeedback(out: string, { students }: Tally): void {
  for (const { marking } of students) {
    const result = readResult(out, marking.key);
    if (result)
      writeFeedback(out, marking.key, { student: oneLine(marking.student), assignment: result.assignment, result });
  }
}

function real(paths: readonly (string | undefined)[]): string[] {
  return paths.flatMap((path) => (path && statOf(path) ? [realpathSync(path)] : []));
}

function knownNames({ rosters, gradebook }: CheckedSettings): Set<string> {
  const rostered = rosters.flatMap(({ rows }) => rows.map(({ student }) => student));
  return new Set([...rostered, ...(gradebook?.students.flatMap(aliasesOf) ?? [])].map(normalName));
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

function settingsFor(assignment: Assignment, options: ClassOptions): ClassSettings {
  const earlier = earlierSettings(options.out, options.shard);
  const stated = policyOf(assignment);
  refuseOtherAssignment(options.out, earlier?.policy, stated);
  const zoned = { ...options, timeZone: options.timeZone ?? earlierZone(earlier?.policy, stated) };
  const settings = withOptions({ policy: { ...stated, ...dueIn(assignment, zoned) }, rosters: [] }, zoned);
  return withEarlierDue(settings, earlier, options.out);
}

function dueIn(assignment: Assignment, options: FinishOptions): Pick<Policy, 'due' | 'dueFrom'> {
  const { due, time_zone: stated } = assignment;
  const timeZone = options.timeZone ?? (stated && checkZone(stated, assignment.locate(['time_zone'])));
  const usesOwnDue = due !== undefined && options.due === undefined;
  return {
    due: usesOwnDue ? parseTime(due, timeZone, assignment.locate(['due'])) : undefined,
    dueFrom: usesOwnDue ? DUE_IN_FILE : undefined,
  };
}

/** Refuses a machine that would mark unsafely or unequally. Returns what about it can change a mark. */
async function checkMachine({ cases }: Suite, options: ClassOptions): Promise<object> {
  if (cases.length === 0) return {};
  const search = options.sandbox === 'off' ? undefined : await findSandbox();
  if (search !== undefined && search.sandbox === undefined) {
    throw new GradeError(
      `There is no usable sandbox: ${search.reason}. Run: grade doctor. To run unread code with no protection, add --no-sandbox.`,
    );
  }
  const heap = await findHeapLibrary('glibc');
  if (heap.path === undefined && !options.allowNoLeakCheck && cases.some(({ check }) => check === 'leaks')) {
    throw new GradeError(
      `This assignment marks leaks, but ${heap.reason}. Run: grade doctor. To leave those cases out, add --allow-no-leak-check.`,
    );
  }
  return {
    sandboxed: search !== undefined,
    checksLeaks: heap.path !== undefined,
    allowNoLeakCheck: options.allowNoLeakCheck ?? false,
    compiler: process.env.CC ?? '',
  };
}
