import { endedWell } from '../oracle/endings.js';
import { groupBy } from '../shared/lists.js';
import type { Part } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';
import type { Attempt, Cause, JudgeContext, Played } from './attempt.js';
import { CauseFinder } from './fairness/causes.js';
import { type Isolated, Isolator } from './fairness/isolate.js';
import { statusOf } from './fairness/status.js';
import { plansFor, playAll } from './schedule.js';

/**
 * Each part's cases, run with the other parts' slips out of their way. A part is run when it is first asked about. So
 * `--part 2` runs part 1 only if a slip may be part 1's, and then gets the same answer as a whole run does.
 */
export class Parts {
  readonly isolator: Isolator;
  readonly #cases: ReadonlyMap<Part, readonly Case[]>;
  readonly #played: ReadonlyMap<Part, readonly Played[]>;
  readonly #isolated = new Map<Part, Promise<Isolated[]>>();

  /** `played` holds the first runs that have been made already. */
  constructor(
    readonly context: JudgeContext,
    cases: readonly Case[],
    played: readonly Played[],
  ) {
    this.isolator = new Isolator(context, new CauseFinder(context, (part) => this.#claimsBefore(part)));
    this.#cases = groupBy(cases, ({ part }) => part);
    this.#played = groupBy(played, ({ testCase }) => testCase.part);
  }

  isolated(part: Part): Promise<Isolated[]> {
    const isolated = this.#isolated.get(part) ?? this.#isolate(part);
    this.#isolated.set(part, isolated);
    return isolated;
  }

  /**
   * The first of these attempts that met a crash which no other part is charged for. For example, if freeBoard crashes
   * only after a restart, no case of part 0 fails, and the crash is left to the first part whose cases meet it.
   */
  async findUnclaimedCrash({ attempts }: Isolated): Promise<{ attempt: Attempt; cause: Cause } | undefined> {
    for (const attempt of attempts) {
      const cause = foreignCrashIn(attempt);
      if (cause !== undefined && !(await this.#isClaimed(cause, attempt.testCase.part))) return { attempt, cause };
    }
    return undefined;
  }

  async #isolate(part: Part): Promise<Isolated[]> {
    const plans = (): ReturnType<typeof plansFor> =>
      (this.#cases.get(part) ?? []).flatMap((testCase) => plansFor(this.context, testCase));
    return this.isolator.isolate(this.#played.get(part) ?? (await playAll(this.context, plans())));
  }

  async #isolatedBefore(part: Part): Promise<Isolated[]> {
    const { parts } = this.context.assignment;
    return (await Promise.all(parts.slice(0, parts.indexOf(part)).map((earlier) => this.isolated(earlier)))).flat();
  }

  async #claimsBefore(part: Part): Promise<Map<string, Part>> {
    const claims = new Map<string, Part>();
    for (const { chosen } of (await this.#isolatedBefore(part)).toReversed()) {
      const status = statusOf(chosen);
      const signatures = status.kind === 'wrong' ? status.cause.signatures : [];
      for (const signature of signatures) claims.set(signature, chosen.testCase.part);
    }
    return claims;
  }

  async #isClaimed({ owner, signatures }: Cause, part: Part): Promise<boolean> {
    if (await this.#crashesItself(owner)) return true;
    // The owner's own cases may have met it too, and passed it on to an earlier part.
    const claims = owner === undefined ? undefined : await this.#claimsBefore(owner);
    if (signatures.some((signature) => claims?.has(signature) && claims.get(signature) !== part)) return true;
    const earlier = (await this.#isolatedBefore(part)).flatMap(({ attempts }) => attempts);
    return earlier.some((attempt) => {
      const met = foreignCrashIn(attempt);
      return met !== undefined && met.owner === owner;
    });
  }

  /** Its own cases may meet the same mistake as a crash, or be seen to spoil the data that the crash came from. */
  async #crashesItself(part: Part | undefined): Promise<boolean> {
    const isolated = part === undefined ? [] : await this.isolated(part);
    return isolated.some(({ chosen }) =>
      chosen.causes.some(
        ({ owner, slip, culprit, isMisuse }) =>
          owner === part && (slip.kind === 'stopped' || isMisuse || culprit !== undefined),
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
