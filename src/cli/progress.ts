import { secondsLeft } from '../shared/time-left.js';
import { clearProgress, showStatus } from './terminal.js';

const QUIET_MS = 700;
const TERMINAL_EVERY_MS = 200;
const LOG_EVERY_MS = 5000;
/** As a multiple of the time so far. */
const FURTHEST_FORECAST = 3;
/** The first few items also carry the cost of starting. */
const FIRST_ESTIMATE_AFTER = 20;
const BAR_WIDTH = 24;

export interface ProgressMeter {
  /** `free` items took no time. */
  update(done: number, total: number, free?: number): void;
  /** For items that differ in size, so that their count says little about the time left. */
  forecast(ofJob: () => number): void;
}

/** Silent for a short job; then a bar on a terminal, or a line now and then in a log. */
export async function withProgress<Value>(
  noun: string,
  job: (progress: ProgressMeter) => Promise<Value>,
): Promise<Value> {
  const started = Date.now();
  const isTerminal = process.stderr.isTTY === true && process.env.TERM !== 'dumb';
  let counted: { done: number; total: number; free: number } | undefined;
  let forecast: (() => number) | undefined;
  let shownAt = started;
  const every = isTerminal ? TERMINAL_EVERY_MS : LOG_EVERY_MS;
  const show = (): void => {
    if (counted === undefined || Date.now() - started < QUIET_MS || Date.now() - shownAt < every) return;
    shownAt = Date.now();
    const { done, total, free } = counted;
    const seconds = forecast?.() ?? secondsLeft(started, { done: done - free, left: total - done });
    // Runs that hang are soon given less time, so early on their pace says little about the rest.
    const isTrusted =
      forecast === undefined
        ? done >= Math.min(FIRST_ESTIMATE_AFTER, total / FIRST_ESTIMATE_AFTER)
        : 1000 * seconds < FURTHEST_FORECAST * (Date.now() - started);
    const estimate = seconds > 0 && isTrusted ? `, about ${duration(seconds)} left` : '';
    const status = done < total ? `${done} of ${total} ${noun}${estimate}` : 'Checking the results';
    const bar = '#'.repeat(Math.floor((done * BAR_WIDTH) / total)).padEnd(BAR_WIDTH, '-');
    showStatus(`${isTerminal ? `[${bar}] ` : ''}${status}`, isTerminal);
  };
  const timer = setInterval(show, TERMINAL_EVERY_MS).unref();
  try {
    return await job({
      update(done, total, free = 0) {
        counted = { done, total, free };
        // A job that never waits gives the timer no turn.
        show();
      },
      forecast(ofJob) {
        forecast = ofJob;
      },
    });
  } finally {
    clearInterval(timer);
    clearProgress();
  }
}

function duration(seconds: number): string {
  return seconds > 90 ? `${Math.round(seconds / 60)} min` : `${Math.ceil(seconds)} s`;
}
