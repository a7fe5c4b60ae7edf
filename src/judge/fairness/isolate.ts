import type { Substitutes } from '../../oracle/capabilities.js';
import { isBefore } from '../../oracle/slips.js';
import { NO_AIDS } from '../../run/aids.js';
import { type Attempt, hasStandIn, type JudgeContext, type Plan, type PlayedPlan, play } from '../attempt.js';
import { aidsAgainst } from './aids.js';
import type { CauseFinder } from './causes.js';
import { doubtsAbout, freesNoContents, type IsDoubtful } from './doubts.js';
import { isClean, isConclusive, statusOf } from './status.js';

/** Easier substitutes are few, and are tried beyond this. */
const MOST_RETRIES = 8;

/** Every attempt at one scenario of a case, and the one that speaks for it. */
export interface Isolated {
  attempts: readonly Attempt[];
  chosen: Attempt;
}

/** A plan that is worked out only when its turn comes. */
interface Retry {
  isEasier: boolean;
  plan(): Promise<Plan | undefined>;
}

interface RetryQueue {
  attempts: [Attempt, ...Attempt[]];
  waiting: Retry[];
  /** The keys of the plans that have been retried. */
  tried: Set<string>;
}

/** The one loop behind fair marks: while another part's slip comes first, run the case again with that slip out of the way. */
export class Isolator {
  readonly #substitutes: Substitutes | undefined;

  constructor(
    readonly context: JudgeContext,
    readonly causes: CauseFinder,
  ) {
    const { oracle, candidate, repairs } = context;
    const mode = repairs && { aids: { ...NO_AIDS, repairs } };
    this.#substitutes = oracle.fairness?.substitutesFor((scenario) => candidate.play(scenario, mode));
  }

  /** Takes first runs of one part's cases. It goes in rounds, so that the order in which runs end cannot matter. */
  async isolate(first: readonly PlayedPlan[]): Promise<Isolated[]> {
    const queues = await Promise.all(first.map((played) => this.#begin(played)));
    for (;;) {
      const isDoubtful = await doubtsAbout(
        queues.flatMap(({ attempts }) => attempts),
        this.context.candidate,
      );
      const isSettled = (attempt: Attempt): boolean => isClean(attempt) && !isDoubtful(attempt);
      const open = queues.filter(({ attempts, waiting }) => waiting.length > 0 && !attempts.some(isSettled));
      if (open.length === 0) return queues.map(({ attempts }) => ({ attempts, chosen: choose(attempts, isDoubtful) }));
      await Promise.all(open.map((queue) => this.#retry(queue, isDoubtful)));
    }
  }

  async #begin(played: PlayedPlan): Promise<RetryQueue> {
    const attempt = await this.causes.explain(played);
    return { attempts: [attempt], waiting: await this.#retriesAfter(attempt), tried: new Set() };
  }

  async #retry(queue: RetryQueue, isDoubtful: IsDoubtful): Promise<void> {
    const plan = await this.#nextPlan(queue, isDoubtful);
    if (plan === undefined) return;
    const attempt = await this.causes.explain(await play(this.context, plan));
    if (crashesInStandIn(attempt) || queue.attempts.some((earlier) => getsNoFurther(attempt, earlier))) return;
    queue.attempts.push(attempt);
    // An attempt that has got further is followed up before the other plans are tried.
    queue.waiting.unshift(...(await this.#retriesAfter(attempt)));
  }

  async #nextPlan(queue: RetryQueue, isDoubtful: IsDoubtful): Promise<Plan | undefined> {
    const { attempts, waiting, tried } = queue;
    const hasOutcome = attempts.some((attempt) => isConclusive(attempt) && !isDoubtful(attempt));
    queue.waiting = [
      ...waiting.filter(({ isEasier }) => !isEasier && tried.size < MOST_RETRIES),
      ...waiting.filter(({ isEasier }) => isEasier && !hasOutcome),
    ];
    for (let retry = queue.waiting.shift(); retry !== undefined; retry = queue.waiting.shift()) {
      const plan = await retry.plan();
      if (plan === undefined) continue;
      const key = JSON.stringify([
        plan.aids,
        this.context.oracle.describe(plan.substitute?.scenario ?? plan.asked).key,
      ]);
      if (tried.has(key)) continue;
      tried.add(key);
      return plan;
    }
    return undefined;
  }

  /** Aids come first, as they leave the case as it is. */
  async #retriesAfter(attempt: Attempt): Promise<Retry[]> {
    if (this.context.exact || isClean(attempt)) return [];
    const { testCase, asked, substitute, evidence, causes } = attempt;
    const [cause] = causes;
    const aided = cause && !substitute?.moment ? await aidsAgainst(cause, attempt, this.context) : [];
    // Another board shows no more than a run that stopped only after it had made its point.
    const isEnough = cause?.slip.kind !== 'wrong-output' && isConclusive(attempt);
    const purpose = { asked, substitute, topics: testCase.part.judges };
    const substitutes =
      isEnough || cause?.trigger?.needs === 'nothing'
        ? []
        : (this.#substitutes?.avoiding(cause?.slip, evidence, purpose) ?? []);
    return [
      ...aided.map((aids) => ({ isEasier: false, plan: async () => ({ testCase, asked, substitute, aids }) })),
      ...substitutes.map(({ isEasier, find }) => ({
        isEasier,
        async plan() {
          const found = await find();
          return found && { testCase, asked, substitute: found, aids: attempt.aids };
        },
      })),
    ];
  }
}

/** A crash with none of the student's code under way is ours. */
function crashesInStandIn({ aids, evidence }: Attempt): boolean {
  return aids.standIns.length > 0 && evidence.transcripts.some(({ memoryError }) => memoryError?.stack.length === 0);
}

/** An aid is of no use if it changes nothing, or if it breaks a step that was right without it. */
function getsNoFurther(attempt: Attempt, earlier: Attempt): boolean {
  const [[now], [before]] = [attempt.causes, earlier.causes];
  if (attempt.substitute !== earlier.substitute || now === undefined || before === undefined) return false;
  const outputOf = ({ evidence: { transcripts } }: Attempt): string =>
    JSON.stringify(transcripts.map(({ stdout, ending, memoryError }) => [stdout, ending, memoryError]));
  const isSame = now.culprit === before.culprit && outputOf(attempt) === outputOf(earlier);
  return isSame || (isBefore(now.slip, before.slip) && before.owner !== earlier.testCase.part);
}

/** A failure that is in doubt still stands when nothing else reaches the point of the case, unless it leaks only a stand-in's memory. */
function choose(attempts: RetryQueue['attempts'], isDoubtful: IsDoubtful): Attempt {
  const sure = attempts.filter((attempt) => !isDoubtful(attempt));
  const obstructed = attempts.find((attempt) => statusOf(attempt).kind === 'obstructed');
  const doubtful = attempts.filter((attempt) => !(hasStandIn(attempt) && freesNoContents(attempt)));
  return sure.find(isClean) ?? sure.find(isConclusive) ?? doubtful.find(isConclusive) ?? obstructed ?? attempts[0];
}
