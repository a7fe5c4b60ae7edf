import type { WrongByte } from '../../oracle/explainer.js';
import type { Evidence, Scenario } from '../../oracle/oracle.js';
import type { MemoryProblem } from '../../run/types.js';
import { spread } from '../../shared/lists.js';
import { byCodePoint } from '../../shared/text.js';
import type { Site } from '../../source/trace/sites.js';
import type { Part } from '../../suite/assignment.js';
import type { BudgetedExperiments } from '../experiments.js';

const MOST_FAILING = 10;
const MOST_PASSING = 30;
const MOST_SPARE = 120;
/** A longer game runs everything, and so tells nothing apart. */
const LONGEST = 12;

/** What a run says about the slip that is being looked into. A run with some other slip says nothing. */
export type Check = (evidence: Evidence) => 'fails' | 'passes' | 'other';

/** A slip to find in the source. */
export interface SlipSearch {
  example: Evidence;
  part: Part;
  check: Check;
  /** Other runs of the program. */
  known: readonly Evidence[];
  problem?: MemoryProblem;
  /** The example without the steps that the part is about. */
  offTopic?: Scenario;
  wrongByte?: WrongByte;
  /** The text that the program left in place of a value. */
  corruptText?: string;
  /** The program took input that it should have refused, or the other way round. */
  isAboutRefusal?: boolean;
}

/** A run of the traced build. */
export interface Trial extends Evidence {
  /** Summed over its runs: see Coverage. */
  counts: readonly number[];
  last: number | undefined;
}

/** The example comes first among those that fail. */
export interface Trials {
  failing: readonly [Trial, ...Trial[]];
  passing: readonly Trial[];
  /** Many more that pass, and that have not been traced. */
  spare: readonly Scenario[];
}

/** Picks small runs on both sides of the slip, and counts what each of them ran. */
export async function gatherTrials(
  experiments: BudgetedExperiments,
  { example, known, check }: SlipSearch,
): Promise<Trials> {
  const { oracle } = experiments.context;
  const distinct = new Map(
    [...known, ...experiments.evidenceSoFar].map((one) => [oracle.describe(one.scenario).key, one]),
  );
  const { key, length } = oracle.describe(example.scenario);
  distinct.delete(key);
  // Runs end in any order, and the choice among them must not depend on that.
  const pool = [...distinct]
    .sort(([left], [right]) => byCodePoint(left, right))
    .map(([, evidence]) => evidence)
    .filter(({ scenario }) => experiments.isAllowed(scenario) && oracle.describe(scenario).length <= length + LONGEST)
    // The shortest failing runs are the likeliest to fail for the example's own reason.
    .sort((left, right) => oracle.describe(left.scenario).length - oracle.describe(right.scenario).length)
    .map((evidence) => ({ scenario: evidence.scenario, outcome: check(evidence) }));
  const traced = (outcome: string, most: number): Promise<Trial>[] =>
    spread(
      pool.filter((one) => one.outcome === outcome),
      most,
    ).map(({ scenario }) => trial(experiments, scenario));
  const [shown, failing, passing] = await Promise.all([
    trial(experiments, example.scenario),
    Promise.all(traced('fails', MOST_FAILING - 1)),
    Promise.all(traced('passes', MOST_PASSING)),
  ]);
  const spare = pool.flatMap(({ scenario, outcome }) => (outcome === 'passes' ? [scenario] : []));
  return { failing: [shown, ...failing], passing, spare: spare.length > MOST_PASSING ? spread(spare, MOST_SPARE) : [] };
}

export async function trial(experiments: BudgetedExperiments, scenario: Scenario): Promise<Trial> {
  const evidence = await experiments.trace(scenario, { counts: true });
  const counts: number[] = [];
  for (const { coverage } of evidence.transcripts)
    for (const [at, amount] of coverage?.counts.entries() ?? []) counts[at] = (counts[at] ?? 0) + amount;
  return { ...evidence, counts, last: evidence.transcripts.at(-1)?.coverage?.last };
}

export function timesRun({ counts }: Trial, { index }: Site): number {
  return (counts[2 * index] ?? 0) + (counts[2 * index + 1] ?? 0);
}
