import type { Allowance, Outcome, Request } from './types.js';

const MARGIN = 5;
const SMALLEST_SHARES = { cpu: 0.01, wall: 0.025 };
/** A program that is known to hang at two kinds of step gets this share of the processor to show that a third is only slow. */
const LATER_TRIAL_SHARE = 0.25;
/** Where a program is taken to be while it has yet to print anything or to finish a run. */
const OUTSET = '';

type LimitedRun = (allowanceOf: (request: Request) => Allowance) => Promise<Outcome[]>;

/** How much of its allowance a finished run needed. */
interface Shares {
  cpu: number;
  wall: number;
}

/**
 * Keeps a program that hangs from costing minutes. Once a run has used all its time at some step, later runs with that step
 * get five times the share of the limit that the slowest finished one needed. One that is cut short at any other step is run
 * again in full, so a hang in one step cannot cut a slow one short.
 */
export class AdaptiveLimits {
  readonly #hangs = new Set<string>();
  /** Full runs that will tell whether a step hangs. */
  readonly #trials = new Map<string, Promise<unknown>>();
  readonly #slowest = new Map<string, Shares>();
  /** Kept aside until there is a hang to compare them with. */
  readonly #finished: { request: Request; needed: Shares }[] = [];
  #fastest: Shares | undefined;

  async run(requests: readonly Request[], run: LimitedRun): Promise<Outcome[]> {
    let wasShortened = false;
    const outcomes = await run((request) => {
      const shortened = this.#shorten(request);
      const full = this.#inFull(request);
      wasShortened ||= shortened.cpuMs < full.cpuMs || shortened.wallMs < full.wallMs;
      return shortened;
    });
    const step = this.#stepOfTimeout(requests, outcomes);
    if (step === undefined || !wasShortened) return this.#record(requests, outcomes);
    if (this.#trials.has(step)) await this.#trials.get(step);
    if (this.#hangs.has(step)) return outcomes;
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
    return { ...allowance, cpuMs: allowance.cpuMs * scale('cpu'), wallMs: allowance.wallMs * scale('wall') };
  }

  #record(requests: readonly Request[], outcomes: Outcome[]): Outcome[] {
    const hung = this.#stepOfTimeout(requests, outcomes);
    if (hung !== undefined) this.#hangs.add(hung);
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

  #stepOfTimeout(requests: readonly Request[], outcomes: readonly Outcome[]): string | undefined {
    const index = outcomes.findIndex(
      ({ ending }) => ending.kind === 'limit' && (ending.limit === 'cpu' || ending.limit === 'wall'),
    );
    const stdout = outcomes[index]?.stdout;
    return stdout === '' && this.#fastest === undefined ? OUTSET : requests[index]?.stepAt(stdout ?? '');
  }
}
