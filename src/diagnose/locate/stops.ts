import type { Site } from '../../source/trace/sites.js';
import type { BudgetedExperiments } from '../experiments.js';
import { type Lead, leadAt } from './leads.js';
import type { SlipSearch, Trial } from './trials.js';

/** In a Coverage, a count above this is in the hundreds. */
const ENDLESS = 41;
/** A run that is stopped for its output reports no counts, so it is stopped by its steps before that. */
const STEPS_BEFORE_FLOOD = 3000;

/** Where a program was that crashed with no report, or the loop that it was stuck in. */
export async function stopLeads(
  experiments: BudgetedExperiments,
  sites: readonly Site[],
  traced: Trial,
  { example }: SlipSearch,
): Promise<Lead[]> {
  const ending = example.transcripts.at(-1)?.ending;
  if (ending === undefined || ending.kind === 'exit' || traced.transcripts.at(-1)?.ending.kind !== ending.kind)
    return [];
  if (ending.kind === 'signal') {
    const last = sites[traced.last ?? -1];
    return last ? [leadAt(last, 'This is the last of your lines that runs before the crash.')] : [];
  }
  const shorter =
    traced.last === undefined
      ? await experiments.trace(example.scenario, { counts: true, mostSteps: STEPS_BEFORE_FLOOD })
      : traced;
  const counts = shorter.transcripts.at(-1)?.coverage?.counts ?? [];
  const isStuck = ({ kind, index }: Site): boolean =>
    kind === 'loop test' && (counts[2 * index + 1] ?? 0) > ENDLESS && (counts[2 * index] ?? 0) < ENDLESS - 1;
  const loop = sites.find(isStuck);
  return loop ? [leadAt(loop, 'This loop does not end. It was still running when the program was stopped.')] : [];
}

/** A scanf that could not read its value, in a program that never asks whether it could. */
export function scanLeads(sites: readonly Site[], { counts }: Trial): Lead[] {
  const failed = sites.find(({ kind, index }) => kind === 'statement' && (counts[2 * index] ?? 0) > 0);
  const cause = { hint: 'Compare the format with the input. For example, %d cannot read 1.5, or a letter.' };
  return failed ? [{ ...leadAt(failed, 'This scanf cannot read what comes next in the input.'), cause }] : [];
}
