// Puts a language's caller beside a student's files, and reads what it tells of a call.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Caller } from '../languages/caller.js';
import type { CallOutcome, Transcript } from '../run/types.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import { textOf } from '../shared/text.js';
import { writeOpenFile } from './submission.js';

const REPORT_START = '\0call\0';
const LOADING = /\0loading (?:[\s\S]*?\0loaded([ \d]*)\0)?/;
const REPORT_END = '\nend\n';

export function addRuntime(runtime: readonly string[], folder: string): void {
  for (const path of runtime)
    writeOpenFile(join(folder, `grade-${basename(path)}`), readFileSync(join(PACKAGE_ROOT, path)));
}

export async function openToCalls(
  { rewrite }: Caller,
  paths: readonly string[],
  functions: readonly string[],
): Promise<void> {
  if (rewrite === undefined || functions.length === 0) return;
  for (const path of paths) writeOpenFile(path, Buffer.from(await rewrite(readFileSync(path, 'utf8'), functions)));
}

/** Takes what the caller told of loading the student's file off the output. */
export function readLoading(printed: string): Pick<Transcript, 'stdout' | 'loading'> {
  const [marks, loaded] = LOADING.exec(printed) ?? [];
  if (marks === undefined) return { stdout: printed };
  const endlessReads = loaded?.match(/\d+/g)?.map(Number) ?? [];
  return { stdout: printed.replace(marks, ''), loading: { isFinished: loaded !== undefined, endlessReads } };
}

/** Takes what the caller told off the end of the output. */
export function readCall(printed: string): { stdout: string; call?: CallOutcome } {
  const start = printed.lastIndexOf(REPORT_START);
  if (start < 0) return { stdout: printed };
  const end = printed.indexOf(REPORT_END, start);
  const stdout = printed.slice(0, start);
  if (end < 0) return { stdout };
  const [kind, value, ...after] = textOf(printed.slice(start + REPORT_START.length, end)).split('\n');
  if (kind === 'returned') return { stdout, call: { kind, value: value || undefined, after } };
  if (kind === 'wrong-count') return { stdout, call: { kind, parameters: Number(value) } };
  return { stdout, call: kind === 'wrong-type' ? { kind, position: Number(value) } : { kind: 'missing' } };
}
