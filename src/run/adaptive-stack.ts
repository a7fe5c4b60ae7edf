import type { Allowance, Outcome, Request } from './types.js';

const SMALL_STACK_BYTES = 256 * 1024;
/** A crash that comes sooner than this costs little to repeat. */
const SLOW_CRASH_MS = 20;

export type AllowanceOf = (request: Request) => Allowance;
export type LimitedRun = (allowanceOf: AllowanceOf) => Promise<Outcome[]>;

/**
 * Keeps endless recursion from costing minutes. Once a run has been slow to crash at some step, later runs with that step
 * get a small stack, which they fill sooner. One that crashes at any other step is run again with the whole stack.
 */
export class AdaptiveStack {
  readonly #overflows = new Set<string>();

  async run(requests: readonly Request[], allowanceOf: AllowanceOf, run: LimitedRun): Promise<Outcome[]> {
    let wasReduced = false;
    const outcomes = await run((request) => {
      const isReduced = this.#overflows.size > 0 && request.steps().some((step) => this.#overflows.has(step));
      wasReduced ||= isReduced;
      return isReduced ? { ...allowanceOf(request), stackBytes: SMALL_STACK_BYTES } : allowanceOf(request);
    });
    const crash = crashIn(requests, outcomes);
    if (crash === undefined || this.#overflows.has(crash.step)) return outcomes;
    const inFull = wasReduced ? await run(allowanceOf) : outcomes;
    const confirmed = crashIn(requests, inFull);
    if (confirmed !== undefined && confirmed.cpuMs > SLOW_CRASH_MS) this.#overflows.add(confirmed.step);
    return inFull;
  }
}

function crashIn(
  requests: readonly Request[],
  outcomes: readonly Outcome[],
): { step: string; cpuMs: number } | undefined {
  const index = outcomes.findIndex(mayHaveFilledItsStack);
  const [request, outcome] = [requests[index], outcomes[index]];
  return request && outcome && { step: request.stepAt(outcome.stdout), cpuMs: outcome.cpuMs };
}

function mayHaveFilledItsStack({ ending, stderr }: Outcome): boolean {
  return (ending.kind === 'signal' && ending.signal === 'SIGSEGV') || stderr.includes('Sanitizer: stack-overflow');
}
