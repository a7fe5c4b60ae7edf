// Which changes to try, and in what order. The order only saves time, and chooses among changes that are all proved.

import { compact, partition, sortBy, uniq } from 'es-toolkit';
import { isReached } from '../../build/coverage.js';
import type { MemoryProblem } from '../../run/types.js';
import type { MutationKind, Site, SiteMutation } from '../../source/trace/sites.js';
import { type Bench, reaches } from './bench.js';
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
  'copied-result',
]);

const MOST_BUILDS = 3;

/** Any other change may end a misuse of freed memory only by never freeing it. */
const KEEPS_FREES: ReadonlySet<MutationKind> = new Set([
  'swapped-names',
  'other-variable',
  'result-kept',
  'unshared',
  'copied-result',
  'swapped-with-next',
  'added-reset',
  'added-guard',
]);

/** The changes to code that ran in the example, in rounds. Code that the starter gave is left alone. */
export async function roundsOf(bench: Bench, example: Trial, hasChecks: boolean): Promise<Change[][]> {
  const { sites, given } = bench.code;
  const baseline = await bench.baseline(example);
  const problem = example.evidence.transcripts.find(({ memoryError }) => memoryError)?.memoryError;
  const misusesFreed = problem?.fault.endsWith('-free');
  const isWorthTrying = ({ change, needs }: SiteMutation): boolean =>
    (!misusesFreed || KEEPS_FREES.has(change)) &&
    (needs === undefined || baseline.coverage.some((one) => isReached(one, needs)));
  const open = sites.filter((site) => !given.has(site) && reaches(baseline, site));
  const groups = hasChecks ? byFunction(bench, example, open, problem) : byOwner(bench, example, open);
  const isOffTopic = hasChecks ? () => false : await offTopicSites(bench, example);
  return groups.flatMap((near) => {
    const changes = sortBy(near, [(site) => Number(isOffTopic(site))]).flatMap((site) =>
      site.mutations.filter(isWorthTrying).map((mutation) => ({ site, mutation })),
    );
    // A value that is stored wrongly can be put right where it is loaded, so both must be in one round to be seen as rivals.
    const [inPlace, others] = partition(changes, ({ mutation }) => IN_PLACE.has(mutation.change));
    return [inPlace, ...partition(others, ({ site }) => !isOffTopic(site))];
  });
}

/** The part's own code comes before the rest of main's. */
function byOwner({ context, code }: Bench, { part }: Trial, open: readonly Site[]): Site[][] {
  const { own, ofMain } = functionsOfPart(context.assignment.parts, part, code.sites);
  const [owns, others] = partition(open, ({ inFunction }) => own.has(inFunction));
  return [owns, others.filter(({ inFunction }) => ofMain.has(inFunction))];
}

/** Tells the code that also runs without the part's own steps. */
async function offTopicSites(bench: Bench, { evidence, part, aids }: Trial): Promise<(site: Site) => boolean> {
  const scenario = bench.context.oracle.generator?.without?.(evidence.scenario, part.judges);
  const without =
    scenario && (await bench.baseline({ evidence: { scenario, transcripts: [] }, part, aids, slips: [] }));
  return (site) => without !== undefined && reaches(without, site);
}

/** With memory checks, each function needs a build. So only those that the checker names are tried, the innermost first. */
function byFunction(
  { context, code }: Bench,
  { part }: Trial,
  open: readonly Site[],
  problem: MemoryProblem | undefined,
): Site[][] {
  const stacks = problem ? [problem.stack, problem.freedAt, problem.allocatedAt] : [];
  const named = compact([0, 1].flatMap((depth) => stacks.map((stack) => stack[depth]?.inFunction)));
  const freeing = open.filter(({ calls }) => calls.includes('free')).map(({ inFunction }) => inFunction);
  const { own } = functionsOfPart(context.assignment.parts, part, code.sites);
  const functions = uniq(problem ? named : freeing.filter((name) => own.has(name))).slice(0, MOST_BUILDS);
  return functions.map((name) => open.filter(({ inFunction }) => inFunction === name));
}

/** What is missing after a loop or an `if` is missing at its end. */
export function siteOfChange({ site, mutation }: Change): Site {
  return /^(added-(?!guard)|moved)/.test(mutation.change) ? { ...site, line: site.lastLine } : site;
}
