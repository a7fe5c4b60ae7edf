import { sum } from 'es-toolkit';
import { sameBehaviour } from '../../oracle/endings.js';
import type { Scenario } from '../../oracle/oracle.js';
import { spread } from '../../shared/lists.js';
import type { SiteMutation } from '../../source/trace/sites.js';
import type { BudgetedExperiments } from '../experiments.js';
import type { Suspect } from './suspects.js';
import { type Check, type Trial, type Trials, timesRun } from './trials.js';

const MOST_TRIED = 1200;
const BATCH = 100;
const MOST_MEASURED = 16;
const MOST_AT_RISK = 8;
/** The search ends at a whole repair of this weight. */
const CONVINCING = 0.75;
/** A mutation that makes a run this many times as long has made a loop endless. */
const LONGEST_RUN = 20;

interface PossibleRepair {
  suspect: Suspect;
  mutation: SiteMutation;
}

/** A mutation with which the example comes out right. */
export interface Repair extends PossibleRepair {
  /** Of the failing trials that it was tried on, how many then pass. */
  fixed: number;
  tried: number;
  /** The share of the passing trials that no longer do. */
  broken: number;
  /** What the example then leaves on the heap. */
  heldBytes: number;
}

export function isWhole({ fixed, tried, broken }: Repair): boolean {
  return fixed === tried && broken === 0;
}

/** How a search values what it finds. */
export interface Standard {
  check: Check;
  /** 0 for a repair that is of no use. */
  weightOf(repair: Repair): number;
}

/** Tries the suspects' mutations, in order, until it has a convincing repair. */
export async function findRepairs(
  experiments: BudgetedExperiments,
  suspects: readonly Suspect[],
  trials: Trials,
  standard: Standard,
): Promise<Repair[]> {
  const [example] = trials.failing;
  // A slip that only a sanitizer sees is beyond this.
  if (standard.check(example) === 'passes') return [];
  const bench = new RepairBench(experiments, trials, standard.check);
  const candidates = candidatesOf(suspects, example).slice(0, MOST_TRIED);
  const repairs: Repair[] = [];
  for (let start = 0; start < candidates.length && experiments.canMutate; start += BATCH) {
    const fitting = await bench.sift(candidates.slice(start, start + BATCH));
    const measured = await Promise.all(fitting.slice(0, MOST_MEASURED).map((candidate) => bench.measure(candidate)));
    const useful = measured.filter((repair) => standard.weightOf(repair) > 0);
    // The best must stand up to many more trials. If it does not, the next must.
    for (const repair of useful.sort((left, right) => standard.weightOf(right) - standard.weightOf(left))) {
      const isBeaten = repairs.some((other) => isWhole(other) && standard.weightOf(other) >= standard.weightOf(repair));
      repairs.push(isWhole(repair) && !isBeaten ? await bench.confirm(repair) : repair);
    }
    if (repairs.some((repair) => isWhole(repair) && standard.weightOf(repair) >= CONVINCING)) break;
  }
  return repairs;
}

class RepairBench {
  readonly #example: Trial;
  readonly #failing: readonly Trial[];

  constructor(
    readonly experiments: BudgetedExperiments,
    readonly trials: Trials,
    readonly check: Check,
  ) {
    const [example, ...others] = trials.failing;
    this.#example = example;
    this.#failing = others.filter((trial) => check(trial) !== 'passes');
  }

  /** Those that fix the example. Where they are many, two more trials weed out most of those that do so by chance. */
  async sift(candidates: readonly PossibleRepair[]): Promise<PossibleRepair[]> {
    let left = await this.#passingOn(this.#example, candidates);
    for (const trial of [...this.#failing.slice(-1), ...this.trials.passing.slice(-1)]) {
      const fewer = left.length > MOST_MEASURED / 2 ? await this.#passingOn(trial, left) : [];
      if (fewer.length > 0) left = fewer;
    }
    return left;
  }

  async measure(candidate: PossibleRepair): Promise<Repair> {
    const reaching = this.trials.passing.filter((trial) => timesRun(trial, candidate.suspect.site) > 0);
    const atRisk = spread(reaching, MOST_AT_RISK);
    const passed = async (trials: readonly Trial[]): Promise<number> =>
      (await Promise.all(trials.map((trial) => this.#passes(trial, candidate)))).filter(Boolean).length;
    const counting = { mostSteps: stepsFor(this.#example), counts: true };
    const [fixed, kept, { transcripts }] = await Promise.all([
      passed(this.#failing),
      passed(atRisk),
      this.experiments.mutate(this.#example.scenario, candidate.mutation.id, counting),
    ]);
    return {
      ...candidate,
      fixed: 1 + fixed,
      tried: 1 + this.#failing.length,
      broken: atRisk.length === 0 ? 0 : 1 - kept / atRisk.length,
      heldBytes: transcripts.at(-1)?.coverage?.heldBytes ?? 0,
    };
  }

  async confirm(repair: Repair): Promise<Repair> {
    const { experiments, check, trials } = this;
    const breaks = async (scenario: Scenario): Promise<boolean> =>
      check(await experiments.mutate(scenario, repair.mutation.id)) !== 'passes' &&
      check(await experiments.trace(scenario)) === 'passes';
    const broken = (await Promise.all((experiments.canMutate ? trials.spare : []).map(breaks))).filter(Boolean).length;
    return broken === 0 ? repair : { ...repair, broken: Math.max(broken / trials.spare.length, 1 / MOST_AT_RISK) };
  }

  async #passingOn(trial: Trial, candidates: readonly PossibleRepair[]): Promise<PossibleRepair[]> {
    const outcomes = await Promise.all(candidates.map((candidate) => this.#passes(trial, candidate)));
    return candidates.filter((_, at) => outcomes[at]);
  }

  async #passes(trial: Trial, { mutation }: PossibleRepair): Promise<boolean> {
    const mutated = await this.experiments.mutate(trial.scenario, mutation.id, { mostSteps: stepsFor(trial) });
    // The oracle has judged the trial already.
    return this.check(sameBehaviour(mutated.transcripts, trial.transcripts) ? trial : mutated) === 'passes';
  }
}

export function stepsFor({ counts }: Trial): number {
  return LONGEST_RUN * (1000 + sum(counts));
}

/** It is no change to force a test to give the only answer that it gave. */
function candidatesOf(suspects: readonly Suspect[], { counts }: Trial): PossibleRepair[] {
  return suspects.flatMap((suspect) => {
    const { index, mutations } = suspect.site;
    const idle = [!counts[2 * index] && 'always-true', !counts[2 * index + 1] && 'always-false'];
    return mutations.filter(({ change }) => !idle.includes(change)).map((mutation) => ({ suspect, mutation }));
  });
}
