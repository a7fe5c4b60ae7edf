import { suiteVersionOf } from '../marking/suite-version.js';
import { GradeError } from '../shared/errors.js';
import type { Assignment } from '../suite/assignment.js';
import type { Suite } from '../suite/cases.js';
import { isOfOtherLab } from '../suite/course.js';
import { type ClassSettings, type FinishOptions, type LabOfCourse, withOptions } from './class-settings.js';
import { earlierZone, refuseOtherAssignment, withEarlierDue, withEarlierSheets } from './earlier-run.js';
import type { SheetFile } from './marks/csv.js';
import { DUE_IN_FILE } from './marks/due.js';
import { type Policy, policyOf } from './marks/policy.js';
import { parseRosterSheet } from './marks/roster.js';
import { checkZone, parseTime } from './marks/times.js';
import { earlierSettings, type Shard } from './shards.js';

/** The settings of a run: the assignment's own, then what the folder has kept, then the options. */
export function settingsFor(suite: Suite, options: FinishOptions & LabOfCourse & { shard?: Shard }): ClassSettings {
  const { assignment } = suite;
  const earlier = earlierSettings(options.out, options.shard);
  const stated = { ...policyOf(assignment), suiteVersion: suiteVersionOf(suite) };
  refuseOtherAssignment(options.out, earlier?.policy, stated);
  const zoned = { ...options, timeZone: options.timeZone ?? earlierZone(earlier?.policy, stated) };
  const own = { policy: { ...stated, ...dueIn(assignment, zoned) }, rosters: [] };
  const settings = withEarlierSheets(withOptions(own, zoned), earlier, options);
  for (const roster of settings.rosters) refuseRowsOfOtherLabs(roster, assignment);
  return withEarlierDue(settings, earlier, options.out);
}

/** Another lab's extension or appeal would count for this one. */
function refuseRowsOfOtherLabs(roster: SheetFile, lab: Assignment): void {
  const { columns, rows } = parseRosterSheet(roster);
  const other =
    columns.includes('lab') && rows.find(({ cells }) => isOfOtherLab(cells[columns.indexOf('lab')] ?? '', lab));
  if (other)
    throw new GradeError(
      `${roster.path}, row ${other.row} is about another lab. Give that roster to the run whose --assignment is the whole course.`,
    );
}

function dueIn(assignment: Assignment, options: FinishOptions): Pick<Policy, 'due' | 'dueFrom'> {
  const { due, time_zone: stated } = assignment;
  const timeZone = options.timeZone ?? (stated && checkZone(stated, assignment.locate(['time_zone'])));
  const usesOwnDue = due !== undefined && options.due === undefined;
  return {
    due: usesOwnDue ? parseTime(due, timeZone, assignment.locate(['due'])) : undefined,
    dueFrom: usesOwnDue ? DUE_IN_FILE : undefined,
  };
}
