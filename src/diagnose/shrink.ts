import type { Counterexample, FaultModel } from '../oracle/explainer.js';
import type { Evidence } from '../oracle/oracle.js';
import type { BudgetedExperiments } from './experiments.js';

const BATCH = 6;
/** The share of the whole budget that one example may use. */
const SHARE = 0.25;

/** Gives the evidence back with its slip, if it still shows the same fault. */
export type StillFails = (evidence: Evidence) => Counterexample | undefined;

/** Cuts an example down to the least that still fails. Every step is run on the program itself. */
export async function shrink(
  experiments: BudgetedExperiments,
  model: FaultModel,
  first: Counterexample,
  stillFails: StillFails,
): Promise<Counterexample> {
  const { compare } = experiments.context.oracle.explainer;
  const limit = Math.min(1, experiments.used + SHARE);
  let best = first;
  for (let improved = true; improved; ) {
    improved = false;
    const smaller = model.smaller(best).filter((scenario) => compare(scenario, best.scenario) < 0);
    for (let start = 0; start < smaller.length && !improved && experiments.used < limit; start += BATCH) {
      const failing = (await experiments.run(smaller.slice(start, start + BATCH))).flatMap(
        (evidence) => stillFails(evidence) ?? [],
      );
      const [smallest] = failing.sort((left, right) => compare(left.scenario, right.scenario));
      if (smallest !== undefined) [best, improved] = [smallest, true];
    }
  }
  return best;
}

/** Swaps an example that could be misread for one that cannot. */
export async function clarify(
  experiments: BudgetedExperiments,
  model: FaultModel,
  first: Counterexample,
  stillFails: StillFails,
): Promise<Counterexample> {
  const { isClear } = model;
  if (isClear === undefined || isClear(first)) return first;
  const others = await experiments.run(experiments.context.oracle.generator?.clearer?.(first) ?? []);
  return others.flatMap((evidence) => stillFails(evidence) ?? []).find(isClear) ?? first;
}
