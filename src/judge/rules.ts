import type { Bias } from '../oracle/capabilities.js';
import type { Leak, Limit } from '../run/types.js';
import type { Verdict } from '../shapes/result.js';
import type { Case } from '../suite/cases.js';
import type { Attempt, Cause } from './attempt.js';
import { statusOf } from './fairness/status.js';
import { leakOf, wasCheckedForLeaks } from './leaks.js';

/** A slip, and the attempt that shows it. */
export interface CaseFailure {
  attempt: Attempt;
  cause: Cause;
}

/** All that a case's verdict rests on. */
interface CaseFacts {
  /** The attempt that speaks for the case. */
  attempt: Attempt;
  exact: boolean;
  /** A crash in another part's code that the case met, and that no other part is charged for. */
  unclaimedCrash?: CaseFailure;
  /** The case fails by a memory error alone: with that overlooked, its output is right. */
  isOnlyMemoryError: boolean;
  bias?: Bias;
  /** A twin that failed, when the program knows the case and cannot play it. */
  failedTwin?: CaseFailure;
  /** The program fails in this part, and never does anything on its topics. */
  isPartIdle: boolean;
}

/** The rule that decided a case, and what it found. */
export type RuleReason =
  | { rule: 'memory' | 'own-mistake' | 'unclaimed-crash' | 'blocked' | 'twins' | 'form'; cause: Cause }
  | { rule: 'leak'; leak: Leak }
  | { rule: 'randomness'; bias: Bias }
  | { rule: 'ruled-out' | 'exact' | 'unreached' | 'leak-unchecked' | 'did-nothing' | 'passed' };

export interface Decision {
  testCase: Case;
  verdict: Verdict;
  reason: RuleReason;
  /** The attempt that shows the reason. */
  attempt: Attempt;
}

/** Gives nothing when it does not apply. */
type MarkingRule = (facts: CaseFacts) => Decision | undefined;

/** The first rule that applies decides a case. docs/marking.md lists them in this order, with an example of each. */
const RULES: readonly MarkingRule[] = [
  ruledOut,
  memory,
  ownMistake,
  unclaimedCrash,
  blocked,
  exact,
  unreached,
  randomness,
  twins,
  leakUnchecked,
  leak,
  didNothing,
];

export function decide(facts: CaseFacts): Decision {
  for (const rule of RULES) {
    const decision = rule(facts);
    if (decision !== undefined) return decision;
  }
  return decided(facts.attempt, 'passed', { rule: 'passed' });
}

/** The slip that the case is charged for, if there is one. */
export function chargedSlip({
  attempt,
  unclaimedCrash,
}: Pick<CaseFacts, 'attempt' | 'unclaimedCrash'>): CaseFailure | undefined {
  const status = statusOf(attempt);
  return status.kind === 'wrong' ? { attempt, cause: status.cause } : unclaimedCrash;
}

function ruledOut({ attempt }: CaseFacts): Decision | undefined {
  return statusOf(attempt).kind === 'ruled-out' ? decided(attempt, 'skipped', { rule: 'ruled-out' }) : undefined;
}

function memory(facts: CaseFacts): Decision | undefined {
  const charged = facts.isOnlyMemoryError ? chargedSlip(facts) : undefined;
  return charged && decided(charged.attempt, 'memory-error', { rule: 'memory', cause: charged.cause });
}

function ownMistake({ attempt }: CaseFacts): Decision | undefined {
  const status = statusOf(attempt);
  if (status.kind !== 'wrong') return undefined;
  const { cause } = status;
  return decided(attempt, verdictOn({ attempt, cause }), { rule: 'own-mistake', cause });
}

function unclaimedCrash({ unclaimedCrash: crash }: CaseFacts): Decision | undefined {
  return crash && decided(crash.attempt, verdictOn(crash), { rule: 'unclaimed-crash', cause: crash.cause });
}

function blocked({ attempt }: CaseFacts): Decision | undefined {
  const status = statusOf(attempt);
  if (status.kind !== 'obstructed') return undefined;
  return decided(attempt, 'blocked', { rule: 'blocked', cause: status.cause });
}

function exact({ attempt, exact: isDemanded }: CaseFacts): Decision | undefined {
  return isDemanded && !attempt.comparison.isExact ? decided(attempt, 'failed', { rule: 'exact' }) : undefined;
}

function unreached({ attempt }: CaseFacts): Decision | undefined {
  return statusOf(attempt).kind === 'unreached' ? decided(attempt, 'unreached', { rule: 'unreached' }) : undefined;
}

function randomness({ attempt, bias }: CaseFacts): Decision | undefined {
  return bias && decided(attempt, 'failed', { rule: 'randomness', bias });
}

function twins({ failedTwin }: CaseFacts): Decision | undefined {
  return failedTwin && decided(failedTwin.attempt, 'failed', { rule: 'twins', cause: failedTwin.cause });
}

function leakUnchecked({ attempt }: CaseFacts): Decision | undefined {
  if (attempt.testCase.check !== 'leaks' || wasCheckedForLeaks(attempt)) return undefined;
  return decided(attempt, 'skipped', { rule: 'leak-unchecked' });
}

function leak({ attempt }: CaseFacts): Decision | undefined {
  const found = attempt.testCase.check === 'leaks' ? leakOf(attempt) : undefined;
  return found && decided(attempt, 'leaked', { rule: 'leak', leak: found });
}

/** "This key changes nothing" is no achievement for a program that never acts. Freeing memory shows in no output. */
function didNothing({ attempt, isPartIdle }: CaseFacts): Decision | undefined {
  if (!isPartIdle || attempt.testCase.check === 'leaks') return undefined;
  return decided(attempt, 'blocked', { rule: 'did-nothing' });
}

function decided(attempt: Attempt, verdict: Verdict, reason: RuleReason): Decision {
  return { testCase: attempt.testCase, verdict, reason, attempt };
}

export const LIMIT_VERDICTS: Readonly<Record<Limit, Verdict>> = {
  output: 'output-limit',
  memory: 'memory-limit',
  processes: 'process-limit',
  files: 'file-limit',
  cpu: 'cpu-limit',
  wall: 'timeout',
};

/** A limit outranks a memory error, which outranks a crash, which outranks wrong output; unless it is another part's. */
function verdictOn({ attempt, cause }: CaseFailure): Verdict {
  const stop = attempt.causes.find(({ slip }) => slip.kind === 'stopped');
  const transcript = attempt.evidence.transcripts[cause.slip.run];
  if (transcript === undefined || (stop !== undefined && stop.owner !== cause.owner)) return 'failed';
  if (transcript.ending.kind === 'limit') return LIMIT_VERDICTS[transcript.ending.limit];
  if (transcript.memoryError !== undefined) return 'memory-error';
  return transcript.ending.kind === 'signal' ? 'crashed' : 'failed';
}
