import type { Description } from '../../oracle/explainer.js';
import type { Finding, Warning } from '../../result.js';
import type { Code } from '../context.js';
import type { Lab } from '../lab.js';
import { isAt, isNear, type Lead, leadAt, toLocations } from './leads.js';
import { leakLeads } from './leak.js';
import { memoryLeads } from './memory.js';
import { reachOf } from './reach.js';
import { likeliest, placeOf, repairLead, weightOf } from './repair-leads.js';
import { findRepairs, isWhole, type Repair } from './repairs.js';
import { stopLeads } from './stops.js';
import { contrastLeads, rankSuspects } from './suspects.js';
import { gatherTrials, type Search, type Trials, trial } from './trials.js';
import { printerAmong, valueLeads, visitsOf, withValues } from './values.js';
import { warningLeads } from './warnings.js';

/** The search for repairs ends at one of this weight. */
const CONVINCING = 0.75;
/** A repair that leaves some trials wrong is a lead from this weight. */
const PROMISING = 0.2;

export interface Located extends Pick<Finding, 'locations' | 'warnings'> {
  cause?: Partial<Description>;
  /** A mutation that fixed every failing trial. It tells which other failures have the same cause, and is never shown. */
  repair?: number;
}

/** Finds the lines to look at. Each kind of evidence is used only when the surer kinds have nothing to say. */
export async function locate(lab: Lab, search: Search): Promise<Located> {
  const [code, warnings] = await Promise.all([lab.context.code(), lab.context.warnings()]);
  const { leads, repair } = code
    ? await fromCode(lab, search, code, warnings)
    : { leads: await fromReports(lab, search) };
  const bearing = [...new Set(leads.flatMap(({ warning }) => warning ?? []))];
  return {
    locations: toLocations(leads),
    warnings: bearing.length > 0 ? bearing : undefined,
    cause: leads[0]?.cause,
    repair: repair?.mutation.id,
  };
}

/** With no traced build, there is only what the program or a checker says. */
async function fromReports(lab: Lab, { problem, wrongByte, example }: Search): Promise<Lead[]> {
  if (problem !== undefined) return memoryLeads(problem, []);
  const thrownAt = example.transcripts.at(-1)?.uncaught?.at;
  if (thrownAt !== undefined) return [leadAt(thrownAt, 'The error happens on this line.')];
  if (wrongByte === undefined || lab.context.source === undefined) return [];
  const [printer] = (await lab.printersOf(example.scenario, wrongByte.at))?.wrong ?? [];
  return printer ? [leadAt(printer, 'This line prints the first wrong character.')] : [];
}

async function fromCode(
  lab: Lab,
  search: Search,
  code: Code,
  warnings: readonly Warning[],
): Promise<{ leads: Lead[]; repair?: Repair }> {
  const { problem, part, example, wrongByte } = search;
  const { sites } = code;
  if (problem?.fault === 'memory-leak') {
    const leads = await leakLeads(lab, sites, part, await trial(lab, example.scenario));
    return { leads: leads.length > 0 ? leads : memoryLeads(problem, sites) };
  }
  const traced = wrongByte && (await lab.trace(example.scenario, { stopAt: wrongByte.at }));
  const history = traced?.transcripts.at(-1)?.history;
  const visits = history ? visitsOf(history, sites) : [];
  const printer = printerAmong(visits);
  const stdout = example.transcripts.at(-1)?.stdout ?? '';
  const isPrinted = wrongByte !== undefined && wrongByte.at < stdout.length;
  if (wrongByte?.isOnlyLayout && printer) {
    const message = isPrinted
      ? 'This line prints the first wrong character.'
      : 'This line prints the end of the output.';
    return { leads: [leadAt(printer.site, message)] };
  }

  const [trials, offTopic] = await Promise.all([
    gatherTrials(lab, search),
    search.offTopic && trial(lab, search.offTopic),
  ]);
  const suspects = rankSuspects(code, trials, reachOf(lab.context.assignment, part, sites), offTopic);
  const isSound = (repair: Repair): boolean => !search.problem?.freedAt.length || !leaks(repair, trials);
  const isConvincing = (repair: Repair): boolean =>
    isWhole(repair) && isSound(repair) && weightOf(repair) >= CONVINCING;
  const found = await findRepairs(lab, suspects, trials, search.check, (repairs) => repairs.some(isConvincing));
  const repairs = found.filter(isSound);
  const whole = repairs.filter(isWhole);
  const repair = likeliest(whole);
  const warned = warningLeads(warnings, suspects);
  const described = (one: Repair | undefined): Lead[] => {
    const visit = visits.find(({ site }) => site === one?.suspect.site);
    return one ? [visit ? withValues(repairLead(one), visit) : repairLead(one)] : [];
  };
  const isConfirmed = ({ file, line }: Lead): boolean =>
    whole.some((one) => isNear(placeOf(one), { file, line }) || isAt(one.suspect.site, { file, line }));
  const kinds = [
    warned.filter(isConfirmed).slice(0, 1),
    described(repair),
    warned.filter(({ isDoubtful }) => !isDoubtful).slice(0, 1),
    problem
      ? memoryLeads(
          problem,
          suspects.map(({ site }) => site),
        )
      : stopLeads(sites, trials.failing[0], search),
    history && isPrinted
      ? valueLeads(visits, stdout.slice(history.printedBytes), wrongByte.at - history.printedBytes)
      : [],
    described(likeliest(repairs.filter((one) => weightOf(one) >= PROMISING))),
    contrastLeads(suspects, trials),
    printer ? [leadAt(printer.site, 'This line prints the end of the output.')] : [],
  ];
  return { leads: kinds.find((leads) => leads.length > 0) ?? [], repair };
}

/** Leaving out a free hides any use of freed memory, whatever its cause. */
function leaks({ heldBytes, mutation }: Repair, { passing }: Trials): boolean {
  const usual = passing.flatMap(({ transcripts }) => transcripts.at(-1)?.coverage?.heldBytes ?? []);
  return usual.length > 0 ? heldBytes > Math.max(...usual) : /^(removed|always|negated)/.test(mutation.change);
}
