import { basename, dirname } from 'node:path';
import { compileOwnTool } from '../run/own-tools.js';
import type { Read } from '../run/types.js';
import { GradeError, reasonOf } from '../shared/errors.js';
import { NATIVE_FOLDER } from './checkers.js';
import { stage } from './submission.js';

const MARK = /\0(read|more)\0/;

/** Puts the library of native/typing.c in a folder, and returns its name. */
export async function stageTypingLibrary(folder: string): Promise<string> {
  try {
    const path = await compileOwnTool('typing', NATIVE_FOLDER, ['typing.c'], ['-shared', '-fPIC']);
    stage(dirname(path), [basename(path)], folder);
    return basename(path);
  } catch (error) {
    throw new GradeError(
      `To tell prompts from answers, grade needs Linux and a C compiler (${reasonOf(error)}). Run: grade doctor`,
    );
  }
}

/** Takes the library's marks out of the output. With none, it was not at work. */
export function readTyping(printed: string): { stdout: string; reads?: Read[] } {
  const [first = '', ...rest] = printed.split(MARK);
  const reads: Read[] = [];
  let stdout = first;
  for (let index = 0; index < rest.length; index += 2) {
    reads.push({ at: stdout.length, startsLine: rest[index] === 'read' });
    stdout += rest[index + 1];
  }
  return { stdout, reads: reads.length === 0 ? undefined : reads.slice(1) };
}
