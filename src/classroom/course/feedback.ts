import { join } from 'node:path';
import { courseStatementOf, type Feedback, statementOf } from '../../report/statement.js';
import type { ClassReport } from '../../shapes/class-report.js';
import { feedbackOnWork, type Handed, writeFeedback } from '../feedback.js';
import type { Gradebook } from '../lms/gradebook.js';
import type { Person } from '../marks/people.js';
import { FEEDBACK_FILES, removeOthers, studentFolder } from '../marks/records.js';
import { keyOf } from '../names.js';
import type { Appearance } from './members.js';
import type { CourseRow } from './rows.js';

/** Writes everyone's, sets each row's `page`, and removes any other. Returns what can go back through an LMS. */
export function writeCourseFeedback(
  out: string,
  rows: readonly CourseRow[],
  report: ClassReport,
  gradebook: Gradebook | undefined,
): Handed[] {
  const written = new Set<string>();
  const handed: Handed[] = [];
  for (const one of rows.filter(({ member }) => !member.doubt)) {
    const { row, sources } = one;
    const { lastingId } = one.member;
    let key = keyOf(lastingId === undefined ? row.student : `${row.student}_${lastingId}`);
    while (written.has(key)) key += '_';
    written.add(key);
    const labs = sources.flatMap((source) => (source && feedbackOnLab(source)) ?? []);
    const statement = courseStatementOf(row, report);
    writeFeedback(out, key, { student: row.student, assignment: report.assignment, statement, labs });
    row.page = join(studentFolder(key), 'feedback.html');
    handed.push({ key, people: [personOf(one, gradebook)] });
  }
  removeOthers(out, FEEDBACK_FILES, written);
  return handed;
}

function feedbackOnLab(source: Appearance): Feedback | undefined {
  const { lab, person, row } = source;
  if (lab.report === undefined || person.doubt || (row.auto ?? row.final) === undefined) return undefined;
  const statement = statementOf(row, lab.report);
  return { student: '', assignment: lab.report.assignment, statement, ...feedbackOnWork(lab.out, source, lab.manual) };
}

/** With no gradebook, feedback can only answer an upload: one that holds all their labs, and is theirs alone. */
export function personOf({ member, sources }: CourseRow, gradebook: Gradebook | undefined): Person {
  const people = sources.flatMap((source) => (source?.person.work ? [source.person] : []));
  const uploads = new Set(people.map(({ work }) => JSON.stringify([work?.marking.key, work?.marking.upload?.replyAs])));
  const canAnswer = uploads.size === 1 && people.every(({ group }) => !group) && gradebook?.lms !== 'moodle';
  const work = canAnswer ? people[0]?.work : undefined;
  return { name: member.name, enrolled: member.enrolled, work, rows: [], groupRows: [], notices: [] };
}
