import { dirname, join, resolve } from 'node:path';
import { toTeacherPage } from '../../report/html/teacher-page.js';
import { toMarksCsv } from '../../report/marks-csv.js';
import type { ClassReport, LabReport, StudentRow } from '../../shapes/class-report.js';
import { removeDrafts, writeAtomically } from '../../shared/files.js';
import { groupBy } from '../../shared/lists.js';
import { byCodePoint, oneLine, someOf } from '../../shared/text.js';
import { type Finished, staleGradebooks } from '../finish.js';
import { writeFeedbackZips } from '../lms/feedback-zips.js';
import { writeGradebook } from '../lms/write-gradebook.js';
import { withLock, withLockSync } from '../locks.js';
import { recordChanges, writeMarks } from '../marks/changes.js';
import { histogramOf, spreadOf } from '../marks/class-report.js';
import { normalName } from '../names.js';
import { personOf, writeCourseFeedback } from './feedback.js';
import { type MarkedLab, readMarkedLab } from './marked-labs.js';
import { findMembers } from './members.js';
import type { CoursePlan } from './plan.js';
import { toCourseRows } from './rows.js';
import { checkSheets } from './sheets.js';
import { isLabOfCourse, readCourse, type StoredCourse } from './stored-course.js';
import { highestTotal, totalRuleOf } from './total.js';

/** What a run has to tell the teacher, beside how the class stands. */
interface News {
  labs?: readonly ClassReport[];
  remarks?: readonly string[];
}

/** Works out the totals from the labs' folders, and writes all that shows them. The caller holds the lock. */
export function finishCourse(out: string, course: StoredCourse, news: News = {}): Finished {
  const { rosters, gradebook } = checkSheets(course);
  const plan = { ...course.plan, labs: course.plan.labs.map((lab) => readMarkedLab(out, lab)) };
  const members = findMembers(
    plan.labs,
    gradebook,
    rosters.flatMap(({ rows }) => rows),
  );
  const rows = toCourseRows(members, plan).sort((left, right) =>
    byCodePoint(normalName(left.row.student), normalName(right.row.student)),
  );
  const report = toCourseReport(
    plan,
    rows.map(({ row }) => row),
  );
  const handed = writeCourseFeedback(out, rows, report, gradebook);
  const people = rows.map((one) => ({ person: personOf(one, gradebook), row: one.row }));
  const upload = gradebook && writeGradebook(out, gradebook, people, report.finalMax);
  report.uploadSteps = upload?.steps;
  report.problems = [
    ...rosters.flatMap(({ problems }) => problems),
    ...waitingFor(plan.labs),
    ...staleGradebooks(out, gradebook),
    ...(upload?.problems ?? []),
    ...writeFeedbackZips(out, handed, gradebook?.lms),
  ].map(oneLine);
  writeAtomically(join(out, 'index.html'), toTeacherPage(report));
  const marks = toMarksCsv(report);
  const kept = course.rosters.map(({ path }) => path);
  report.problems.unshift(...(news.remarks ?? []).map(oneLine), ...problemsOf(news.labs ?? []));
  report.problems.push(
    ...(kept.length > 0 ? [oneLine(`These rosters count, as they were when last given: ${someOf(kept)}.`)] : []),
    ...recordChanges(out, marks, { manual: [], isOfCourse: true }),
  );
  writeMarks(out, marks);
  removeDrafts(out);
  const failed = rows.filter(({ sources }) =>
    sources.some((one) => one?.person.work?.marking.unmarked?.cause === 'grader' && one.row.final === undefined),
  );
  return { report, graderErrors: failed.length };
}

/** After a lab's own folder has changed. Its lock must be free by now, as a course takes the two in the other order. */
export async function refreshTotal(labOut: string, onNotice?: (notice: string) => void): Promise<void> {
  if (!isLabOfCourse(labOut)) return;
  const out = dirname(resolve(labOut));
  await withLock({ out, of: 'marks', onNotice }, () => finishStoredCourse(out));
  onNotice?.(`The totals in ${join(labOut, '..', 'marks.csv')} are up to date too.`);
}

/** For code that cannot await. */
export function refreshTotalSync(labOut: string, mostMs?: number): void {
  const out = dirname(resolve(labOut));
  if (isLabOfCourse(labOut)) withLockSync({ out, of: 'marks' }, () => finishStoredCourse(out), mostMs);
}

function finishStoredCourse(out: string): void {
  const course = readCourse(out);
  if (course !== undefined) finishCourse(out, course);
}

function toCourseReport(plan: CoursePlan & { labs: MarkedLab[] }, students: StudentRow[]): ClassReport {
  const finals = students.flatMap(({ final }) => final ?? []);
  const spread = spreadOf(finals);
  const finalMax = highestTotal(plan);
  const labs: readonly MarkedLab[] = plan.labs;
  return {
    assignment: oneLine(plan.name),
    labs: labs.map(toLabReport),
    totalRule: totalRuleOf(plan),
    max: 0,
    finalMax,
    parts: [],
    manual: [],
    outOf: { parts: [], manual: [] },
    students,
    histogram: [],
    finals: spread && { spread, histogram: histogramOf(finals, finalMax) },
    faults: [],
    caseRates: [],
    problems: [],
  };
}

function toLabReport({ name, folder, max, weight, report, students, similar }: MarkedLab): LabReport {
  const withWork = students.filter(({ person }) => person.work !== undefined);
  return {
    name: oneLine(name),
    max,
    weight,
    page: report && join(folder, 'index.html'),
    suiteVersion: report?.suiteVersion,
    due: report?.due,
    handedIn: withWork.length,
    marked: withWork.filter(({ row }) => row.final !== undefined).length,
    similar,
  };
}

function waitingFor(labs: readonly MarkedLab[]): string[] {
  const names = labs.filter(({ report, weight }) => report === undefined && weight > 0).map(({ name }) => name);
  return names.length === 0
    ? []
    : [
        `The totals are blank until these labs are marked: ${someOf(names)}. For a total without a lab, give it a weight of 0 in course.yaml.`,
      ];
}

/** What several labs say alike is said once. */
function problemsOf(labs: readonly ClassReport[]): string[] {
  const all = labs.flatMap(({ assignment, problems }) => problems.map((problem) => ({ assignment, problem })));
  return [...groupBy(all, ({ problem }) => problem)].map(
    ([problem, same]) => `${someOf(same.map(({ assignment }) => assignment))}: ${problem}`,
  );
}
