import type { Site } from '../../source/trace/sites.js';
import type { BudgetedExperiments } from '../experiments.js';
import { type Lead, leadAt } from './leads.js';
import type { SlipSearch } from './trials.js';
import { printerAmong, type Visit, valueLeads, visitsOf } from './values.js';

/** What the output itself tells of where it went wrong. */
export interface OutputTrail {
  /** What ran before the first wrong character, the latest first. */
  visits: readonly Visit[];
  leads: Lead[];
}

export async function followOutput(
  experiments: BudgetedExperiments,
  sites: readonly Site[],
  { example, wrongByte }: SlipSearch,
): Promise<OutputTrail> {
  const traced = wrongByte && (await experiments.trace(example.scenario, { stopAt: wrongByte.at }));
  const history = traced?.transcripts.at(-1)?.history;
  if (wrongByte === undefined || history === undefined) return { visits: [], leads: [] };
  const visits = visitsOf(history, sites);
  const printer = printerAmong(visits)?.site;
  const stdout = example.transcripts.at(-1)?.stdout ?? '';
  const isPrinted = wrongByte.at < stdout.length;
  const only = (site: Site | undefined, message: string): OutputTrail => ({
    visits,
    leads: site ? [leadAt(site, message)] : [],
  });
  if (wrongByte.isOnlyLayout)
    return only(printer, `This line prints ${isPrinted ? 'the first wrong character' : 'the end of the output'}.`);
  if (!isPrinted) return only(visits[0]?.site, 'The program ends here, before it has printed all of the output.');

  const { expectedWord: word } = wrongByte;
  // If another line prints the right word, the program took the wrong way. If none does, this line has the wrong words.
  const isWrongChoice = sites.some((site) => site !== printer && word && /"(.*)"/.exec(site.code)?.[1]?.includes(word));
  const { printedBytes } = history;
  return { visits, leads: valueLeads(visits, stdout.slice(printedBytes), wrongByte.at - printedBytes, isWrongChoice) };
}
