import { join } from 'node:path';
import * as z from 'zod';
import { PICTURE_FILES } from '../project/evidence-gatherer.js';
import { toJson } from '../report/json.js';
import { upgradeClassFile } from '../shapes/upgrade.js';
import { GradeError } from '../shared/errors.js';
import { readJson, statOf, writeIfChanged } from '../shared/files.js';
import { byCodePoint } from '../shared/text.js';
import { classSettingsSchema } from './class-settings.js';
import { readCourse } from './course/stored-course.js';
import { RESULT_FILE, readRecord, removeOthers, type StudentRecord } from './marks/records.js';
import { Tally } from './marks/tally.js';
import { removeOtherWork } from './work.js';

export const CLASS_FILE = 'class.json';

export const studentsSchema = z.array(z.object({ key: z.string().regex(/^[^./][^/]*$/), submission: z.string() }));

const classSchema = z.object({
  version: z.literal(1),
  students: studentsSchema,
  paperwork: classSettingsSchema,
  remarks: z.array(z.string()),
  /** Those of them that came from marking the solution. */
  solutionRemarks: z.array(z.string()).optional(),
  /** The students whose work a later download did not have, and so removed. */
  removed: z.array(z.object({ key: z.string(), student: z.string() })).optional(),
  /** In a course: a hash of each download that was added, the latest last. */
  downloads: z.array(z.string()).optional(),
  /** The folder of an assignment that has a generator. */
  lab: z.string().optional(),
  similar: z
    .object({
      of: z.string(),
      outliers: z.array(z.object({ a: z.string(), b: z.string(), score: z.number() })),
      notes: z.array(z.string()).optional(),
    })
    .optional(),
});

/** All that the final marks need beside the results and the reviews, so that a copy of the folder can work them out. */
export type StoredClass = Omit<z.output<typeof classSchema>, 'version' | 'students'>;

/** Makes these students the folder's class. The results and work of any other go, and their reviews stay. */
export function storeClass(out: string, tally: Tally, stored: StoredClass): void {
  const students = tally.students
    .map(({ marking: { key, submission } }) => ({ key, submission }))
    .sort((left, right) => byCodePoint(left.key, right.key));
  const keys = new Set(students.map(({ key }) => key));
  writeIfChanged(join(out, CLASS_FILE), toJson(classSchema.parse({ version: 1, students, ...stored })));
  removeOthers(out, [RESULT_FILE, ...PICTURE_FILES], keys);
  removeOtherWork(out, keys);
}

/** Nothing when it is absent or damaged. */
export function readClass(out: string): z.output<typeof classSchema> | undefined {
  return readJson(join(out, CLASS_FILE), z.preprocess(upgradeClassFile, classSchema));
}

/** The results of the folder's class, but for those of the students with these keys. */
export function recordsBeside(out: string, keys: ReadonlySet<string>): StudentRecord[] {
  return (readClass(out)?.students ?? []).flatMap(({ key }) => (keys.has(key) ? [] : (readRecord(out, key) ?? [])));
}

/** The keys of those whose work the folder holds. Files that name no lab never take its place. */
export function keysWithWork(out: string): Set<string> {
  return new Set((readClass(out)?.students ?? []).flatMap(({ key, submission }) => (submission === '' ? [] : [key])));
}

export function refuseOtherFolder(out: string): void {
  const [lab] = readCourse(out)?.plan.labs ?? [];
  if (lab !== undefined)
    throw new GradeError(`${out} holds a whole course. Name the folder of one lab, such as ${join(out, lab.folder)}`);
  if (!statOf(join(out, 'students')) && !statOf(join(out, CLASS_FILE)))
    throw new GradeError(`${out} is not a marks folder. Name the --out folder of grade mark.`);
}

export function loadClass(out: string): { tally: Tally; stored: StoredClass } {
  refuseOtherFolder(out);
  const stored = readClass(out);
  if (stored === undefined)
    throw new GradeError(
      `${out} has no ${CLASS_FILE} that can be read: it is a shard, unfinished, or from another release. Run grade mark or grade merge into it again.`,
    );
  const tally = new Tally();
  for (const { key, submission } of stored.students) {
    const record = readRecord(out, key);
    if (record?.marking.submission !== submission)
      throw new GradeError(
        `The result of ${key} in ${out} is missing or has changed. Let grade mark finish, or run it again.`,
      );
    tally.add(record);
  }
  return { tally, stored };
}
