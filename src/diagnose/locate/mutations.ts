import { sameBehaviour } from '../../oracle/endings.js';
import { sum } from '../../shared/text.js';
import type { Site } from '../../source/sites.js';
import type { Lab } from '../lab.js';
import { type Check, spread, type Trial, type Trials, timesRun } from './trials.js';

const MOST_MUTATIONS = 450;
const BATCH = 75;
const MOST_TESTED = 12;
const TRIALS_EACH_WAY = 7;
/** A mutation that makes a run this many times as long has made a loop endless. */
const LONGEST_RUN = 20;

/** A mutation with which the example comes out right. */
export interface Repair {
  site: Site;
  mutation: number;
  /** Of the failing trials that it was tried on, how many then pass; and the share of passing ones that no longer do. */
  mended: number;
  tried: number;
  broken: number;
}

export function isWhole({ mended, tried, broken }: Repair): boolean {
  return mended === tried && broken === 0;
}

/** Tries the mutations of the suspects, in order, until one mends every failing trial and breaks no other. */
export async function findRepairs(
  lab: Lab,
  suspects: readonly { site: Site; index: number }[],
  trials: Trials,
  check: Check,
): Promise<Repair[]> {
  // A slip that only a sanitizer sees is beyond this.
  const [example, ...failing] = trials.failing.filter((one, at) => at === 0 || check(one) !== 'passes');
  if (example === undefined || check(example) === 'passes') return [];
  const passes = async ({ scenario, transcripts, counts }: Trial, mutation: number): Promise<boolean> => {
    const mutated = await lab.trace(scenario, { mutation, mostSteps: LONGEST_RUN * (1000 + sum(counts)) });
    return sameBehaviour(mutated.transcripts, transcripts)
      ? check({ scenario, transcripts }) === 'passes'
      : check(mutated) === 'passes';
  };
  const passed = async (some: readonly Trial[], mutation: number): Promise<number> =>
    (await Promise.all(some.map((one) => passes(one, mutation)))).filter(Boolean).length;
  const measure = async ({ site, index, mutation }: (typeof mutations)[number]): Promise<Repair> => {
    const others = spread(failing, TRIALS_EACH_WAY);
    const atRisk = spread(
      trials.passing.filter((one) => timesRun(one, index) > 0),
      TRIALS_EACH_WAY + 3,
    );
    const [mended, kept] = await Promise.all([passed(others, mutation), passed(atRisk, mutation)]);
    return { site, mutation, mended: 1 + mended, tried: 1 + others.length, broken: 1 - kept / atRisk.length || 0 };
  };

  const mutations = suspects.flatMap((suspect) => suspect.site.mutations.map((mutation) => ({ ...suspect, mutation })));
  const repairs: Repair[] = [];
  for (let start = 0; start < MOST_MUTATIONS && !repairs.some(isWhole) && lab.used < 1; start += BATCH) {
    let left = mutations.slice(start, start + BATCH).filter((one) => !changesNothing(one, example));
    // A second failing trial weeds out, cheaply, most of those that suit the example by chance.
    for (const [order, one] of [example, ...failing.slice(0, 1)].entries()) {
      if (order > 0 && left.length <= MOST_TESTED / 2) break;
      const outcomes = await Promise.all(left.map(({ mutation }) => passes(one, mutation)));
      left = left.filter((_, at) => outcomes[at]);
    }
    repairs.push(...(await Promise.all(left.slice(0, MOST_TESTED).map(measure))));
  }
  return repairs;
}

/** A test's last three mutations make it false, true and the opposite. It may have been the first or second all along. */
function changesNothing(
  { site, index, mutation }: { site: Site; index: number; mutation: number },
  { counts }: Trial,
): boolean {
  const forced = site.kind.endsWith('test') ? site.mutations.slice(-3, -1).indexOf(mutation) : -1;
  return forced >= 0 && !counts[2 * index + 1 - forced];
}
