import type { ClassReport } from '../../shapes/class-report.js';
import { GradeError } from '../../shared/errors.js';
import { count } from '../../shared/text.js';
import { LMS_NAMES } from '../intake/uploads.js';
import type { Gradebook } from '../lms/gradebook.js';
import { costsMarks, HOUR_MS, type Lateness, latenessOf } from './late.js';
import type { Person } from './people.js';
import type { Policy } from './policy.js';
import { numberIn, type RosterCells } from './roster.js';
import { formatTime, parseTime } from './times.js';

export const DUE_OPTION = '--due';
export const DUE_IN_FILE = 'the assignment file';
const NO_TIMING: Timing = { lateness: {}, missing: [], blockers: [], notices: [] };

/** When one person's work was due and when it came, and what that costs. */
export interface Timing {
  lateness: Partial<Lateness>;
  /** With their zone. */
  times?: { due: string; submitted?: string; hasOwnDue: boolean };
  /** The LMS says that it is late, and the times do not show it. */
  isLateInLms?: boolean;
  missing: string[];
  blockers: string[];
  notices: string[];
}

/** The teacher's due time comes first, and then the gradebook's. */
export function withClassDue(policy: Policy, gradebook: Gradebook | undefined): Policy {
  if (policy.due !== undefined || hasNoDue(policy) || gradebook?.due === undefined) return policy;
  return { ...policy, due: gradebook.due, dueFrom: `${LMS_NAMES[gradebook.lms]}'s worksheet` };
}

/** The teacher has said that nobody is late. */
function hasNoDue({ due, dueFrom }: Policy): boolean {
  return due === undefined && dueFrom === DUE_OPTION;
}

/** Says where the class's due time came from, and who has another. */
export function dueSourceOf(policy: Policy, gradebook: Gradebook | undefined, report: ClassReport): string[] {
  const { due, dueFrom, timeZone } = policy;
  const own = report.students.filter(({ times }) => times?.hasOwnDue).length;
  const theirs = gradebook?.due;
  if (hasNoDue(policy)) return ['There is no due time, from --due none.'];
  return [
    due === undefined
      ? 'No due time was given.'
      : `Due ${formatTime(due, timeZone)}${dueFrom ? `, from ${dueFrom}` : ''}.`,
    ...(theirs !== undefined && theirs !== due
      ? [`That replaces ${formatTime(theirs, timeZone)}, which the worksheet gives most students.`]
      : []),
    ...(own > 0 ? [`An extension or an override gives ${count(own, 'student')} another due time.`] : []),
  ];
}

export function timingOf(policy: Policy, person: Person, said: RosterCells, wrong: RosterCells): Timing {
  if (hasNoDue(policy) || ['student', 'submitted', 'extension_hours'].some((key) => wrong.has(key))) return NO_TIMING;
  const { work, enrolled } = person;
  const { upload } = work?.marking ?? {};
  const inLms = upload?.submitted === undefined ? enrolled : timeOfUpload(upload.submitted, policy);
  const timeMatters = policy.due !== undefined || (costsMarks(policy) && inLms === enrolled);
  if (inLms?.timeProblem && !said.has('submitted') && timeMatters)
    return { ...NO_TIMING, blockers: [inLms.timeProblem] };

  const extension = numberIn(said, 'extension_hours');
  const due = ownDue(policy, person, extension);
  const submitted = numberIn(said, 'submitted') ?? inLms?.submitted;
  if (due === undefined) return withNoDue(person, submitted);
  const times = {
    due: formatTime(due, policy.timeZone),
    submitted: submitted === undefined ? undefined : formatTime(submitted, policy.timeZone),
    hasOwnDue: due !== policy.due,
  };
  if (submitted === undefined) return { ...withNoTime(person), times };
  const timing = { ...NO_TIMING, times, lateness: latenessOf(policy, submitted, due) };
  const isDoubtful = enrolled?.isLate && submitted <= due && extension === undefined && !said.has('submitted');
  const doubt = `${saysLate(person)}, but its time is not: check --due and --time-zone`;
  return isDoubtful ? { ...timing, isLateInLms: true, notices: [doubt] } : timing;
}

/** An extension counts from the class's due time. That of a course may be for every lab, so it never takes time away. */
function ownDue({ due }: Policy, { enrolled, rows }: Person, extensionHours: number | undefined): number | undefined {
  const classDue = due ?? enrolled?.due;
  if (extensionHours === undefined || classDue === undefined) return enrolled?.due ?? due;
  const extended = classDue + Math.round(extensionHours * HOUR_MS);
  const isOfCourse = rows.some((row) => row.isOfCourse && row.said.has('extension_hours'));
  return isOfCourse ? Math.max(extended, enrolled?.due ?? extended) : extended;
}

function withNoDue(person: Person, submitted: number | undefined): Timing {
  if (!person.work?.marking.upload?.isLate && !person.enrolled?.isLate) return NO_TIMING;
  const notice = `${saysLate(person)}, but there is no ${submitted ? '' : 'submission time or '}due time`;
  return { ...NO_TIMING, isLateInLms: true, notices: [notice] };
}

/** Canvas gives no time, but says of each upload whether it is late. */
function withNoTime(person: Person): Timing {
  const { upload } = person.work?.marking ?? {};
  if (upload?.isLate)
    return { ...NO_TIMING, isLateInLms: true, blockers: [`${saysLate(person)}: missing submission time`] };
  return {
    ...NO_TIMING,
    ...(upload?.lms === 'canvas' ? { lateness: { hoursLate: 0 } } : { missing: ['submission time'] }),
  };
}

function saysLate({ work }: Person): string {
  return work?.marking.upload?.isLate ? `${LMS_NAMES.canvas} says LATE` : `${LMS_NAMES.moodle} says late`;
}

function timeOfUpload(submitted: string, { timeZone }: Policy): { submitted?: number; timeProblem?: string } {
  try {
    return { submitted: parseTime(submitted, timeZone, 'the time in the download') };
  } catch (error) {
    if (!(error instanceof GradeError)) throw error;
    return { timeProblem: error.message };
  }
}
