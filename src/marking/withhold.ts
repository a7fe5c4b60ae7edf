import type { Doubt, Result } from '../shapes/result.js';
import { oneLine } from '../shared/text.js';

/** Tells the student and the teacher why the mark is not final. */
export function withhold(result: Result, doubts: readonly Doubt[]): Result {
  if (doubts.length === 0) return result;
  const withheld = doubts.map(({ cause, reason }) => ({ cause, reason: oneLine(reason) }));
  const reasons = withheld.map(({ reason }) => reason);
  return {
    ...result,
    withheld,
    flags: [...reasons, ...(result.flags ?? [])],
    notes: [
      ...reasons.map((reason) => `This mark is not final until a teacher has looked: ${reason}.`),
      ...result.notes,
    ],
  };
}

/** It may be a slip of the pen, a file that was left out, or a library that the course allows. */
export function doubtOfImport(name: string): Doubt {
  return {
    cause: 'missing-import',
    reason: `the code imports ${name}, which is not one of its files, and is not installed here`,
  };
}
