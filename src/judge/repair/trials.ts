import type { Purpose } from '../../oracle/capabilities.js';
import type { Evidence } from '../../oracle/evidence.js';
import type { Oracle } from '../../oracle/oracle.js';
import type { Slip } from '../../oracle/slips.js';
import { clears, formKey, isForm, samePlace } from '../../oracle/slips.js';
import type { Aids } from '../../run/aids.js';
import type { Transcript } from '../../run/types.js';
import type { Part } from '../../suite/assignment.js';
import type { Case } from '../../suite/cases.js';
import { leakOf, wasCheckedForLeaks } from '../leaks.js';

/** A run of the program as it stands, on which a change can be tried. */
export interface Trial {
  evidence: Evidence;
  part: Part;
  aids: Aids;
  slips: readonly Slip[];
  /** What it fails by. Absent for one that passed. */
  failure?: Slip | 'leak';
  /** For a case, which may have been run by a substitute. */
  testCase?: Case;
  purpose?: Purpose;
}

/** With `eased`, its failure has gone and something else is still wrong. */
export type TrialOutcome = 'right' | 'eased' | 'wrong';

/** Failures of one sort may have one cause. */
export function sortOf(failure: Slip | 'leak'): string {
  if (failure === 'leak') return failure;
  return isForm(failure) ? formKey(failure) : `${failure.kind} ${failure.topics[0]}`;
}

/** Only a build with memory checks is sure to show such a failure. */
export function isAboutMemory({ failure, evidence }: Trial): boolean {
  return (
    failure === 'leak' || (failure?.kind === 'stopped' && evidence.transcripts[failure.run]?.memoryError !== undefined)
  );
}

/** `known` holds the sorts of all the program's slips. One that is another part's is no concern of this trial's. */
export function outcomeOf(
  oracle: Oracle,
  trial: Trial,
  transcripts: readonly Transcript[],
  known: ReadonlySet<string>,
): TrialOutcome {
  const { failure, slips: before, part } = trial;
  const evidence = { scenario: trial.evidence.scenario, transcripts };
  const comparison = oracle.compare(evidence, trial.purpose);
  const leaks = leakOf({ evidence, comparison }) !== undefined;
  const remains =
    failure === 'leak'
      ? leaks || !wasCheckedForLeaks({ evidence, comparison })
      : failure && !clears(comparison.slips, failure);
  if (remains) return 'wrong';

  const isOthers = (slip: Slip): boolean =>
    isForm(slip) || (slip.kind === 'wrong-output' && slip.topics.some((topic) => part.carries.includes(topic)));
  const isTolerated = (slip: Slip): boolean =>
    (failure === undefined || sortOf(slip) !== sortOf(failure)) &&
    (before.some((old) => samePlace(old, slip) && old.kind === slip.kind) ||
      (before.length > 0 && known.has(sortOf(slip)) && isOthers(slip)));
  // A misuse of memory can always be ended by freeing nothing.
  if (comparison.slips.every(isTolerated) && !leaks) return 'right';
  return failure === undefined ? 'wrong' : 'eased';
}
