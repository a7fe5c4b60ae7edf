// A line is named on one of two grounds: a repair there is proved, or a tool saw something there in the example.

import { intersection } from 'es-toolkit';
import { ran } from '../../build/coverage.js';
import { MAIN } from '../../judge/fairness/owner.js';
import type { Repair } from '../../judge/repair/proof.js';
import type { Evidence } from '../../oracle/evidence.js';
import type { Description } from '../../oracle/explainer.js';
import { clears, type Slip } from '../../oracle/slips.js';
import type { MemoryProblem, Transcript } from '../../run/types.js';
import type { Finding } from '../../shapes/result.js';
import { oneLine } from '../../shared/text.js';
import type { Site } from '../../source/trace/sites.js';
import type { Part } from '../../suite/assignment.js';
import type { BudgetedExperiments } from '../experiments.js';
import type { Lead } from './leads.js';
import { seenAt, toLocations } from './leads.js';
import { memoryLeads } from './memory.js';
import { repairLead } from './repair-leads.js';
import { failedReadLeads, stopLeads } from './stops.js';
import { warningLeads } from './warnings.js';

/** A run that is stopped for its output tells nothing, so it is stopped by its steps before that. */
const STEPS_BEFORE_FLOOD = 3000;

export interface Located extends Pick<Finding, 'locations' | 'functions' | 'warnings'> {
  cause?: Partial<Description>;
}

/** A failure to find in the source. */
export interface SlipSearch {
  example: Evidence;
  part: Part;
  /** Absent for a leak. */
  slip?: Slip;
  /** Between them, they put right every case that the finding counts. */
  repairs: readonly Repair[];
  problem?: MemoryProblem;
  /** The first wrong byte of its output. */
  wrongByte?: number;
  /** The text that the program left in place of a value. */
  corruptText?: string;
}

export async function locate(experiments: BudgetedExperiments, search: SlipSearch): Promise<Located> {
  const { candidate, warnings } = experiments.context;
  const { example, problem, corruptText } = search;
  const sites = (await candidate.code?.())?.sites ?? [];
  const traced = sites.length > 0 ? await traceOf(experiments, example) : [];
  const coverage = traced.flatMap((run) => run.coverage ?? []);
  const reached = sites.filter((site) => coverage.some((one) => ran(one, site)));
  const marked = example.transcripts.at(-1);

  const repaired = search.repairs.map(repairLead);
  const stopped = problem ? memoryLeads(problem) : [...thrownLeads(marked), ...stopLeads(sites, marked, traced.at(-1))];
  const unexplained =
    repaired.length > 0 ? [] : [...failedReadLeads(sites, coverage), ...spellingLeads(reached, corruptText)];
  // The finding's own message has the lines of a checker's report.
  const isTold = repaired.length > 0 && problem !== undefined;
  const found = [
    ...warningLeads(await warnings(), reached, repaired).slice(0, 1),
    ...repaired,
    ...unexplained,
    ...(isTold ? [] : stopped),
  ];
  const leads = found.length > 0 ? found : await printerLeads(experiments, search);
  const bearing = leads.flatMap(({ warning }) => warning ?? []);
  return {
    locations: toLocations(leads),
    functions: leads.length === 0 ? await faultyFunctions(experiments, reached, search) : undefined,
    warnings: bearing.length > 0 ? bearing : undefined,
    cause: leads[0]?.cause,
  };
}

/** The part's own functions that ran, if the example comes right with stand-ins for them. */
async function faultyFunctions(
  experiments: BudgetedExperiments,
  reached: readonly Site[],
  { example, part, slip }: SlipSearch,
): Promise<string[] | undefined> {
  const { candidate, oracle } = experiments.context;
  const ran = (part.functions ?? []).filter(
    (name) => name !== MAIN && reached.some(({ inFunction }) => inFunction === name),
  );
  if (slip === undefined || ran.length === 0) return undefined;
  const replaceable = intersection(ran, (await candidate.seams()).functions);
  const { slips } = oracle.compare(await experiments.runWithStandIns(example.scenario, replaceable));
  return replaceable.length > 0 && clears(slips, slip) ? replaceable.map(oneLine) : undefined;
}

async function traceOf(
  experiments: BudgetedExperiments,
  { scenario, transcripts }: Evidence,
): Promise<readonly Transcript[]> {
  const floods = transcripts.some(({ ending }) => ending.kind === 'limit' && ending.limit === 'output');
  const waits = transcripts.some(({ ending }) => ending.kind === 'limit' && ending.limit === 'wall');
  if (waits) return [];
  return (await experiments.trace(scenario, { reports: true, ...(floods && { mostSteps: STEPS_BEFORE_FLOOD }) }))
    .transcripts;
}

function thrownLeads(transcript: Transcript | undefined): Lead[] {
  const at = transcript?.uncaught?.at;
  return at === undefined ? [] : [seenAt(at, 'The error happens on this line.')];
}

function spellingLeads(reached: readonly Site[], text: string | undefined): Lead[] {
  const [site, another] = text === undefined ? [] : reached.filter(({ code }) => code.includes(`"${text}"`));
  return site && !another ? [seenAt(site, 'This line runs in the example, and has that string.')] : [];
}

async function printerLeads(experiments: BudgetedExperiments, { example, wrongByte }: SlipSearch): Promise<Lead[]> {
  // Output whose wording was put right has its bytes in other places.
  const isAsPrinted = example.transcripts.every(({ reworded }) => reworded === undefined);
  if (wrongByte === undefined || !isAsPrinted || !experiments.context.isSource) return [];
  const { wrong: [wrong] = [], right: [last] = [] } = (await experiments.printersOf(example.scenario, wrongByte)) ?? {};
  if (wrong !== undefined) return [seenAt(wrong, 'This line prints the first wrong character.')];
  const endsTooSoon = wrongByte >= (example.transcripts.at(-1)?.stdout.length ?? 0);
  return last && endsTooSoon ? [seenAt(last, 'This line prints the last of the output.')] : [];
}
