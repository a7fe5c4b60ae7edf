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
    const { work } = first.person;
    const result = work && readResult(out, work.marking.key);
    const { progress, review } = first.reviewed ?? {};
    const tutor =
      work && review && progress === 'done' ? forStudent(review, components, readWork(out, work.marking)) : undefined;
    const write = (key: string, student: string, statement: Statement, rows: readonly StudentRow[]): void => {
      writeFeedback(out, key, { student, assignment: report.assignment, result, statement, tutor });
      written.add(key);
      for (const row of rows) row.page = join(studentFolder(key), 'feedback.html');
    };
    const key = work?.marking.key ?? ownKey(first.row);
    const statements = sharing.map(({ row }) => statementOf(row, report));
    const isAlike = new Set(statements.map((statement) => JSON.stringify(statement))).size === 1;
    const name = sharing.length > 1 ? (first.row.group ?? oneLine(work?.marking.student ?? '')) : first.row.student;
    // A whole group reads what goes back to it, so that holds no mark that is one member's alone.
    const common: Statement = { lines: [['Final mark', 'differs between the members: see your own in the gradebook']] };
    write(
      key,
      name,
      isAlike ? statementOf(first.row, report) : common,
      sharing.map(({ row }) => row),
    );
    for (const { row } of isAlike ? [] : sharing) write(ownKey(row), row.student, statementOf(row, report), [row]);
    handed.push({ key, people: sharing.map(({ person }) => person) });
  }
  removeOthers(out, FEEDBACK_FILES, written);
  return handed;
}
