// What marking and merging a course have in common.

import { join } from 'node:path';
import { GradeError } from '../../shared/errors.js';
import { oneLine } from '../../shared/text.js';
import type { FinishOptions, LabOfCourse } from '../class-settings.js';
import { readClass } from '../stored-class.js';
import type { CoursePlan, PlannedLab } from './plan.js';
import { rostersOfLab } from './rosters.js';
import { checkSheets } from './sheets.js';
import type { CourseInputs, StoredCourse } from './stored-course.js';

/** What takes the place of the course's options in each lab. The gradebook is the total's alone. */
export function labOptionsOf(
  course: StoredCourse,
  { arrived }: CourseInputs,
  { out, due }: FinishOptions,
): (lab: PlannedLab) => FinishOptions & LabOfCourse {
  const { gradebook } = checkSheets(course);
  return (lab) => ({
    out: join(out, lab.folder),
    due: lab.folder in arrived ? due : undefined,
    roster: undefined,
    rosters: undefined,
    gradebook: undefined,
    gradebookColumn: undefined,
    courseRosters: rostersOfLab(course.rosters, lab, course.plan, gradebook),
  });
}

export function refuseOtherLabsDue({ due }: FinishOptions, { arrived }: CourseInputs): void {
  if (due !== undefined && Object.keys(arrived).length !== 1)
    throw new GradeError(
      "Each lab has a due time of its own, so --due needs a download that is all for one lab. Put due in each lab's assignment file instead.",
    );
}

/** A course is still the same one while it has its name, or any of its labs. */
export function refuseOtherCourse(out: string, earlier: StoredCourse | undefined, plan: CoursePlan): void {
  const isSame = (old: CoursePlan): boolean =>
    old.name === plan.name || old.labs.some(({ name }) => plan.labs.some((lab) => lab.name === name));
  const other = earlier ? !isSame(earlier.plan) && earlier.plan.name : readClass(out)?.paperwork.policy.assignment;
  if (other)
    throw new GradeError(
      `${out} holds the marks of ${oneLine(other)}, and those of ${oneLine(plan.name)} would replace them. Give --out a folder of its own, or check --assignment.`,
    );
}

/** The total would be uploaded as that lab's mark. `moodleIdsOf` gives the numbers that a lab's work came with. */
export function refuseWorksheetOfLab(course: StoredCourse, moodleIdsOf: (lab: PlannedLab) => string[]): void {
  const { gradebook } = checkSheets(course);
  const ids = new Set(gradebook?.lms === 'moodle' ? gradebook.students.map(({ id }) => id) : []);
  if (ids.size === 0 || course.plan.labs.filter(({ weight }) => weight > 0).length < 2) return;
  const [only, second] = course.plan.labs.filter((lab) => moodleIdsOf(lab).some((id) => ids.has(id)));
  if (only !== undefined && second === undefined)
    throw new GradeError(
      oneLine(
        `${course.gradebook?.path} is the worksheet of ${only.name}, and with a course, --gradebook is filled with the total. To use it for that lab, end both --assignment and --out with /${only.folder}`,
      ),
    );
}
