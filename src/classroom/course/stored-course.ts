// What the marks folder of a course keeps, beside the ordinary marks folder of each lab.

import { basename, dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { toJson } from '../../report/json.js';
import { GradeError } from '../../shared/errors.js';
import { readJson, statOf, writeIfChanged } from '../../shared/files.js';
import { sheetSchema } from '../class-settings.js';
import { planSchema } from './plan.js';

const COURSE_FILE = 'course.json';
const SHARD_FILE = 'course-shard.json';

const courseSchema = z.object({
  version: z.literal(1),
  plan: planSchema,
  /** `labs` are the folders of the labs that a row with no lab was given for. */
  rosters: z.array(sheetSchema.extend({ labs: z.array(z.string()) })),
  gradebook: sheetSchema.optional(),
  gradebookColumn: z.string().optional(),
});
export type StoredCourse = z.output<typeof courseSchema>;
export type KeptRoster = StoredCourse['rosters'][number];

/** What one run was given. */
const givenSchema = courseSchema.extend({
  rosters: z.array(sheetSchema),
  /** By the folder of each lab in the download: the keys of the students who have work for it there. */
  arrived: z.record(z.string(), z.array(z.string())),
});
export type CourseInputs = z.output<typeof givenSchema>;

const shardSchema = givenSchema.extend({
  /** By the folder of each lab. A merge runs no tests, but must know which results are out of date. */
  suiteVersions: z.record(z.string(), z.string()),
});
export type CourseShard = z.output<typeof shardSchema>;

/** Nothing for a folder that is not a course's. */
export function readCourse(out: string): StoredCourse | undefined {
  return readOwn(join(out, COURSE_FILE), courseSchema);
}

export function storeCourse(out: string, course: StoredCourse): void {
  writeIfChanged(join(out, COURSE_FILE), toJson(courseSchema.parse(course)));
}

export function readCourseShard(out: string): CourseShard | undefined {
  return readOwn(join(out, SHARD_FILE), shardSchema);
}

export function storeCourseShard(out: string, shard: CourseShard): void {
  writeIfChanged(join(out, SHARD_FILE), toJson(shardSchema.parse(shard)));
}

/** Whether this marks folder is one of a course's. */
export function isLabOfCourse(out: string): boolean {
  const labs = readJson(join(dirname(resolve(out)), COURSE_FILE), courseSchema)?.plan.labs ?? [];
  return labs.some(({ folder }) => folder === basename(resolve(out)));
}

/** To start afresh in place of a damaged file would drop the extensions and appeals that it holds. */
function readOwn<Value>(path: string, schema: z.ZodType<Value>): Value | undefined {
  const value = readJson(path, schema);
  if (value !== undefined || statOf(path) === undefined) return value;
  throw new GradeError(
    `${path} is damaged, or is from a newer grader. Remove it, and run grade mark again with every --roster and the --gradebook.`,
  );
}
