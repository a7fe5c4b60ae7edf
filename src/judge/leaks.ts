import type { Leak } from '../run/types.js';
import type { Attempt } from './attempt.js';

/** What a leak case left on the heap. A program that frees no contents need not free those that a library gave it. */
export function leakOf({ evidence, comparison }: Pick<Attempt, 'evidence' | 'comparison'>): Leak | undefined {
  const given = comparison.steps?.givenBlocks ?? 0;
  const leaks = evidence.transcripts.flatMap(({ ledger: { frame, contents } = {} }) => [
    frame,
    contents && (contents.freed > 0 || contents.lost > given) ? contents : undefined,
  ]);
  return leaks.find((leak) => leak !== undefined);
}

/** Whether the program had the chance to free its memory, and the leak checker said what was left. */
export function wasCheckedForLeaks({ evidence, comparison }: Pick<Attempt, 'evidence' | 'comparison'>): boolean {
  return comparison.wasToldToEnd && evidence.transcripts.every(({ ledger }) => ledger !== undefined);
}
