import { join } from 'node:path';
import { isEqual } from 'es-toolkit';
import type { ClassReport } from '../../shapes/class-report.js';
import { GradeError } from '../../shared/errors.js';
import type { FinishOptions, LabOfCourse } from '../class-settings.js';
import { type Finished, storeAndFinish } from '../finish.js';
import { withLock } from '../locks.js';
import { checkShards, mergeLab } from '../shards.js';
import { loadClass, readClass } from '../stored-class.js';
import { finishCourse } from './finish-course.js';
import { labOptionsOf, refuseOtherCourse, refuseOtherLabsDue } from './lab-options.js';
import { readSheets, withGiven } from './sheets.js';
import { type CourseShard, readCourse, readCourseShard, storeCourse } from './stored-course.js';

/** Adds the shards of one download to the marks folder of a course. */
export function mergeCourse(folders: readonly string[], options: FinishOptions): Promise<Finished> {
  const { out, onNotice } = options;
  return withLock({ out, of: 'marks', onNotice }, async () => {
    const ofShards = sharedBy(folders);
    const { rosters, gradebook = ofShards.gradebook, gradebookColumn = ofShards.gradebookColumn } = readSheets(options);
    const given = { ...ofShards, rosters: rosters.length > 0 ? rosters : ofShards.rosters, gradebook, gradebookColumn };
    const earlier = readCourse(out);
    refuseOtherCourse(out, earlier, given.plan);
    refuseOtherLabsDue(options, given);
    const course = withGiven(earlier, given, out);
    const optionsOf = labOptionsOf(course, given, options);
    const labs = given.plan.labs.map((lab) => ({
      shards: lab.folder in given.arrived ? folders.map((folder) => join(folder, lab.folder)) : undefined,
      own: { ...options, ...optionsOf(lab) },
      suiteVersion: given.suiteVersions[lab.folder],
    }));
    for (const { shards, own } of labs) if (shards) checkShards(shards, own);

    storeCourse(out, course);
    const reports: ClassReport[] = [];
    for (const { shards, own, suiteVersion } of labs) {
      if (shards) reports.push((await mergeLab(shards, own)).report);
      else if (readClass(own.out)) reports.push((await finishEarlierLab(own, suiteVersion)).report);
    }
    return finishCourse(out, course, { labs: reports });
  });
}

function sharedBy(folders: readonly string[]): CourseShard {
  const shards = folders.map((folder) => {
    const shard = readCourseShard(folder);
    if (shard !== undefined) return shard;
    throw new GradeError(
      `A shard is missing: ${folder} holds no finished one of the course. Run grade mark with --shard there first.`,
    );
  });
  const [first] = shards;
  if (first === undefined) throw new GradeError('There is nothing to merge. Name the output folder of each shard.');
  // Each may have had the same files under other paths.
  const contentOf = ({ plan, arrived, rosters, gradebook }: CourseShard): unknown[] => [
    { ...plan, name: '' },
    arrived,
    rosters.map(({ text }) => text),
    gradebook?.text,
  ];
  const odd = shards.findIndex((shard) => !isEqual(contentOf(shard), contentOf(first)));
  if (odd < 0) return first;
  throw new GradeError(
    `The shards do not match: ${folders[odd]} and ${folders[0]} differ in their labs, weights, submissions or rosters. Run them again alike.`,
  );
}

/** A lab that is not in these shards may still have a new appeal, or new tests that leave its results out of date. */
function finishEarlierLab(
  { out, onNotice, courseRosters }: FinishOptions & LabOfCourse,
  suiteVersion: string | undefined,
): Promise<Finished> {
  return withLock({ out, of: 'marks', onNotice }, () => {
    const { tally, stored } = loadClass(out);
    const { policy } = stored.paperwork;
    // The results of an older release have no version to compare.
    const versioned = policy.suiteVersion && suiteVersion ? { ...policy, suiteVersion } : policy;
    return storeAndFinish(out, tally, {
      ...stored,
      paperwork: { ...stored.paperwork, courseRosters, policy: versioned },
    });
  });
}
