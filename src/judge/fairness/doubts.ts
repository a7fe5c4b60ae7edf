import { type Attempt, hasStandIn } from '../attempt.js';
import type { Candidate } from '../candidate.js';
import { leakOf } from '../leaks.js';
import { MAIN } from './owner.js';
import { shareSignature } from './signatures.js';
import { statusOf } from './status.js';

export type IsDoubtful = (attempt: Attempt) => boolean;

/** Tells which outcomes may be a stand-in's doing, given all the attempts of one part. Those get a second look without it. */
export async function doubtsAbout(attempts: readonly Attempt[], candidate: Candidate): Promise<IsDoubtful> {
  if (!attempts.some(hasStandIn)) return () => false;
  const { hasGlobals } = await candidate.seams();
  const doubts = [
    mayMissState(attempts, hasGlobals),
    maySpellOtherwise(attempts),
    mayHideMain(attempts),
    freesNoContents,
  ];
  return (attempt) => hasStandIn(attempt) && doubts.some((doubt) => doubt(attempt));
}

/** A student's populateBoard may keep the first board in a global, which its stand-in does not. Then no restart works. */
function mayMissState(attempts: readonly Attempt[], hasGlobals: boolean): IsDoubtful {
  const keyOf = ({ aids }: Attempt): string => `${aids.standIns} ${aids.leftOut}`;
  const working = attempts.filter((one) => statusOf(one).kind === 'right' && one.comparison.steps?.isActive());
  const knownToFit = new Set(working.map(keyOf));
  return (attempt) =>
    (hasGlobals || attempt.aids.leftOut.length > 0) && isWrong(attempt) && !knownToFit.has(keyOf(attempt));
}

/** If populating and moving share one misspelling of 0x100, the moves do not know the 0x100 that a stand-in writes. */
function maySpellOtherwise(attempts: readonly Attempt[]): IsDoubtful {
  const shared = attempts.flatMap(({ causes, testCase: { part } }) =>
    causes.filter(({ owner, culprit = '' }) => owner !== part && part.functions?.includes(culprit)),
  );
  const signatures = shared.flatMap((cause) => cause.signatures);
  const metIt = attempts.filter(({ causes }) => shareSignature(causes[0]?.signatures ?? [], signatures));
  const scenarios = new Set(metIt.map(({ evidence }) => evidence.scenario));
  return (attempt) => isWrong(attempt) && scenarios.has(attempt.evidence.scenario);
}

/** A stand-in for main also mends a missing `break` after a move. If a `free` was in the way, a lenient run need not. */
function mayHideMain(attempts: readonly Attempt[]): IsDoubtful {
  const metFree = attempts.filter(({ evidence }) =>
    evidence.transcripts.some(({ memoryError }) => memoryError?.freedAt[0]),
  );
  const scenarios = new Set(metFree.map(({ evidence }) => evidence.scenario));
  return (attempt) =>
    attempt.aids.standIns.includes(MAIN) && !isWrong(attempt) && scenarios.has(attempt.evidence.scenario);
}

/** A stand-in fills the board from the heap. A program that fills it with literals is right to free none of that. */
export function freesNoContents(attempt: Attempt): boolean {
  const leak = leakOf(attempt);
  return leak?.freed === 0 && attempt.evidence.transcripts.every(({ ledger }) => ledger?.frame === undefined);
}

function isWrong(attempt: Attempt): boolean {
  return statusOf(attempt).kind === 'wrong';
}
