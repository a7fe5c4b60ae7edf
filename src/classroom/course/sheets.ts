// The rosters and the gradebook of a course, which its marks folder keeps from week to week.

import { resolve } from 'node:path';
import { isSubset } from 'es-toolkit';
import { GradeError } from '../../shared/errors.js';
import { type CheckedSettings, type FinishOptions, refuseOutputAsInput, rosterPaths } from '../class-settings.js';
import { readGradebook } from '../lms/read-gradebook.js';
import { readSheetFile, withNewerSheets } from '../marks/csv.js';
import type { Policy } from '../marks/policy.js';
import { parseRoster } from '../marks/roster.js';
import { readClass } from '../stored-class.js';
import type { CoursePlan } from './plan.js';
import { firstRowWithNoLab, rostersOfTotal } from './rosters.js';
import type { CourseInputs, KeptRoster, StoredCourse } from './stored-course.js';
import { highestTotal } from './total.js';

type Sheets = Pick<CourseInputs, 'rosters' | 'gradebook' | 'gradebookColumn'>;

export function readSheets(options: FinishOptions): Sheets {
  refuseOutputAsInput(options);
  return {
    rosters: rosterPaths(options).map(readSheetFile),
    gradebook: options.gradebook === undefined ? undefined : readSheetFile(options.gradebook),
    gradebookColumn: options.gradebookColumn,
  };
}

/** Rosters add up, and a gradebook takes the place of the earlier one. */
export function withGiven(earlier: StoredCourse | undefined, given: CourseInputs, out: string): StoredCourse {
  const { plan, arrived } = given;
  const classes = plan.labs.map(({ folder }) => ({ folder, stored: readClass(resolve(out, folder)) }));
  const holdsOtherWork = classes.some(
    ({ folder, stored }) =>
      !isSubset(
        arrived[folder] ?? [],
        (stored?.students ?? []).map(({ key }) => key),
      ),
  );
  const labs = Object.keys(arrived);
  const added = given.rosters.map((roster): KeptRoster => {
    const same = earlier?.rosters.find(({ text }) => text === roster.text);
    if (same !== undefined && isSubset(same.labs, labs)) return { ...roster, labs: same.labs };
    const row = firstRowWithNoLab(roster, plan);
    if (row === undefined || !holdsOtherWork) return { ...roster, labs };
    throw new GradeError(
      `${roster.path}, row ${row} has a time, an extension or a mark, and does not say for which lab. ${out} also holds work from other downloads. Add a "lab" column, with the name of a lab or "all".`,
    );
  });
  return {
    version: 1,
    plan,
    rosters: withNewerSheets(earlier?.rosters ?? [], added),
    gradebook: given.gradebook ?? earlier?.gradebook,
    gradebookColumn: given.gradebookColumn ?? earlier?.gradebookColumn,
  };
}

/** The total is read and uploaded like the mark of an assignment with one part, which is never late. */
export function checkSheets({
  plan,
  rosters,
  gradebook,
  gradebookColumn,
}: Sheets & { plan: CoursePlan }): CheckedSettings {
  const policy: Policy = {
    assignment: plan.name,
    parts: [{ id: 'total', marks: highestTotal(plan) }],
    manual: [],
    late: { percent_per_hour: 0, part_hours: 'exact' },
  };
  return {
    policy,
    rosters: rostersOfTotal(rosters, plan).map((roster) => parseRoster(roster, policy, false)),
    gradebook: gradebook && readGradebook(gradebook, policy, gradebookColumn),
  };
}
