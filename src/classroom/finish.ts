import { join } from 'node:path';
import { unlessEmpty } from '../marking/result.js';
import { toTeacherPage } from '../report/html/teacher-page.js';
import { toMarksCsv } from '../report/marks-csv.js';
import type { ClassReport } from '../shapes/class-report.js';
import { removeDrafts, statOf, writeAtomically } from '../shared/files.js';
import { byCodePoint, count, oneLine, shellQuote, someOf } from '../shared/text.js';
import { type CheckedSettings, checkSettings, GRADEBOOK_FILES } from './class-settings.js';
import { isLabOfCourse } from './course/stored-course.js';
import { type MarkedStudent, writeAllFeedback } from './feedback.js';
import { writeFeedbackZips } from './lms/feedback-zips.js';
import type { Gradebook } from './lms/gradebook.js';
import { writeGradebook } from './lms/write-gradebook.js';
import { type Correction, recordChanges, writeMarks } from './marks/changes.js';
import { toClassReport } from './marks/class-report.js';
import { dueSourceOf } from './marks/due.js';
import { toRow } from './marks/final-marks.js';
import { costsMarks } from './marks/late.js';
import { findPeople } from './marks/people.js';
import type { Marking } from './marks/records.js';
import type { Tally } from './marks/tally.js';
import { normalName } from './names.js';
import { REVIEWS, strayReviews } from './review/files.js';
import { reviewOf } from './review/reviewed.js';
import { tutorsOf } from './review/tutors.js';
import { readClass, recordsBeside, type StoredClass, storeClass } from './stored-class.js';

export interface Finished {
  report: ClassReport;
  /** How many students have no mark through the grader's fault. */
  graderErrors: number;
}

/** The end of `grade mark` and of `grade merge`. */
export function storeAndFinish(out: string, tally: Tally, ofRun: StoredClass): Finished {
  const earlier = readClass(out);
  const earlierTimes = earlier && isLabOfCourse(out) ? timesOfReplacedWork(out, tally, earlier) : undefined;
  const stored = {
    ...ofRun,
    removed: removedFrom(out, tally, earlier),
    downloads: ofRun.downloads ?? earlier?.downloads,
    paperwork: { ...ofRun.paperwork, policy: { ...ofRun.paperwork.policy, earlierTimes } },
  };
  const [from, to] = [earlier, stored].map((one) => one?.paperwork.policy.suiteVersion);
  storeClass(out, tally, stored);
  return finish(out, tally, stored, from !== undefined && to !== undefined && from !== to ? { from, to } : undefined);
}

/** Should the folder later join a course, these students must not get 0 for having no work. */
function removedFrom(out: string, { students }: Tally, earlier: StoredClass | undefined): StoredClass['removed'] {
  const keys = new Set(students.map(({ marking }) => marking.key));
  const now = recordsBeside(out, keys).map(({ marking: { key, student } }) => ({ key, student }));
  return unlessEmpty([...(earlier?.removed ?? []).filter(({ key }) => !keys.has(key)), ...now]);
}

/** A course keeps its rosters and worksheets, so later work would otherwise count as handed in at the earlier time. */
function timesOfReplacedWork(
  out: string,
  tally: Tally,
  { students, paperwork }: NonNullable<ReturnType<typeof readClass>>,
): Record<string, string> | undefined {
  const before = new Map(students.map(({ key, submission }) => [key, submission]));
  const isReplaced = ({ key, submission, upload }: Marking): boolean =>
    Boolean(before.get(key)) && before.get(key) !== submission && upload?.submitted === undefined;
  const { earlierTimes } = paperwork.policy;
  if (!tally.students.some(({ marking }) => isReplaced(marking))) return earlierTimes;
  const times = markedStudentsOf(out, tally, checkSettings(paperwork)).flatMap(({ person: { work }, row }) =>
    work && isReplaced(work.marking) && row.times?.submitted ? [[work.marking.key, row.times.submitted]] : [],
  );
  return { ...earlierTimes, ...Object.fromEntries(times) };
}

/** Works out the final marks, and writes all that shows them. It runs no program. The caller holds the lock. */
export function finish(
  out: string,
  tally: Tally,
  { paperwork: plain, remarks, similar, lab = 'LAB' }: StoredClass,
  correction?: Correction,
): Finished {
  const settings = checkSettings(plain);
  const { policy, rosters, gradebook } = settings;
  const marked = markedStudentsOf(out, tally, settings);
  const report = toClassReport(
    tally,
    policy,
    marked.map(({ row }) => row),
  );
  report.dueSource = dueSourceOf(policy, gradebook, report).join(' ');
  report.tutors = tutorsOf(marked);
  // A folder that was compared before version 1.3 has team mates among its outliers.
  const groupOf = new Map(marked.map(({ person, row }) => [oneLine(person.work?.marking.student ?? ''), row.group]));
  report.similar = similar?.outliers.filter(({ a, b }) => !groupOf.get(a) || groupOf.get(a) !== groupOf.get(b));
  report.similarNotes = similar?.notes;
  const strays = strayReviews(out, new Set(tally.students.map(({ marking }) => marking.key)));
  const handed = writeAllFeedback(out, marked, report, policy.manual);
  const marks = toMarksCsv(report);
  const isLateFree = !costsMarks(policy) && report.students.some(({ hoursLate }) => hoursLate);
  const upload = gradebook && writeGradebook(out, gradebook, marked, report.finalMax);
  report.uploadSteps = upload?.steps;
  report.problems = [
    ...rosters.flatMap(({ problems }) => problems),
    ...remarks,
    ...report.problems,
    ...unseenRemarks(tally, lab, out),
    ...(strays.length > 0
      ? [
          `These files in ${REVIEWS} are no present student's review. They are kept, and count for nothing: ${someOf(strays)}.`,
        ]
      : []),
    ...(isLateFree ? ['Some work is late, but the assignment states no late policy, so that costs nothing.'] : []),
    ...staleGradebooks(out, gradebook),
    ...(upload?.problems ?? []),
    ...writeFeedbackZips(out, handed, gradebook?.lms),
  ].map(oneLine);
  writeAtomically(join(out, 'index.html'), toTeacherPage(report));
  // The page says how the class stands, and not what this one run did.
  report.problems.push(
    ...recordChanges(out, marks, { manual: report.manual, correction, isOfCourse: isLabOfCourse(out) }),
  );
  writeMarks(out, marks);
  removeDrafts(out);
  const failed = marked.filter(
    ({ person, row }) => person.work?.marking.unmarked?.cause === 'grader' && row.final === undefined,
  );
  return { report, graderErrors: failed.length };
}

/** In the order of their names. */
export function markedStudentsOf(
  out: string,
  tally: Tally,
  { policy, rosters, gradebook }: CheckedSettings,
): MarkedStudent[] {
  const works = tally.students.toSorted((left, right) => byCodePoint(left.marking.key, right.marking.key));
  return findPeople(
    works,
    gradebook,
    rosters.flatMap(({ rows }) => rows),
  )
    .map((person) => {
      const reviewed = person.work && !person.doubt ? reviewOf(out, person.work.marking, policy.manual) : undefined;
      return { person, reviewed, row: toRow(policy, person, rosters, reviewed), order: normalName(person.name) };
    })
    .sort((left, right) => byCodePoint(left.order, right.order));
}

export function staleGradebooks(out: string, gradebook: Gradebook | undefined): string[] {
  return GRADEBOOK_FILES.filter((file) => file !== `${gradebook?.lms}.csv` && statOf(join(out, file))).map(
    (file) => `${file} is from an earlier run, and may be out of date. Add --gradebook to fill it again.`,
  );
}

function unseenRemarks({ students: all }: Tally, lab: string, out: string): string[] {
  const students = all.filter(({ failedUnseen }) => failedUnseen.length > 0).length;
  const command = `grade generate ${shellQuote(lab)} --from ${shellQuote(out)}`;
  const who = `${count(students, 'student')} with full marks ${students === 1 ? 'fails' : 'fail'}`;
  return students === 0
    ? []
    : [
        `${who} on an input that no case has, which changed no mark. To add the cases that would catch them, run: ${command}`,
      ];
}
