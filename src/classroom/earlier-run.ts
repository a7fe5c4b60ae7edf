// What a marks folder keeps from one run to the next: which assignment it is for, its due time, and in a course its sheets.
import { GradeError } from '../shared/errors.js';
import { oneLine } from '../shared/text.js';
import { type ClassSettings, checkSettings, type LabOfCourse } from './class-settings.js';
import { isLabOfCourse, readCourse } from './course/stored-course.js';
import { withNewerSheets } from './marks/csv.js';
import { DUE_IN_FILE, DUE_OPTION } from './marks/due.js';
import type { Policy } from './marks/policy.js';

/** An assignment is still the same one after it has been renamed or moved, but not after both. */
export function refuseOtherAssignment(out: string, earlier: Policy | undefined, policy: Policy): void {
  if (readCourse(out) !== undefined)
    throw new GradeError(
      `${out} holds the marks of a course. Name the course with --assignment, or give --out the lab's own folder inside ${out}.`,
    );
  if (earlier === undefined || earlier.assignment === policy.assignment) return;
  if (earlier.folderId !== undefined && earlier.folderId === policy.folderId) return;
  throw new GradeError(
    `${out} holds the marks of ${oneLine(earlier.assignment)}, and those of ${oneLine(policy.assignment)} would replace them. Give --out a folder of its own, or check --assignment.`,
  );
}

/** The zone that --time-zone gave an earlier run. One that may have come from there gives way to the assignment's. */
export function earlierZone(earlier: Policy | undefined, { timeZone }: Policy): string | undefined {
  const isTyped = earlier?.isZoneTyped ?? timeZone === undefined;
  return isTyped ? earlier?.timeZone : undefined;
}

/** Adds the due time that an earlier run was given, by --due or by a worksheet, unless this run has one in its place. */
export function withEarlierDue(
  settings: ClassSettings,
  earlier: ClassSettings | undefined,
  out: string,
): ClassSettings {
  const { policy } = settings;
  if (earlier === undefined || policy.dueFrom === DUE_OPTION || earlier.policy.dueFrom === DUE_IN_FILE) return settings;
  const wasTyped = earlier.policy.dueFrom === DUE_OPTION;
  if (!wasTyped && (policy.due !== undefined || settings.gradebook !== undefined)) return settings;
  const { due, dueFrom, timeZone } = wasTyped ? earlier.policy : checkSettings(earlier).policy;
  if (due !== undefined && timeZone !== undefined && policy.timeZone !== timeZone)
    throw new GradeError(
      `The due time of ${out} was set in the zone ${timeZone}, and this run has another zone. Give --due again.`,
    );
  return { ...settings, policy: { ...policy, due, dueFrom } };
}

/** A lab of a course is marked again in later weeks, when its own roster and worksheet are not given again. */
export function withEarlierSheets(
  settings: ClassSettings,
  earlier: ClassSettings | undefined,
  { out, courseRosters }: LabOfCourse & { out: string },
): ClassSettings {
  if (earlier === undefined || (courseRosters === undefined && !isLabOfCourse(out))) return settings;
  return {
    policy: settings.policy,
    rosters: withNewerSheets(earlier.rosters, settings.rosters),
    courseRosters: courseRosters ?? earlier.courseRosters,
    gradebook: settings.gradebook ?? earlier.gradebook,
    gradebookColumn: settings.gradebookColumn ?? earlier.gradebookColumn,
  };
}
