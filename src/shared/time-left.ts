/** How much of a job is done and how much is left, in any one unit. */
export interface JobProgress {
  done: number;
  left: number;
}

/** Takes the rest to go at the pace so far. With nothing done there is no pace, and it is 0. */
export function secondsLeft(started: number, { done, left }: JobProgress): number {
  return done <= 0 ? 0 : (((Date.now() - started) / 1000) * left) / done;
}
