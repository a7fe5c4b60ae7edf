import type { ClassReport } from '../../shapes/class-report.js';
import { GradeError } from '../../shared/errors.js';
import { count } from '../../shared/text.js';
import { LMS_NAMES } from '../intake/uploads.js';
import type { Gradebook } from '../lms/gradebook.js';
import { costsMarks, HOUR_MS, type Lateness, latenessOf } from './late.js';
import type { Person } from './people.js';
import type { Policy } from './policy.js';
import { numberIn, type Said } from './roster.js';
import { formatTime, parseTime } from './times.js';

export const DUE_OPTION = '--due';
export const DUE_IN_FILE = 'the assignment file';

/** When one person's work was due and when it came, and what that costs. */
export interface Timing {
  lateness: Partial<Lateness>;
  /** With their zone. */
  times?: { due: string; submitted?: string; hasOwnDue: boolean };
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

export function timingOf(policy: Policy, { work, enrolled }: Person, said: Said, wrong: Said): Timing {
  const found = (more: Partial<Timing>): Timing => ({ lateness: {}, missing: [], blockers: [], notices: [], ...more });
  if (hasNoDue(policy)) return found({});
  const { upload } = work?.marking ?? {};
  const extension = numberIn(said, 'extension_hours');
  const classDue = policy.due ?? enrolled?.due;
  const due =
    extension === undefined || classDue === undefined
      ? (enrolled?.due ?? policy.due)
      : classDue + Math.round(extension * HOUR_MS);
  const inLms = upload?.submitted === undefined ? enrolled : timeOfUpload(upload.submitted, policy);
  const submitted = numberIn(said, 'submitted') ?? inLms?.submitted;
  const isLateThere = upload?.isLate || enrolled?.isLate;
  const saysLate = upload?.isLate ? `${LMS_NAMES.canvas} says LATE` : `${LMS_NAMES.moodle} says late`;

  if (['student', 'submitted', 'extension_hours'].some((key) => wrong.has(key))) return found({});
  const timeMatters = policy.due !== undefined || (costsMarks(policy) && inLms === enrolled);
  if (inLms?.timeProblem && !said.has('submitted') && timeMatters) return found({ blockers: [inLms.timeProblem] });
  if (due === undefined)
    return found({
      notices: isLateThere ? [`${saysLate}, but there is no ${submitted ? '' : 'submission time or '}due time`] : [],
    });
  const times = {
    due: formatTime(due, policy.timeZone),
    submitted: submitted === undefined ? undefined : formatTime(submitted, policy.timeZone),
    hasOwnDue: due !== policy.due,
  };
  if (submitted === undefined) {
    if (upload?.isLate) return found({ times, blockers: [`${saysLate}: missing submission time`] });
    return found(
      upload?.lms === 'canvas' ? { times, lateness: { hoursLate: 0 } } : { times, missing: ['submission time'] },
    );
  }
  const isDoubtful = enrolled?.isLate && submitted <= due && extension === undefined && !said.has('submitted');
  return found({
    times,
    lateness: latenessOf(policy, submitted, due),
    notices: isDoubtful ? [`${saysLate}, but its time is not: check --due and --time-zone`] : [],
  });
}

function timeOfUpload(submitted: string, { timeZone }: Policy): { submitted?: number; timeProblem?: string } {
  try {
    return { submitted: parseTime(submitted, timeZone, 'the time in the download') };
  } catch (error) {
    if (!(error instanceof GradeError)) throw error;
    return { timeProblem: error.message };
  }
}
