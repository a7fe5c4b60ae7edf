// Which changes to try, and in what order. The order only saves time, and chooses among changes that are all proved.

import { partition, sortBy } from 'es-toolkit';
import { isReached } from '../build/coverage.js';
import type { JudgeContext } from '../judge/attempt.js';
import type { Code } from '../judge/candidate.js';
import { groupBy } from '../shared/lists.js';
import type { MutationKind, Site, SiteMutation } from '../source/trace/sites.js';
import type { Baseline } from './bench.js';
import { reaches } from './bench.js';
import { functionsOfPart } from './functions.js';
import type { Trial } from './trials.js';

/** One small change to the student's code. */
export interface Change {
  site: Site;
  mutation: SiteMutation;
}

/** These undo a slip of the pen, and are tried first. The others can also hide a mistake, by adding or taking out code. */
const IN_PLACE: ReadonlySet<MutationKind> = new Set([
  'off-by-one',
  'other-variable',
  'other-operator',
  'swapped-names',
  'negated',
  'compared-as-text',
  'initialised',
  'result-kept',
  'reversed-loop',
  'unshared',
]);

/** Any other change may end a misuse of freed memory only by never freeing it. */
const KEEPS_FREES: ReadonlySet<MutationKind> = new Set([
  'swapped-names',
  'other-variable',
  'result-kept',
  'unshared',
  'swapped-with-next',
  'added-reset',
]);

/**
 * The changes to code that ran in the example, in rounds: the part's own code first, and in it what runs only for the
 * part's own steps. `offTopic` is the example without those. Code that the starter gave is left alone.
 */
export function roundsOf(
  { assignment }: JudgeContext,
  { sites, given }: Code,
  example: Trial,
  { baseline, offTopic }: { baseline: Baseline; offTopic?: Baseline },
): Change[][] {
  const { own, ofMain } = functionsOfPart(assignment.parts, example.part, sites);
  const misusesFreed = example.evidence.transcripts.some(({ memoryError }) => /free$/.test(memoryError?.fault ?? ''));
  const isWorthTrying = ({ change, needs }: SiteMutation): boolean =>
    (!misusesFreed || KEEPS_FREES.has(change)) &&
    (needs === undefined || baseline.coverage.some((one) => isReached(one, needs)));
  const open = sites.filter(
    (site) => (own.has(site.inFunction) || ofMain.has(site.inFunction)) && !given.has(site) && reaches(baseline, site),
  );
  const distanceOf = (site: Site): number =>
    2 * Number(!own.has(site.inFunction)) + Number(offTopic !== undefined && reaches(offTopic, site));
  return [...groupBy(sortBy(open, [distanceOf]), distanceOf).values()].flatMap((near) => {
    const changes = near.flatMap((site) =>
      site.mutations.filter(isWorthTrying).map((mutation) => ({ site, mutation })),
    );
    return partition(changes, ({ mutation }) => IN_PLACE.has(mutation.change));
  });
}

/** What is missing after a loop or an `if` is missing at its end. */
export function siteOfChange({ site, mutation }: Change): Site {
  return /^(added|moved)/.test(mutation.change) ? { ...site, line: site.lastLine } : site;
}
