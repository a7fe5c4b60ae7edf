import pc from 'picocolors';
import { inertInLog } from '../report/github.js';
import type { Colours } from '../report/plain.js';
import type { Written } from '../setup/init.js';
import { oneLine, visible } from '../shared/text.js';

export const EXIT = { done: 0, marksLost: 1, couldNot: 2 } as const;

const QUIET_MS = 700;
const TERMINAL_EVERY_MS = 100;
const LOG_EVERY_MS = 5000;
const BAR_WIDTH = 24;

let progressShown = false;

export function print(text: string): void {
  clearProgress();
  process.stdout.write(text);
}

/** Notices quote file names and programs, so nothing in one may reach the terminal or a CI log as a command. */
export function notify(message: string): void {
  clearProgress();
  process.stderr.write(`${inertInLog(visible(message))}\n`);
}

export function printWritten(files: readonly Written[], next: string): void {
  print(`${files.map(({ path, action }) => `${oneLine(path)}: ${action}\n`).join('')}\n${next}\n`);
}

export function stdoutColours(): Colours {
  return pc.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb');
}

/** Silent for a short run; then a bar on a terminal, or a line now and then in a log. `free` items took no time. */
export function createProgress(noun: string): (done: number, total: number, free?: number) => void {
  const started = Date.now();
  const isTerminal = process.stderr.isTTY === true && process.env.TERM !== 'dumb';
  let next = started + (isTerminal ? QUIET_MS : LOG_EVERY_MS);
  return (done, total, free = 0) => {
    const now = Date.now();
    if (done === total) clearProgress();
    if (now < next || done === total) return;
    next = now + (isTerminal ? TERMINAL_EVERY_MS : LOG_EVERY_MS);
    const seconds = Math.ceil(((now - started) * (total - done)) / Math.max(1, done - free) / 1000);
    const text = `${done} of ${total} ${noun}, about ${seconds > 90 ? `${Math.round(seconds / 60)} min` : `${seconds} s`} left`;
    const bar = '#'.repeat(Math.floor((done * BAR_WIDTH) / total)).padEnd(BAR_WIDTH, '-');
    process.stderr.write(isTerminal ? `\r\x1b[K[${bar}] ${text}` : `${text}\n`);
    progressShown = isTerminal;
  };
}

function clearProgress(): void {
  if (progressShown) process.stderr.write('\r\x1b[K');
  progressShown = false;
}
