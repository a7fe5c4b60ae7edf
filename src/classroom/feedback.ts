import { join } from 'node:path';
import { toFeedbackText } from '../report/feedback-text.js';
import { toFeedbackPage } from '../report/html/student-page.js';
import { type Feedback, type Statement, statementOf } from '../report/statement.js';
import type { ClassReport, StudentRow } from '../shapes/class-report.js';
import type { Component } from '../shapes/review.js';
import { writeIfChanged } from '../shared/files.js';
import { groupBy } from '../shared/lists.js';
import { oneLine } from '../shared/text.js';
import type { Person } from './marks/people.js';
import { FEEDBACK_FILES, readResult, removeOthers, studentFolder } from './marks/records.js';
import { keyOf } from './names.js';
import { forStudent } from './review/for-student.js';
import type { Reviewed } from './review/reviewed.js';
import { readWork } from './work.js';

/** A person, and their row of marks. */
export interface MarkedStudent {
  person: Person;
  row: StudentRow;
  reviewed?: Reviewed;
}

/** Feedback that was written, and whose it is. */
export interface Handed {
  key: string;
  people: readonly Person[];
}

/** A whole group reads what goes back to it, so that holds no mark that is one member's alone. */
const MARKS_DIFFER: Statement = {
  lines: [['Final mark', 'differs between the members: see your own in the gradebook']],
};

export function writeFeedback(out: string, key: string, feedback: Feedback): void {
  writeIfChanged(join(out, studentFolder(key), 'feedback.txt'), toFeedbackText(feedback));
  writeIfChanged(join(out, studentFolder(key), 'feedback.html'), toFeedbackPage(feedback));
}

/** Writes everyone's, sets each row's `page`, and removes any other. Returns what can go back through an LMS. */
export function writeAllFeedback(
  out: string,
  marked: readonly MarkedStudent[],
  report: ClassReport,
  components: readonly Component[],
): Handed[] {
  const workKeys = new Set(marked.flatMap(({ person }) => person.work?.marking.key ?? []));
  const written = new Set<string>();
  const ownKey = ({ student, id }: StudentRow): string => {
    let key = keyOf(id === undefined ? student : `${student}_${id}`);
    while (workKeys.has(key) || written.has(key)) key += '_';
    return key;
  };
  const handed: Handed[] = [];
  const sure = marked.filter(({ person, row }) => !person.doubt && (row.auto ?? row.final) !== undefined);
  for (const sharing of groupBy(sure, ({ person }) => person.work ?? person).values()) {
    const [first] = sharing;
    if (first === undefined) continue;
    const ofWork = feedbackOnWork(out, first, components);
    const write = (key: string, student: string, statement: Statement, readers: readonly MarkedStudent[]): void => {
      writeFeedback(out, key, { student, assignment: report.assignment, statement, ...ofWork });
      written.add(key);
      for (const { row } of readers) row.page = join(studentFolder(key), 'feedback.html');
    };
    const key = first.person.work?.marking.key ?? ownKey(first.row);
    const isAlike = new Set(sharing.map(({ row }) => JSON.stringify(statementOf(row, report)))).size === 1;
    const name = sharing.length > 1 ? groupNameOf(first) : first.row.student;
    write(key, name, isAlike ? statementOf(first.row, report) : MARKS_DIFFER, sharing);
    for (const one of isAlike ? [] : sharing)
      write(ownKey(one.row), one.row.student, statementOf(one.row, report), [one]);
    handed.push({ key, people: sharing.map(({ person }) => person) });
  }
  removeOthers(out, FEEDBACK_FILES, written);
  return handed;
}

export function feedbackOnWork(
  out: string,
  { person: { work }, reviewed }: MarkedStudent,
  components: readonly Component[],
): Pick<Feedback, 'result' | 'tutor'> {
  if (work === undefined) return {};
  const review = reviewed?.progress === 'done' ? reviewed.review : undefined;
  return {
    result: readResult(out, work.marking.key),
    tutor: review && forStudent(review, components, readWork(out, work.marking)),
  };
}

function groupNameOf({ row, person }: MarkedStudent): string {
  return row.group ?? oneLine(person.work?.marking.student ?? '');
}
