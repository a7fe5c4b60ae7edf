import { isReached, ranLast, ranLate } from '../../build/coverage.js';
import type { Coverage, Transcript } from '../../run/types.js';
import type { Site } from '../../source/trace/sites.js';
import type { Lead } from './leads.js';
import { seenAt } from './leads.js';

/** Where the traced build was when it ended as the marked one did: by a crash with no report, or at a limit. */
export function stopLeads(
  sites: readonly Site[],
  marked: Transcript | undefined,
  traced: Transcript | undefined,
): Lead[] {
  const { coverage, ending } = traced ?? {};
  if (coverage === undefined || ending?.kind !== marked?.ending.kind) return [];
  if (ending?.kind === 'signal') {
    const last = sites.find((site) => ranLast(coverage, site));
    return last ? [seenAt(last, 'This is the last of your lines that runs before the crash.')] : [];
  }
  const goesOn = (loop: Site): boolean =>
    loop.kind === 'loop' &&
    !ranLate(coverage, loop) &&
    sites.some((site) => site.parent === loop.index && ranLate(coverage, site));
  const [loop, another] = ending?.kind === 'limit' ? sites.filter(goesOn) : [];
  return loop && !another ? [seenAt(loop, 'The program was still in this loop when it was stopped.')] : [];
}

/** In a program that never asks whether the read worked. */
export function failedReadLeads(sites: readonly Site[], coverage: readonly Coverage[]): Lead[] {
  const failed = sites.find(
    ({ failedRead }) => failedRead !== undefined && coverage.some((one) => isReached(one, failedRead)),
  );
  return failed ? [seenAt(failed, 'In the example, this line cannot read what comes next in the input.')] : [];
}
