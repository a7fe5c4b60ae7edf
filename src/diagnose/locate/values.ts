import type { History } from '../../run/types.js';
import { MOST_RECORDED, type RecordedVariable, type ValueSources } from '../../source/trace/flow.js';
import type { Site } from '../../source/trace/sites.js';
import { type Lead, leadAt } from './leads.js';
import { conversionAt } from './printf.js';

const PRINTS = /^(f?printf|f?puts|f?putc|putchar)$/;
const READS = /scanf$|^f?get[cs]|^getchar$/;
const MOST_MAKERS = 2;
const FURTHEST_BACK = 6;

/** The last time that a site ran before the wrong character was printed. */
export interface Visit {
  site: Site;
  values: readonly number[];
}

export function visitsOf({ visits }: History, sites: readonly Site[]): Visit[] {
  return visits.flatMap(({ site, values }) => (sites[site] ? [{ site: sites[site], values }] : []));
}

export function printerAmong(visits: readonly Visit[]): Visit | undefined {
  return visits.find(({ site }) => site.calls.some((name) => PRINTS.test(name)));
}

/**
 * Follows a wrong character back from the call that printed it: to the lines that made its value, or to the condition
 * that chose its words. `printed` is the output from the start of that call, and `offset` is the wrong character's.
 */
export function valueLeads(visits: readonly Visit[], printed: string, offset: number, isWrongChoice: boolean): Lead[] {
  const printer = printerAmong(visits);
  if (printer === undefined) return [];
  const { flow, parent } = printer.site;
  const sources = flow.printf ? flow.printf.values[conversionAt(flow.printf.format, printed, offset) ?? -1] : flow;
  const printing = withValues(leadAt(printer.site, 'This line prints the first wrong character.'), printer);
  if (sources?.variables.length || sources?.calls.some((name) => !PRINTS.test(name)))
    return [...makerLeads(makersOf(sources, printer, visits), visits, 'The wrong value in the output'), printing];

  const test = visits.find(({ site }) => site.kind !== 'statement' && parent !== undefined && site.parent === parent);
  if (test === undefined || !isWrongChoice) return [printing];
  const makers = makersOf(test.site.flow, test, visits).slice(0, 1);
  const choosing = withValues(leadAt(test.site, 'This condition decides what is printed.'), test);
  return [...makerLeads(makers, visits, 'The value that decides what is printed'), choosing];
}

function makerLeads(makers: readonly Visit[], visits: readonly Visit[], what: string): Lead[] {
  const leads = makers.map((maker) => withValues(leadAt(maker.site, `${what} comes from this line.`), maker));
  const name = makers.find(losesFraction)?.site.flow.after?.name;
  const declaration = visits.find(({ site }) => name !== undefined && site.flow.declares.includes(name));
  if (declaration === undefined) return leads;
  return [
    leadAt(declaration.site, `${name} holds only whole numbers, and is given a number with a fraction.`),
    ...leads,
  ];
}

function losesFraction({ site: { flow, code }, values }: Visit): boolean {
  const isWhole = flow.after !== undefined && !/float|double/.test(flow.after.type) && !/\( (int|long) \)/.test(code);
  return isWhole && flow.before.some((_, slot) => !Number.isInteger(values[slot]));
}

/** Adds what the line's variables held, the last time that it ran. */
export function withValues(lead: Lead, { site: { flow }, values }: Visit): Lead {
  const held = flow.before.map((variable, slot) => `${variable.name} was ${shown(variable, values[slot])}`);
  const made = flow.after && `${flow.after.name} became ${shown(flow.after, values[MOST_RECORDED])}`;
  const all = [...held, ...(made ? [made] : [])];
  if (all.length === 0) return lead;
  const list = all.length === 1 ? all[0] : `${all.slice(0, -1).join(', ')} and ${all.at(-1)}`;
  return { ...lead, message: `${lead.message} The last time that it ran, ${list}.` };
}

/** The latest lines that worked on the value. One that only reads it in or passes it on is no lead. */
function makersOf(first: ValueSources, printer: Visit, visits: readonly Visit[]): Visit[] {
  const chain: Visit[] = [];
  let [sources, user] = [first, printer];
  while (chain.length < FURTHEST_BACK) {
    const maker = visits.find(
      (visit) => !chain.includes(visit) && visit !== printer && feeds(visit.site, sources, user.site),
    );
    if (maker === undefined) break;
    chain.push(maker);
    [sources, user] = [maker.site.flow, maker];
  }
  const onlyPassesOn = ({ site }: Visit): boolean =>
    site.calls.some((name) => READS.test(name)) || /^for$|^return \w+ ;$|= \w+ \(.*\) ;$/.test(site.code);
  return chain.filter((visit) => !onlyPassesOn(visit)).slice(0, MOST_MAKERS);
}

function feeds(site: Site, { variables, calls }: ValueSources, user: Site): boolean {
  if (site.code.startsWith('return')) return calls.includes(site.inFunction);
  return site.inFunction === user.inFunction && site.flow.writes.some((name) => variables.includes(name));
}

function shown({ type }: RecordedVariable, value = Number.NaN): string {
  if (Number.isNaN(value)) return 'not a number';
  if (type === 'char' && value >= 32 && value < 127) return `'${String.fromCharCode(value)}'`;
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
}
