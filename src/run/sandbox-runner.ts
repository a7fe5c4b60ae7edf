import type { Sandbox, View } from './bubblewrap.js';
import { Lane } from './lane.js';
import { type FixedLimits, type Job, MOST_LANES, type Runner } from './types.js';

const LARGEST_BATCH = 128;

/**
 * Runs `jobs` cases at a time, each stream of them in a sandbox that lasts for the whole candidate. Cases that run side
 * by side are in different sandboxes, so they cannot see or signal each other. A case that sleeps gives up its turn.
 */
export function createSandboxRunner(sandbox: Sandbox, view: View, limits: FixedLimits, jobs: number): Runner {
  const lanes: Lane[] = [];
  const queue: Job[] = [];
  // A slow job sends the rest of its batch back, so batches stay small while jobs are slow.
  let batchLimit = LARGEST_BATCH;
  let scheduled = false;
  let closed = false;

  const inState = (...states: Lane['state'][]): Lane[] => lanes.filter((lane) => states.includes(lane.state));
  const openLane = (): Lane | undefined => {
    if (inState('idle', 'busy', 'asleep').length >= Math.max(jobs, MOST_LANES)) return undefined;
    const lane = new Lane(sandbox, view, limits, {
      returned(dropped) {
        batchLimit = 1;
        queue.unshift(...dropped);
      },
      changed: schedule,
    });
    lanes.push(lane);
    return lane;
  };
  const dispatch = (): void => {
    scheduled = false;
    const share = Math.ceil(queue.length / jobs);
    while (!closed && queue.length > 0 && inState('busy').length < jobs) {
      const lane = inState('idle')[0] ?? openLane();
      if (lane === undefined) return;
      lane.run(queue.splice(0, Math.min(batchLimit, share)));
      batchLimit = Math.min(LARGEST_BATCH, batchLimit * 2);
    }
  };
  // Waits for the rest of this turn's jobs, so that they travel as one batch.
  function schedule(): void {
    if (scheduled) return;
    scheduled = true;
    setImmediate(() => {
      try {
        dispatch();
      } catch (error) {
        for (const job of queue.splice(0)) job.reject(error);
      }
    });
  }

  return {
    submit(job) {
      queue.push(job);
      schedule();
    },
    async close() {
      closed = true;
      await Promise.all(lanes.map((lane) => lane.close()));
    },
  };
}
