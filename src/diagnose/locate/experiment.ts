import type { Warning } from '../../result.js';
import type { MemoryProblem } from '../../run/types.js';
import { groupBy } from '../../shared/text.js';
import type { Site } from '../../source/sites.js';
import type { Code } from '../context.js';
import type { Lab } from '../lab.js';
import { contrast } from './contrast.js';
import { type Clue, heaviestFirst, isAt, type Lead, weightOf } from './leads.js';
import { findRepairs, type Repair } from './mutations.js';
import type { Reach } from './reach.js';
import { gatherTrials, type Search, type Trial, timesRun, trial } from './trials.js';

/** What a contrast counts for at a site that runs without the part's own steps too: less often, or just as often. */
const OFF_TOPIC = { less: 0.85, same: 0.7 };
const GIVEN = 0.4;
/** A function that fails just when it is called is no likelier than the call. */
const ONLY_CALLED = 0.85;
/** Leaving out a free mends any use after it, whatever the cause. */
const ONLY_LEAKS = 0.3;
const WEIGHTS = { repair: 2, warning: 0.5, stop: 0.8, allocation: 0.3 };
/** In a Coverage, a count above this is in the thousands. */
const ENDLESS = 44;

export interface Weighing extends Code {
  warnings: readonly Warning[];
  reach: Reach;
}

/** Contrasts failing runs with passing ones, and then tries small changes at the sites that stand out. */
export async function experiment(
  lab: Lab,
  search: Search,
  weighing: Weighing,
): Promise<{ leads: Lead[]; repairs: Repair[] }> {
  const { sites, given, reach } = weighing;
  const [trials, without] = await Promise.all([
    gatherTrials(lab, search),
    search.offTopic && trial(lab, search.offTopic),
  ]);
  const [shown] = trials.failing;
  const contrasts = sites.map((site, index) => (site.kind === 'entry' ? undefined : contrast(site, index, trials)));
  const callsOf = groupBy(
    sites.flatMap(({ calls }, index) => calls.map((name) => ({ name, index }))),
    ({ name }) => name,
  );
  const suspects = sites
    .flatMap((site, index) => {
      const clue = contrasts[index];
      if (clue === undefined) return [];
      const times = without ? timesRun(without, index) : 0;
      const isOnlyCalled = callsOf
        .get(site.inFunction)
        ?.some((call) => (contrasts[call.index]?.weight ?? 0) >= clue.weight - 0.02);
      const prior =
        reach(site.inFunction) *
        (times === 0 ? 1 : times < timesRun(shown, index) ? OFF_TOPIC.less : OFF_TOPIC.same) *
        (given.has(site) ? GIVEN : 1) *
        (isOnlyCalled && !reach.isNamed(site.inFunction) ? ONLY_CALLED : 1);
      return [
        {
          site,
          index,
          clues: [{ ...clue, weight: clue.weight * prior }, ...otherClues(site, weighing, search.problem)],
        },
      ];
    })
    .sort((left, right) => weightOf(right.clues) - weightOf(left.clues));
  const repairs = await findRepairs(lab, suspects, trials, search.check);
  const stop = stopOf(sites, shown, search);
  const freeing = search.problem?.freedAt.length ? [...search.problem.freedAt, ...search.problem.stack] : [];
  const leads = suspects.flatMap(({ site, clues }) => {
    const mending = repairs
      .filter((one) => one.site === site)
      .map((one) =>
        clueOfRepair(one, reach(site.inFunction) * (freeing.some((line) => isAt(line, site)) ? ONLY_LEAKS : 1)),
      )
      .sort(heaviestFirst)
      .slice(0, 1);
    const all = [...clues, ...mending, ...(stop?.site === site ? [stop] : [])].sort(heaviestFirst);
    return all.slice(0, 1).map(({ message }) => ({ ...site, weight: weightOf(all), message }));
  });
  // A line is as likely as its likeliest site.
  const byLine = groupBy(leads.sort(heaviestFirst), ({ file, line }) => `${line} ${file}`);
  return { leads: [...byLine.values()].flatMap((same) => same.slice(0, 1)), repairs };
}

function otherClues(site: Site, { warnings, reach }: Weighing, problem: MemoryProblem | undefined): Clue[] {
  const weighed = (weight: number, message: string): Clue => ({ weight: weight * reach(site.inFunction), message });
  const mayBeUnset = problem?.fault === 'bad-pointer' && site.calls.some((name) => /^(m|re)alloc$/.test(name));
  return [
    ...(warnings.some((warning) => isAt(warning, site))
      ? [weighed(WEIGHTS.warning, 'The compiler warns about this line.')]
      : []),
    ...(mayBeUnset
      ? [weighed(WEIGHTS.allocation, 'Memory is allocated here, and holds rubbish until it is set.')]
      : []),
  ];
}

function clueOfRepair({ mended, tried, broken }: Repair, prior: number): Clue {
  return {
    weight: WEIGHTS.repair * prior * (mended / tried) ** 2 * (1 - broken) ** 3,
    message: `On a copy, a small change here put ${mended} of ${tried} failing tries right.`,
  };
}

/** Where a program was that crashed with no report, or the outermost of the loops that it was stuck in. */
function stopOf(
  sites: readonly Site[],
  shown: Trial,
  { example, problem }: Search,
): (Clue & { site: Site }) | undefined {
  const ending = example.transcripts.at(-1)?.ending;
  if (ending === undefined || ending.kind === 'exit' || shown.transcripts.at(-1)?.ending.kind !== ending.kind)
    return undefined;
  if (ending.kind === 'signal') {
    const site = problem ? undefined : sites[shown.last ?? -1];
    return site && { site, weight: WEIGHTS.stop, message: 'This is the last of your lines that ran.' };
  }
  const isStuck = (index: number): boolean =>
    (shown.counts[2 * index + 1] ?? 0) > ENDLESS && (shown.counts[2 * index] ?? 0) < ENDLESS;
  const site = sites.find(({ kind }, index) => kind === 'loop test' && isStuck(index));
  return (
    site && { site, weight: WEIGHTS.stop, message: 'This loop was still going round when the program was stopped.' }
  );
}
