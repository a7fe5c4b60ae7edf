import { resolve } from 'node:path';
import { uniqBy } from 'es-toolkit';
import * as z from 'zod';
import { GradeError } from '../shared/errors.js';
import type { Gradebook } from './lms/gradebook.js';
import { readGradebook } from './lms/read-gradebook.js';
import { CHANGES_FILE, MARKS_FILE } from './marks/changes.js';
import { readSheetFile } from './marks/csv.js';
import { DUE_OPTION, withClassDue } from './marks/due.js';
import { type Policy, policySchema } from './marks/policy.js';
import { parseRoster, type Roster } from './marks/roster.js';
import { checkZone, parseTime } from './marks/times.js';

export interface FinishOptions {
  /** The output folder. */
  out: string;
  /** The path of a CSV file with submission times, extensions, manual marks and appeals. */
  roster?: string;
  /** More of them. */
  rosters?: readonly string[];
  /** These two replace the assignment's own, and the folder keeps them. `none` means that there is no due time. */
  due?: string;
  timeZone?: string;
  /** The path of a Moodle or Canvas export to fill in. */
  gradebook?: string;
  gradebookColumn?: string;
  /** False leaves the sources uncompared. */
  similarity?: boolean;
  onNotice?: (notice: string) => void;
}

/** What a course adds to those for each of its labs. */
export interface LabOfCourse {
  /** The rows of the course's rosters that are about this lab. */
  courseRosters?: CourseRoster[];
}

export const sheetSchema = z.object({ path: z.string(), from: z.string().optional(), text: z.string() });

/** `aliases` is what else the course's gradebook calls each student in it. */
const courseRosterSchema = sheetSchema.extend({ aliases: z.record(z.string(), z.array(z.string())) });
export type CourseRoster = z.output<typeof courseRosterSchema>;

/** The teacher's own inputs, as plain data. */
export const classSettingsSchema = z.object({
  policy: policySchema,
  gradebook: sheetSchema.optional(),
  gradebookColumn: z.string().optional(),
  rosters: z.array(sheetSchema),
  courseRosters: z.array(courseRosterSchema).optional(),
});
export type ClassSettings = z.output<typeof classSettingsSchema>;

export interface CheckedSettings {
  policy: Policy;
  rosters: Roster[];
  gradebook?: Gradebook;
}

export const GRADEBOOK_FILES: readonly string[] = ['moodle.csv', 'canvas.csv'];

export function rosterPaths({ roster, rosters = [] }: FinishOptions): string[] {
  return uniqBy([roster ?? [], rosters].flat(), (path) => resolve(path));
}

export function refuseOutputAsInput(options: FinishOptions): void {
  const written = [MARKS_FILE, CHANGES_FILE, ...GRADEBOOK_FILES].map((name) => resolve(options.out, name));
  const clash = [...rosterPaths(options), options.gradebook].find((path) => path && written.includes(resolve(path)));
  if (clash !== undefined)
    throw new GradeError(`${clash} would be replaced by the output. Move it out of ${options.out}, or rename it.`);
}

export function withOptions(settings: ClassSettings, options: FinishOptions & LabOfCourse): ClassSettings {
  refuseOutputAsInput(options);
  const rosters = rosterPaths(options);
  const zoned =
    options.timeZone === undefined
      ? settings.policy
      : { ...settings.policy, timeZone: checkZone(options.timeZone, '--time-zone'), isZoneTyped: true };
  const dated =
    options.due === undefined ? zoned : { ...zoned, due: typedDue(options.due, zoned.timeZone), dueFrom: DUE_OPTION };
  return {
    policy: { ...dated, ...(options.similarity === false && { similarity: false }) },
    rosters: rosters.length === 0 ? settings.rosters : rosters.map(readSheetFile),
    courseRosters: options.courseRosters ?? settings.courseRosters,
    gradebook: options.gradebook === undefined ? settings.gradebook : readSheetFile(options.gradebook),
    gradebookColumn: options.gradebookColumn ?? settings.gradebookColumn,
  };
}

function typedDue(typed: string, timeZone: string | undefined): number | undefined {
  return typed.trim().toLowerCase() === 'none' ? undefined : parseTime(typed, timeZone, DUE_OPTION);
}

/** Comes before any marking, so that a mistake in a spreadsheet costs seconds and not an hour. */
export function checkSettings(settings: ClassSettings): CheckedSettings {
  const { policy, rosters, courseRosters = [], gradebook, gradebookColumn } = settings;
  const book = gradebook && readGradebook(gradebook, policy, gradebookColumn);
  const dated = withClassDue(policy, book);
  return {
    policy: dated,
    rosters: [
      ...rosters.map((roster) => parseRoster(roster, dated, rosters.length === 1)),
      ...courseRosters.map((roster) => parseCourseRoster(roster, dated)),
    ],
    gradebook: book,
  };
}

function parseCourseRoster(roster: CourseRoster, policy: Policy): Roster {
  const { rows, problems } = parseRoster(roster, policy, false);
  const aliases = new Map(Object.entries(roster.aliases));
  return {
    rows: rows.map((row) => ({ ...row, aliases: aliases.get(row.student), isOfCourse: true })),
    listsClass: false,
    problems,
  };
}
