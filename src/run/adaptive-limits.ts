import { AdaptiveStack, type LimitedRun } from './adaptive-stack.js';
import type { Allowance, Limit, Outcome, Request } from './types.js';

const MARGIN = 5;
const SMALLEST_SHARES = { cpu: 0.005, wall: 0.025 };
/** A program that is known to hang at two kinds of step gets this share of the processor to show that a third is only slow. */
const LATER_TRIAL_SHARE = 0.25;
/** A run that comes to another limit sooner than this costs little to repeat. */
const SLOW_RUNAWAY_MS = 50;
/** Where a program is taken to be while it has yet to print anything or to finish a run. */
const OUTSET = '';

/** How much of its allowance a finished run needed. */
interface Shares {
  cpu: number;
  wall: number;
}

/**
 * Keeps a program that hangs from costing minutes. Once a run has used all its time at some step, later runs with that step
 * get five times the share of the limit that the slowest finished one needed. One that is cut short at any other step is run
 * again in full, so a hang in one step cannot cut a slow one short. A loop that ends at another limit, as one that allocates
 * for ever does, is cut short in the same way.
 */
export class AdaptiveLimits {
  /** The steps that do not end, and the limit that each came to. */
  readonly #hangs = new Map<string, Limit>();
  readonly #stack = new AdaptiveStack();
  /** Full runs that will tell whether a step hangs. */
  readonly #trials = new Map<string, Promise<unknown>>();
  readonly #slowest = new Map<string, Shares>();
  /** Kept aside until there is a hang to compare them with. */
  readonly #finished: { request: Request; needed: Shares }[] = [];
  #fastest: Shares | undefined;

  run(requests: readonly Request[], run: LimitedRun): Promise<Outcome[]> {
    return this.#runInTime(requests, (allowanceOf) => this.#stack.run(requests, allowanceOf, run));
  }

  async #runInTime(requests: readonly Request[], run: LimitedRun): Promise<Outcome[]> {
    let wasShortened = false;
    const outcomes = await run((request) => {
      const shortened = this.#shorten(request);
      const full = this.#inFull(request);
      wasShortened ||= shortened.cpuMs < full.cpuMs || shortened.wallMs < full.wallMs;
      return shortened;
    });
    const step = this.#stopIn(requests, outcomes, isTimeout)?.step;
    if (step === undefined || !wasShortened) return this.#record(requests, outcomes);
    if (this.#trials.has(step)) await this.#trials.get(step);
    const limit = this.#hangs.get(step);
    if (limit !== undefined) return isTime(limit) ? outcomes : outcomes.map((outcome) => endingAt(limit, outcome));
    const inFull = run((request) => this.#inFull(request)).then((again) => this.#record(requests, again));
    if (!this.#trials.has(step)) this.#trials.set(step, Promise.allSettled([inFull]));
    return inFull;
  }

  #inFull({ allowance }: Request): Allowance {
    if (this.#hangs.size < 2) return allowance;
    const share = Math.min(1, Math.max(LATER_TRIAL_SHARE, (this.#fastest?.cpu ?? 0) * MARGIN));
    return { ...allowance, cpuMs: allowance.cpuMs * share };
  }

  #shorten(request: Request): Allowance {
    const { allowance, steps } = request;
    const hanging =
      this.#hangs.size === 0 || steps().length === 0
        ? []
        : [OUTSET, ...steps()].filter((step) => this.#hangs.has(step));
    if (hanging.length === 0) return this.#inFull(request);
    for (const { request: finished, needed } of this.#finished.splice(0)) {
      for (const step of finished.steps()) {
        const { cpu = 0, wall = 0 } = this.#slowest.get(step) ?? {};
        this.#slowest.set(step, { cpu: Math.max(cpu, needed.cpu), wall: Math.max(wall, needed.wall) });
      }
    }
    const needs = [this.#fastest, ...hanging.map((step) => this.#slowest.get(step))];
    const scale = (of: keyof Shares): number =>
      Math.min(1, Math.max(SMALLEST_SHARES[of], ...needs.map((need) => (need?.[of] ?? 0) * MARGIN)));
    // To fill the memory or the output takes the processor, so a run that waits is not doing that.
    const wallShare = hanging.some((step) => isTime(this.#hangs.get(step))) ? scale('wall') : 1;
    return { ...allowance, cpuMs: allowance.cpuMs * scale('cpu'), wallMs: allowance.wallMs * wallShare };
  }

  #record(requests: readonly Request[], outcomes: Outcome[]): Outcome[] {
    const hung = this.#stopIn(requests, outcomes, isRunaway);
    if (hung !== undefined && !this.#hangs.has(hung.step)) this.#hangs.set(hung.step, hung.limit);
    outcomes.forEach(({ ending, cpuMs, wallMs }, index) => {
      const request = requests[index];
      if (ending.kind === 'limit' || request === undefined) return;
      const needed = { cpu: cpuMs / request.allowance.cpuMs, wall: wallMs / request.allowance.wallMs };
      if (needed.wall < (this.#fastest?.wall ?? 1)) this.#fastest = needed;
      this.#finished.push({ request, needed });
      this.#hangs.delete(OUTSET);
    });
    return outcomes;
  }

  #stopIn(
    requests: readonly Request[],
    outcomes: readonly Outcome[],
    counts: (outcome: Outcome) => boolean,
  ): { step: string; limit: Limit } | undefined {
    const index = outcomes.findIndex(counts);
    const [request, outcome] = [requests[index], outcomes[index]];
    if (request === undefined || outcome?.ending.kind !== 'limit') return undefined;
    const { stdout, ending } = outcome;
    return {
      step: stdout === '' && this.#fastest === undefined ? OUTSET : request.stepAt(stdout),
      limit: ending.limit,
    };
  }
}

function isTime(limit: Limit | undefined): boolean {
  return limit === 'cpu' || limit === 'wall';
}

function isTimeout({ ending }: Outcome): boolean {
  return ending.kind === 'limit' && isTime(ending.limit);
}

function isRunaway(outcome: Outcome): boolean {
  return isTimeout(outcome) || (outcome.ending.kind === 'limit' && outcome.cpuMs > SLOW_RUNAWAY_MS);
}

/** A run that was cut short is reported as the full one ended, so that one mistake has one verdict. */
function endingAt(limit: Limit, outcome: Outcome): Outcome {
  return isTimeout(outcome) ? { ...outcome, ending: { kind: 'limit', limit } } : outcome;
}
