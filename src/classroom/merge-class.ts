import type { FinishOptions } from './class-settings.js';
import { refreshTotal } from './course/finish-course.js';
import { mergeCourse } from './course/merge-course.js';
import { readCourseShard } from './course/stored-course.js';
import type { Finished } from './finish.js';
import { mergeLab } from './shards.js';

/** Joins the output folders of every shard. The roster and due time are the shards' own, unless given again. */
export async function mergeClass(folders: readonly string[], options: FinishOptions): Promise<Finished> {
  if (folders.some((folder) => readCourseShard(folder))) return mergeCourse(folders, options);
  const finished = await mergeLab(folders, options);
  await refreshTotal(options.out, options.onNotice);
  return finished;
}
