import type { Description } from '../../oracle/explainer.js';
import type { MemoryProblem } from '../../run/types.js';
import type { Finding, Warning } from '../../shapes/result.js';
import type { Code } from '../context.js';
import type { BudgetedExperiments } from '../experiments.js';
import { apart, isAt, isNear, type Lead, leadAt, toLocations } from './leads.js';
import { leakLeads } from './leak.js';
import { memoryLeads } from './memory.js';
import { followOutput } from './output.js';
import { reachOf } from './reach.js';
import { likeliest, placeOf, repairLead, weightOf } from './repair-leads.js';
import { findRepairs, isWhole, type Repair } from './repairs.js';
import { scanLeads, stopLeads } from './stops.js';
import { checkLeads, contrastLeads, rankSuspects, spellingLeads } from './suspects.js';
import { gatherTrials, type SlipSearch, type Trials, timesRun, trial } from './trials.js';
import { withValues } from './values.js';
import { warningLeads } from './warnings.js';

/** A repair that leaves some trials wrong is a lead from this weight. */
const PROMISING = 0.2;

export interface Located extends Pick<Finding, 'locations' | 'warnings'> {
  cause?: Partial<Description>;
  /** A mutation that fixed every failing trial. It tells which other failures have the same cause, and is never shown. */
  repair?: number;
}

/** Finds the lines to look at. Each kind of evidence is used only when the surer kinds have nothing to say. */
export async function locate(experiments: BudgetedExperiments, search: SlipSearch): Promise<Located> {
  const [code, warnings] = await Promise.all([experiments.context.code(), experiments.context.warnings()]);
  const { leads, repair } = code
    ? await fromCode(experiments, search, code, warnings)
    : { leads: await fromReports(experiments, search) };
  const bearing = [...new Set(leads.flatMap(({ warning }) => warning ?? []))];
  return {
    locations: toLocations(leads),
    warnings: bearing.length > 0 ? bearing : undefined,
    cause: leads[0]?.cause,
    repair: repair?.mutation.id,
  };
}

/** With no traced build, there is only what the program or a checker says. */
async function fromReports(
  experiments: BudgetedExperiments,
  { problem, wrongByte, example }: SlipSearch,
): Promise<Lead[]> {
  if (problem !== undefined) return memoryLeads(problem, []);
  const thrownAt = example.transcripts.at(-1)?.uncaught?.at;
  if (thrownAt !== undefined) return [leadAt(thrownAt, 'The error happens on this line.')];
  if (wrongByte === undefined || experiments.context.source === undefined) return [];
  const [printer] = (await experiments.printersOf(example.scenario, wrongByte.at))?.wrong ?? [];
  return printer ? [leadAt(printer, 'This line prints the first wrong character.')] : [];
}

async function fromCode(
  experiments: BudgetedExperiments,
  search: SlipSearch,
  code: Code,
  warnings: readonly Warning[],
): Promise<{ leads: Lead[]; repair?: Repair }> {
  const { problem, part, example, wrongByte } = search;
  const { sites } = code;
  if (problem?.fault === 'memory-leak') {
    const leads = await leakLeads(experiments, sites, part, await trial(experiments, example.scenario));
    return { leads: leads.length > 0 ? leads : memoryLeads(problem, sites) };
  }
  const output = await followOutput(experiments, sites, search);
  if (wrongByte?.isOnlyLayout && output.leads.length > 0) return output;

  const [trials, offTopic] = await Promise.all([
    gatherTrials(experiments, search),
    search.offTopic && trial(experiments, search.offTopic),
  ]);
  const [traced] = trials.failing;
  const suspects = rankSuspects(code, trials, reachOf(experiments.context.assignment, part, sites), offTopic);
  const repairs = await findRepairs(experiments, suspects, trials, {
    check: search.check,
    weightOf: (repair) => (problem && onlyHides(repair, problem, trials) ? 0 : weightOf(repair)),
  });
  const whole = repairs.filter(isWhole);
  const repair = likeliest(whole);
  const leadsOf = (one: Repair | undefined): Lead[] => {
    const visit = output.visits.find(({ site }) => site === one?.suspect.site);
    return one ? [visit ? withValues(repairLead(one), visit) : repairLead(one)] : [];
  };
  const warned = warningLeads(warnings, suspects);
  const ran = suspects.map(({ site }) => site);
  const stopped = problem ? [] : await stopLeads(experiments, sites, traced, search);
  const surestFirst = [
    warned.filter((lead) => whole.some((one) => isNear(placeOf(one), lead))).slice(0, 1),
    // The message of a crash or a hang names no line, so that line comes with its cause.
    repair ? apart([...leadsOf(repair), ...stopped]) : [],
    warned.filter(({ isDoubtful }) => !isDoubtful).slice(0, 1),
    scanLeads(sites, traced),
    problem ? memoryLeads(problem, ran) : stopped,
    search.corruptText === undefined ? [] : spellingLeads(suspects, search.corruptText),
    output.leads,
    leadsOf(likeliest(repairs.filter((one) => weightOf(one) >= PROMISING))),
    search.isAboutRefusal ? checkLeads(suspects, traced, part) : contrastLeads(suspects, trials),
  ];
  return { leads: surestFirst.find((leads) => leads.length > 0) ?? [], repair };
}

/**
 * Leaving out a bad access hides it, skipping a free hides any use of freed memory, and more room in one block puts off the
 * overflow of the next.
 */
function onlyHides(
  { heldBytes, mutation, suspect }: Repair,
  { stack: [access], freedAt, allocatedAt }: MemoryProblem,
  { passing }: Trials,
): boolean {
  const allocates = suspect.site.calls.some((name) => name.endsWith('alloc'));
  if (allocates && freedAt.length === 0)
    return allocatedAt.length > 0 && !allocatedAt.some((line) => isAt(line, suspect.site));
  if (freedAt.length === 0) return mutation.change === 'removed' && access !== undefined && isAt(access, suspect.site);
  if (mutation.change === 'unshared') return false;
  const reaching = passing.filter((one) => timesRun(one, suspect.site) > 0);
  const usual = reaching.flatMap(({ transcripts }) => transcripts.at(-1)?.coverage?.heldBytes ?? []);
  return usual.every((bytes) => heldBytes > bytes);
}
