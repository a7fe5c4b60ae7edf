import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { uniq } from 'es-toolkit';
import * as z from 'zod';
import { range } from '../../reference/cells.js';
import { toJson } from '../report/json.js';
import { digestOf } from '../run/cache.js';
import { upgradeClassFile } from '../shapes/upgrade.js';
import { GradeError } from '../shared/errors.js';
import { readJson, statOf, writeAtomically } from '../shared/files.js';
import { someOf } from '../shared/text.js';
import { parserNotices } from '../source/parser.js';
import {
  type ClassSettings,
  checkSettings,
  classSettingsSchema,
  type FinishOptions,
  type LabOfCourse,
  withOptions,
} from './class-settings.js';
import { isLabOfCourse } from './course/stored-course.js';
import { refuseOtherAssignment, withEarlierDue, withEarlierSheets } from './earlier-run.js';
import { readPictures, writePictures } from './evidence.js';
import { type Finished, storeAndFinish } from './finish.js';
import { withLock, withLockSync } from './locks.js';
import { basisSchema, RESULT_FILE, readRecord, sameBasis, studentFolder } from './marks/records.js';
import { Tally } from './marks/tally.js';
import { copyReviews, REVIEWS } from './review/files.js';
import { compareMarked } from './similar/marked.js';
import { keysWithWork, readClass, recordsBeside, type StoredClass, studentsSchema } from './stored-class.js';
import { copyWork } from './work.js';

/** Share `index` of `count`, from 1. */
export interface Shard {
  index: number;
  count: number;
}

const manifestSchema = z.object({
  version: z.literal(1),
  shard: z.object({ index: z.int().min(1), count: z.int().min(1) }),
  basis: basisSchema,
  download: z.string(),
  remarks: z.array(z.string()),
  students: studentsSchema,
  paperwork: classSettingsSchema,
});

type Manifest = z.output<typeof manifestSchema>;
type FinishedShard = Manifest & { folder: string };

/** What must be the same in every shard of a class. */
const ASPECTS: Readonly<Record<string, (shard: Manifest) => unknown>> = {
  'number of shards': ({ shard }) => shard.count,
  submissions: ({ download }) => download,
  cases: ({ basis }) => basis.cases,
  settings: ({ basis }) => basis.settings,
  'grader version': ({ basis }) => basis.grader,
  'roster or due time': ({ paperwork }) =>
    digestOf([
      { ...paperwork.policy, dueFrom: undefined, folderId: undefined, isZoneTyped: undefined },
      paperwork.rosters.map(({ text }) => text),
      paperwork.gradebook?.text,
    ]),
};

/** A manifest means that its shard finished, so it is set aside before the shard starts again. */
export function clearManifest(out: string, shard: Shard): void {
  if (statOf(manifestPath(out, shard))) renameSync(manifestPath(out, shard), earlierManifestPath(out, shard));
}

/** The settings of the last run into this folder, whole or as this shard. */
export function earlierSettings(out: string, shard: Shard | undefined): ClassSettings | undefined {
  const own = shard === undefined ? [] : [manifestPath(out, shard), earlierManifestPath(out, shard)];
  return [...own.map(readManifest), readClass(out)].find((found) => found !== undefined)?.paperwork;
}

export function writeManifest(out: string, manifest: Omit<Manifest, 'version' | 'students'>, tally: Tally): void {
  const students = tally.students.map(({ marking: { key, submission } }) => ({ key, submission }));
  writeAtomically(manifestPath(out, manifest.shard), toJson({ version: 1, ...manifest, students }));
  rmSync(earlierManifestPath(out, manifest.shard), { force: true });
}

/** Joins the shards of one assignment. In the marks folder of a course, it adds to the class that is there. */
export function mergeLab(folders: readonly string[], options: FinishOptions & LabOfCourse): Promise<Finished> {
  const { out, onNotice } = options;
  return withLock({ out, of: 'marks', onNotice }, async () => {
    const { tally, stored } = gather(folders, options);
    const similar = await compareMarked(out, tally, stored.paperwork);
    const remarks = uniq([...stored.remarks, ...parserNotices()]);
    return storeAndFinish(out, tally, { ...stored, remarks, similar });
  });
}

/** As `mergeLab`, but it returns at once, and so compares no sources. */
export function mergeShards(folders: readonly string[], options: FinishOptions): Finished {
  return withLockSync({ out: options.out, of: 'marks' }, () => {
    const { tally, stored } = gather(folders, options);
    return storeAndFinish(options.out, tally, stored);
  });
}

/** Throws unless the shards are whole, and fit each other and the output folder. It writes nothing. */
export function checkShards(
  folders: readonly string[],
  options: FinishOptions & LabOfCourse,
): { first: FinishedShard; shards: FinishedShard[] } {
  if (options.timeZone !== undefined && options.due === undefined) {
    throw new GradeError(
      "The shards' due time is already fixed, so --time-zone would move only the roster's times. Give --due too.",
    );
  }
  const earlier = readClass(options.out)?.paperwork;
  const shards = uniq(folders.map((folder) => resolve(folder)))
    .flatMap(readManifests)
    .map((shard) => ({
      ...shard,
      paperwork: withEarlierDue(
        withEarlierSheets(withOptions(shard.paperwork, options), earlier, options),
        earlier,
        options.out,
      ),
    }));
  const [first] = shards;
  if (first === undefined) throw new GradeError('There is nothing to merge. Name the output folder of each shard.');
  refuseOtherAssignment(options.out, earlier?.policy, first.paperwork.policy);
  refuseMismatch(shards, first);
  refuseGaps(shards, first.shard.count);
  checkSettings(first.paperwork);
  return { first, shards };
}

function gather(
  folders: readonly string[],
  options: FinishOptions & LabOfCourse,
): { tally: Tally; stored: StoredClass } {
  const { first, shards } = checkShards(folders, options);
  const tally = tallyOf(shards, keysWithWork(options.out));
  const merged = new Set(tally.students.map(({ marking }) => marking.key));
  if (isLabOfCourse(options.out)) for (const record of recordsBeside(options.out, merged)) tally.add(record);
  for (const { folder, students } of shards)
    for (const { key } of students) if (merged.has(key)) copyStudent(folder, options.out, key);
  const clashes = shards.flatMap(({ folder }) =>
    copyReviews(folder, options.out).map((file) => join(folder, REVIEWS, file)),
  );
  const unused =
    clashes.length > 0
      ? [`These reviews differ from those in ${options.out}, and were not used: ${someOf(clashes)}.`]
      : [];
  return { tally, stored: { paperwork: first.paperwork, remarks: [...first.remarks, ...unused] } };
}

function refuseMismatch(shards: readonly FinishedShard[], first: FinishedShard): void {
  for (const [aspect, of] of Object.entries(ASPECTS)) {
    const odd = shards.find((shard) => of(shard) !== of(first));
    if (odd)
      throw new GradeError(
        `The shards do not match: ${nameOf(odd)} and ${nameOf(first)} differ in their ${aspect}. Run them again alike.`,
      );
  }
}

function refuseGaps(shards: readonly FinishedShard[], count: number): void {
  for (const index of range(count, 1)) {
    const found = shards.filter(({ shard }) => shard.index === index).length;
    const advice =
      found === 0 ? 'is missing or did not finish. Run it, then merge again' : 'is there twice. Name only one of them';
    if (found !== 1) throw new GradeError(`Shard ${index}/${count} ${advice}.`);
  }
}

function tallyOf(shards: readonly FinishedShard[], withWork: ReadonlySet<string>): Tally {
  const tally = new Tally();
  for (const shard of shards) {
    for (const { key, submission } of shard.students) {
      const record = readRecord(shard.folder, key);
      if (record?.marking.submission !== submission || !sameBasis(record.marking, shard.basis))
        throw new GradeError(
          `The result of ${key} is missing or has changed in ${nameOf(shard)}. Run that shard again.`,
        );
      if (!record.marking.isUnsorted || !withWork.has(key)) tally.add(record);
    }
  }
  return tally;
}

function nameOf({ shard, folder }: FinishedShard): string {
  return `shard ${shard.index}/${shard.count} in ${folder}`;
}

function copyStudent(from: string, to: string, key: string): void {
  if (from === resolve(to)) return;
  const path = join(studentFolder(key), RESULT_FILE);
  writePictures(to, key, readPictures(from, key));
  writeAtomically(join(to, path), readFileSync(join(from, path)));
  copyWork(from, to, key);
}

function readManifests(folder: string): FinishedShard[] {
  const names = statOf(folder)?.isDirectory()
    ? readdirSync(folder).filter((name) => /^shard-\d+-of-\d+\.json$/.test(name))
    : [];
  if (names.length === 0)
    throw new GradeError(
      `A shard is missing: ${folder} holds no finished one. Run grade mark with --shard there first.`,
    );
  return names.map((name) => {
    const manifest = readManifest(join(folder, name));
    if (manifest !== undefined) return { folder, ...manifest };
    throw new GradeError(`${join(folder, name)} is damaged, or is from a newer grader. Run that shard again.`);
  });
}

/** Nothing when it is absent or damaged. */
function readManifest(path: string): Manifest | undefined {
  return readJson(path, z.preprocess(upgradeClassFile, manifestSchema));
}

function earlierManifestPath(out: string, shard: Shard): string {
  return `${manifestPath(out, shard)}.old`;
}

function manifestPath(out: string, { index, count }: Shard): string {
  return join(out, `shard-${index}-of-${count}.json`);
}
