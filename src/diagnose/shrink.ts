import type { Theory, Witness } from '../oracle/explainer.js';
import type { Evidence } from '../oracle/oracle.js';
import type { Lab } from './lab.js';

const BATCH = 6;
/** The share of the whole budget that one example may use. */
const SHARE = 0.25;

/** Gives the evidence back with its slip, if it still shows the same fault. */
export type StillFails = (evidence: Evidence) => Witness | undefined;

/** Cuts an example down to the least that still fails. Every step is run on the program itself. */
export async function shrink(lab: Lab, theory: Theory, first: Witness, stillFails: StillFails): Promise<Witness> {
  const { compare } = lab.context.oracle.explainer;
  const limit = Math.min(1, lab.used + SHARE);
  let best = first;
  for (let improved = true; improved; ) {
    improved = false;
    const smaller = theory.smaller(best).filter((scenario) => compare(scenario, best.scenario) < 0);
    for (let start = 0; start < smaller.length && !improved && lab.used < limit; start += BATCH) {
      const failing = (await lab.run(smaller.slice(start, start + BATCH))).flatMap(
        (evidence) => stillFails(evidence) ?? [],
      );
      const [smallest] = failing.sort((left, right) => compare(left.scenario, right.scenario));
      if (smallest !== undefined) [best, improved] = [smallest, true];
    }
  }
  return best;
}

/** Swaps an example that could be misread for one that cannot. */
export async function clarify(lab: Lab, theory: Theory, witness: Witness, stillFails: StillFails): Promise<Witness> {
  const { isClear } = theory;
  if (isClear === undefined || isClear(witness)) return witness;
  const others = await lab.run(lab.context.oracle.generator?.clearer?.(witness) ?? []);
  return others.flatMap((evidence) => stillFails(evidence) ?? []).find(isClear) ?? witness;
}
