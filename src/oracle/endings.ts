import { isDeepStrictEqual } from 'node:util';
import type { Transcript } from '../run/types.js';

export function endedWell({ ending, memoryError }: Transcript, code = 0): boolean {
  return ending.kind === 'exit' && ending.code === code && memoryError === undefined;
}

/** Whether the program ended by its own choice, with any exit code. */
export function exited({ ending, memoryError }: Transcript): boolean {
  return ending.kind === 'exit' && memoryError === undefined;
}

export function answerOf({ stdout, ending }: Transcript): { stdout: string; exit: number } {
  return { stdout, exit: ending.kind === 'exit' ? ending.code : 0 };
}

export function sameBehaviour(left: readonly Transcript[], right: readonly Transcript[]): boolean {
  return left.every((one, index) => {
    const other = right[index];
    if (other?.stdout !== one.stdout || other.memoryError?.fault !== one.memoryError?.fault) return false;
    if (!isDeepStrictEqual([one.writes, one.call], [other.writes, other.call])) return false;
    return one.ending.kind === 'exit' && other.ending.kind === 'exit'
      ? one.ending.code === other.ending.code
      : one.ending.kind === other.ending.kind;
  });
}

export function endedByChoice(transcript: Transcript): boolean {
  return exited(transcript) && transcript.uncaught === undefined;
}
