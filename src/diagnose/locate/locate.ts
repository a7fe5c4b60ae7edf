import type { Finding } from '../../result.js';
import type { Lab } from '../lab.js';
import { experiment } from './experiment.js';
import { isAt, type Lead, listed } from './leads.js';
import { leadsForLeak } from './leak.js';
import { isWhole } from './mutations.js';
import { reachOf } from './reach.js';
import { printerLeads, reportedLeads } from './reported.js';
import { type Search, trial } from './trials.js';

/** These tell of untidy code, and not of wrong code. */
const HARMLESS_WARNING = /\[-Wunused-(variable|label|function)/;

export interface Located extends Pick<Finding, 'locations' | 'warnings'> {
  /** A mutation that mended every failing trial. It tells which other failures have the same cause, and is never shown. */
  repair?: number;
}

/** Ranks the student's lines by all the evidence there is. Without source, that is only a checker's report. */
export async function locate(lab: Lab, search: Search): Promise<Located> {
  const { context } = lab;
  const [code, allWarnings] = await Promise.all([context.code(), context.warnings()]);
  const { problem, wrongByte, example } = search;
  const printers =
    wrongByte === undefined || context.source === undefined
      ? undefined
      : await lab.printersOf(example.scenario, wrongByte);
  const reported = [...(problem ? reportedLeads(problem) : []), ...printerLeads(printers)];
  if (code === undefined) return { locations: listed(reported) };

  const reach = reachOf(context.assignment, search.part, code.sites);
  const warnings = allWarnings.filter(({ message }) => !HARMLESS_WARNING.test(message));
  const { leads, repairs } =
    search.problem?.fault === 'memory-leak'
      ? { leads: leadsForLeak(code.sites, search.part, await trial(lab, search.example.scenario)), repairs: [] }
      : await experiment(lab, search, { ...code, warnings, reach });
  const all = [...leads, ...reported.map((lead) => ({ ...lead, weight: lead.weight * reach(lead.inFunction) }))];
  const isGiven = (lead: Lead): boolean => {
    const sites = code.sites.filter((site) => isAt(site, lead));
    const isShownUp = [...repairs.filter(isWhole).map(({ site }) => site), ...warnings].some((one) => isAt(one, lead));
    return sites.length > 0 && sites.every((site) => code.given.has(site)) && !isShownUp;
  };
  const written = all.filter((lead) => !isGiven(lead));
  // Where none of the part's own code has been written yet, the starter's is the place to look.
  const [ofPart, writtenOfPart] = [all, written].map((some) =>
    some.filter(({ inFunction }) => reach(inFunction) === 1),
  );
  const locations = listed(writtenOfPart?.length || !ofPart?.length ? written : ofPart);
  const bearing = warnings.filter(({ file, line }) =>
    locations?.some((one) => one.file === file && Math.abs(one.line - line) <= 1),
  );
  return { locations, warnings: bearing.length > 0 ? bearing : undefined, repair: repairs.find(isWhole)?.mutation };
}
