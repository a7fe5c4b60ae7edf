import { sameBehaviour } from '../../oracle/endings.js';
import type { Site, SiteMutation } from '../../source/trace/sites.js';
import type { Part } from '../../suite/assignment.js';
import type { BudgetedExperiments } from '../experiments.js';
import { type Lead, leadAt } from './leads.js';
import { stepsFor } from './repairs.js';
import { type Trial, timesRun } from './trials.js';

const MOST_TRIED = 300;

/** Nothing that ran is wrong in a leak, so the lead is where the part frees memory, or should. */
export async function leakLeads(
  experiments: BudgetedExperiments,
  sites: readonly Site[],
  { functions }: Part,
  example: Trial,
): Promise<Lead[]> {
  const calls = (name: string, callee: RegExp): boolean =>
    sites.some((site) => site.inFunction === name && site.calls.some((one) => callee.test(one)));
  const isCleanUp = (name: string): boolean =>
    functions ? functions.includes(name) && !calls(name, /alloc$/) : calls(name, /^free$/);
  const cleanUp = sites.filter(({ inFunction }) => isCleanUp(inFunction));
  const uncalled = cleanUp.find((site) => site.kind === 'entry' && timesRun(example, site) === 0);
  if (uncalled !== undefined) {
    const end = sites.findLast((site) => site.inFunction === 'main' && timesRun(example, site) > 0);
    return end ? [leadAt(end, `The program ends here, and it has never called ${uncalled.inFunction}.`)] : [];
  }

  const ran = cleanUp.filter((site) => timesRun(example, site) > 0);
  const candidates = ran.flatMap((site) => site.mutations.map((mutation) => ({ site, mutation }))).slice(0, MOST_TRIED);
  const savings = await Promise.all(candidates.map(({ mutation }) => savingOf(experiments, example, mutation)));
  const most = Math.max(0, ...savings);
  const best = candidates.findLast((_, at) => most > 0 && savings[at] === most);
  if (best === undefined) {
    const free = ran.findLast((site) => site.calls.includes('free'));
    return free ? [leadAt(free, 'Some of the memory is freed here, but not all of it.')] : [];
  }
  const { site, mutation } = best;
  const evidence = `On a copy, one small change here freed ${most} more bytes.`;
  if (mutation.change !== 'added-free')
    return [leadAt(site, 'Because of this line, some memory is never freed.', evidence)];
  return [
    leadAt({ ...site, line: site.lastLine }, 'Near this line, some memory is left that is never freed.', evidence),
  ];
}

/** How many more bytes the example frees with a mutation that changes nothing else. */
async function savingOf(experiments: BudgetedExperiments, example: Trial, { id }: SiteMutation): Promise<number> {
  const { transcripts } = await experiments.mutate(example.scenario, id, {
    mostSteps: stepsFor(example),
    counts: true,
  });
  const [before, after] = [example.transcripts, transcripts].map((runs) => runs.at(-1)?.coverage?.heldBytes);
  return before && after && sameBehaviour(transcripts, example.transcripts) ? before - after : 0;
}
