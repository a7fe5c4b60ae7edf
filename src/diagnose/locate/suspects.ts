import type { Site } from '../../source/trace/sites.js';
import type { Part } from '../../suite/assignment.js';
import type { Code } from '../context.js';
import { type Contrast, contrast } from './contrast.js';
import { type Lead, leadAt } from './leads.js';
import type { PartReach } from './reach.js';
import { type Trial, type Trials, timesRun } from './trials.js';

/** What a site counts for if it runs without the part's own steps too: less often, or just as often. */
const OFF_TOPIC = { less: 0.9, same: 0.7 };
const GIVEN = 0.5;
/** A site is a lead by its counts alone only if it is this suspect. */
const SHARP = 0.6;

/** A site that ran in the example. */
export interface Suspect {
  site: Site;
  contrast: Contrast;
  /** How likely it is to be the part's own code, from 0 to 1. */
  prior: number;
  suspicion: number;
}

/** The likeliest first. `offTopic` is the example without the steps that the part is about. */
export function rankSuspects({ sites, given }: Code, trials: Trials, reach: PartReach, offTopic?: Trial): Suspect[] {
  const suspects = sites.flatMap((site) => {
    const found = site.kind === 'entry' ? undefined : contrast(site, trials);
    if (found === undefined) return [];
    const times = offTopic ? timesRun(offTopic, site) : 0;
    const topicality = times === 0 ? 1 : times < timesRun(trials.failing[0], site) ? OFF_TOPIC.less : OFF_TOPIC.same;
    const prior = reach(site.inFunction) * topicality * (given.has(site) ? GIVEN : 1);
    return [{ site, contrast: found, prior, suspicion: prior * found.weight }];
  });
  return suspects.sort((left, right) => right.suspicion - left.suspicion);
}

/** The line that runs in the failing trials and seldom in the others, if one stands out. */
export function contrastLeads(suspects: readonly Suspect[], { failing, passing }: Trials): Lead[] {
  const best = suspects[0]?.suspicion ?? 0;
  const alike = suspects.filter(({ suspicion }) => suspicion === best);
  // Lines that always run together cannot be told apart, and the middle one is nearest to them all.
  const own = alike.filter(({ site }) => site.inFunction === alike[0]?.site.inFunction);
  const chosen = own[Math.floor(own.length / 2)];
  if (
    chosen === undefined ||
    best < SHARP ||
    chosen.contrast.passing * failing.length >= chosen.contrast.failing * passing.length
  )
    return [];
  const { site, contrast: found } = chosen;
  const evidence = `It did the same in ${found.failing} of ${failing.length} failing runs, and ${found.passing} of ${passing.length} passing ones.`;
  return [
    leadAt(site, 'This code runs when the program goes wrong. Check it, and the functions that it uses.', evidence),
  ];
}

/** The line that spells a wrong text: as it stands, or by building it. */
export function spellingLeads(suspects: readonly Suspect[], text: string): Lead[] {
  const sites = suspects.map(({ site }) => site);
  const site =
    sites.find(({ code }) => code.includes(`"${text}"`)) ??
    sites.find(({ calls }) => calls.some((name) => /^sn?printf$/.test(name)));
  return site ? [leadAt(site, 'This line makes the string.')] : [];
}

/** Input is checked once, before it is used, so the lead is among the conditions that ran once in the part's function. */
export function checkLeads(suspects: readonly Suspect[], example: Trial, { functions = [] }: Part): Lead[] {
  const own = suspects.map(({ site }) => site).filter(({ inFunction }) => functions.includes(inFunction));
  const tests = own.filter((site) => site.kind === 'test' && timesRun(example, site) === 1);
  const test =
    tests.find(({ calls }) => calls.length > 0) ?? tests.sort((left, right) => left.line - right.line).at(-1);
  return test
    ? [leadAt(test, 'The input is checked around here. Follow the input of the example through these lines.')]
    : [];
}
