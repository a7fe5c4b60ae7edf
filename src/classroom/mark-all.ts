// Shares the processors among the students of a class.

import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Marked, StudentJob } from './mark-student.js';
import { Tally } from './marks/tally.js';

const LAST_ROUNDS = 3;
const MOST_AT_THE_END = 2;

export interface PaceOptions {
  /** How many submissions are marked at once. */
  jobs?: number;
  onProgress?: (done: number, total: number, reused: number) => void;
}

type Task = (job: StudentJob) => Promise<Marked>;

export async function markAll(
  job: StudentJob,
  tasks: readonly Task[],
  // A submission leaves its processor idle whenever the grader thinks about it, so a few more than that are in hand.
  { jobs = Math.floor(1.5 * availableParallelism()), onProgress }: PaceOptions,
): Promise<{ tally: Tally; reused: number }> {
  const tally = new Tally();
  let reused = 0;
  let stopped = false;
  // The last few run cases side by side, or one slow program would end the class with processors idle.
  const last = new Set(tasks.slice(-LAST_ROUNDS * jobs));
  const work = async (task: Task): Promise<void> => {
    if (stopped) return;
    const streams = last.has(task) ? Math.min(jobs, availableParallelism(), MOST_AT_THE_END) : 1;
    const options = { ...job.options, jobs: streams };
    const marked = await task({ ...job, options }).catch((error: unknown) => {
      stopped = true;
      throw error;
    });
    tally.add(marked.record);
    if (marked.reused) reused++;
    onProgress?.(tally.students.length, tasks.length, reused);
  };
  const limit = pLimit(jobs);
  // Let those in hand finish before an error is reported, so that nothing runs on behind the caller's back.
  for (const done of await Promise.allSettled(tasks.map((task) => limit(work, task))))
    if (done.status === 'rejected') throw done.reason;
  return { tally, reused };
}
