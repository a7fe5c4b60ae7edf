import { isEqual, uniqWith } from 'es-toolkit';
import { endedWell } from '../oracle/endings.js';
import { groupBy } from '../shared/lists.js';
import { memoised } from '../shared/memo.js';
import type { Part } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';
import type { Attempt, Cause, JudgeContext, PlayedPlan } from './attempt.js';
import { CauseFinder } from './fairness/causes.js';
import { type Isolated, Isolator } from './fairness/isolate.js';
import { type SignatureClaim, shareSignature } from './fairness/signatures.js';
import { statusOf } from './fairness/status.js';
import type { CaseFailure } from './rules.js';
import { plansFor, playAll } from './schedule.js';

/**
 * Each part's cases, run with the other parts' slips out of their way. A part is run when it is first asked about. So
 * `--part 2` runs part 1 only if a slip may be part 1's, and then gets the same answer as a whole run does.
 */
export class Parts {
  readonly isolator: Isolator;
  readonly #cases: ReadonlyMap<Part, readonly Case[]>;
  readonly #played: ReadonlyMap<Part, readonly PlayedPlan[]>;
  readonly isolated: (part: Part) => Promise<Isolated[]> = memoised((part) => this.#isolate(part));
  readonly #claimsBefore: (part: Part) => Promise<SignatureClaim[]> = memoised((part) => this.#findClaimsBefore(part));

  /** `played` holds the first runs that have been made already. */
  constructor(
    readonly context: JudgeContext,
    cases: readonly Case[],
    played: readonly PlayedPlan[],
  ) {
    this.isolator = new Isolator(context, new CauseFinder(context, this.#claimsBefore));
    this.#cases = groupBy(cases, ({ part }) => part);
    this.#played = groupBy(played, ({ testCase }) => testCase.part);
  }

  /**
   * The first of these attempts that met a crash which no other part is charged for. For example, if freeBoard crashes
   * only after a restart, no case of part 0 fails, and the crash is left to the first part whose cases meet it.
   */
  async findUnclaimedCrash({ attempts }: Isolated): Promise<CaseFailure | undefined> {
    for (const attempt of attempts) {
      const cause = foreignCrashIn(attempt);
      if (cause !== undefined && !(await this.#isClaimed(cause, attempt.testCase.part))) return { attempt, cause };
    }
    return undefined;
  }

  async #isolate(part: Part): Promise<Isolated[]> {
    const plans = (this.#cases.get(part) ?? []).flatMap((testCase) => plansFor(this.context, testCase));
    return this.isolator.isolate(this.#played.get(part) ?? (await playAll(this.context, plans)));
  }

  async #isolatedBefore(part: Part): Promise<Isolated[]> {
    const { parts } = this.context.assignment;
    return (await Promise.all(parts.slice(0, parts.indexOf(part)).map((earlier) => this.isolated(earlier)))).flat();
  }

  /** A signature is claimed by the first part that fails with it. */
  async #findClaimsBefore(part: Part): Promise<SignatureClaim[]> {
    const claims = (await this.#isolatedBefore(part)).flatMap(({ chosen }) => {
      const status = statusOf(chosen);
      const signatures = status.kind === 'wrong' ? status.cause.signatures : [];
      return signatures.map((signature) => ({ signature, part: chosen.testCase.part }));
    });
    return uniqWith(claims, (one, other) => isEqual(one.signature, other.signature));
  }

  async #isClaimed({ owner, signatures }: Cause, part: Part): Promise<boolean> {
    if (await this.#crashesItself(owner)) return true;
    // The owner's own cases may have met it too, and passed it on to an earlier part.
    const claims = owner === undefined ? [] : await this.#claimsBefore(owner);
    if (claims.some((claim) => claim.part !== part && shareSignature([claim.signature], signatures))) return true;
    const earlier = (await this.#isolatedBefore(part)).flatMap(({ attempts }) => attempts);
    return earlier.some((attempt) => {
      const met = foreignCrashIn(attempt);
      return met !== undefined && met.owner === owner;
    });
  }

  /** Its own cases may meet the same mistake as a crash, or be seen to corrupt the data that the crash came from. */
  async #crashesItself(part: Part | undefined): Promise<boolean> {
    const isolated = part === undefined ? [] : await this.isolated(part);
    return isolated.some(({ chosen }) =>
      chosen.causes.some(
        ({ owner, slip, culprit, isMemoryError }) =>
          owner === part && (slip.kind === 'stopped' || isMemoryError || culprit !== undefined),
      ),
    );
  }
}

/** A crash in a substitute, or with a helper left out, may be one that no case as written would meet. */
function foreignCrashIn(attempt: Attempt): Cause | undefined {
  const [cause] = attempt.causes;
  const isForeign = cause !== undefined && cause.owner !== attempt.testCase.part;
  const isAsWritten = attempt.substitute === undefined && attempt.aids.leftOut.length === 0;
  if (!isForeign || !isAsWritten || cause.slip.kind !== 'stopped') return undefined;
  // An exception that ends a script is a crash too. A game that ends well, but too soon, has only been played wrongly.
  const endedTooSoon =
    cause.slip.index > 0 && attempt.evidence.transcripts.every((transcript) => endedWell(transcript));
  return endedTooSoon ? undefined : cause;
}
