import type { Site } from '../../source/trace/sites.js';
import { type Lead, leadAt } from './leads.js';
import type { Search, Trial } from './trials.js';

/** In a Coverage, a count above this is in the thousands. */
const ENDLESS = 44;

/** Where a program was that crashed with no report, or the loop that it was stuck in. */
export function stopLeads(sites: readonly Site[], traced: Trial, { example }: Search): Lead[] {
  const ending = example.transcripts.at(-1)?.ending;
  if (ending === undefined || ending.kind === 'exit' || traced.transcripts.at(-1)?.ending.kind !== ending.kind)
    return [];
  if (ending.kind === 'signal') {
    const last = sites[traced.last ?? -1];
    return last ? [leadAt(last, 'This is the last of your lines that runs before the crash.')] : [];
  }
  const isStuck = ({ kind, index }: Site): boolean =>
    kind === 'loop test' && (traced.counts[2 * index + 1] ?? 0) > ENDLESS && (traced.counts[2 * index] ?? 0) < ENDLESS;
  const loop = sites.find(isStuck);
  return loop ? [leadAt(loop, 'This loop does not end. It was still running when the program was stopped.')] : [];
}
