import { describeMemory } from '../oracle/describe-ending.js';
import { sameBehaviour } from '../oracle/endings.js';
import type { Counterexample, Description, FaultModel } from '../oracle/explainer.js';
import { clears } from '../oracle/slips.js';
import type { BudgetedExperiments } from './experiments.js';

/** With no checker to say so: the example comes right when freed memory is left as it was, so the program reads it. */
export async function findUseOfFreed(
  experiments: BudgetedExperiments,
  model: FaultModel,
  { scenario, slip, transcripts }: Counterexample,
): Promise<Description | undefined> {
  const { candidate } = experiments.context;
  const isReported = transcripts.some(
    ({ memoryError, ending }) => memoryError !== undefined || ending.kind === 'limit',
  );
  if (candidate.reportsMemoryErrors || isReported) return undefined;
  const spared = await experiments.runAsMarked(scenario, { sparesFreed: true });
  if (!clears(model.slipsIn(spared), slip)) return undefined;
  // A program with random numbers of its own may have come right by chance.
  const again = await experiments.runAsMarked(scenario, { sparesFreed: false });
  if (!sameBehaviour(experiments.context.oracle.abridge(again, 'report'), transcripts)) return undefined;
  return describeMemory({ fault: 'use-after-free', stack: [], freedAt: [], allocatedAt: [] });
}
