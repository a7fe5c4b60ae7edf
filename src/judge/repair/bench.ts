import { sumBy } from 'es-toolkit';
import { ran } from '../../build/coverage.js';
import { endedWell, sameBehaviour } from '../../oracle/endings.js';
import type { Coverage, Tracing, Transcript } from '../../run/types.js';
import { mostSteps } from '../../run/types.js';
import { memoised } from '../../shared/memo.js';
import type { Site } from '../../source/trace/sites.js';
import type { JudgeContext } from '../attempt.js';
import type { Code } from '../candidate.js';
import type { Trial, TrialOutcome } from './trials.js';
import { outcomeOf, sortOf } from './trials.js';

/** A change that makes a run this many times as long has made a loop endless. */
const LONGEST_RUN = 20;
const LEAST_STEPS = 1000;
/** The share of a run's usual steps that it gets where the program as it stands is no guide. */
const UNGUIDED_SHARE = 0.25;

const COST_OF_CHECKS = 4;

/** What the traced build does with a trial when nothing is changed. */
export interface Baseline {
  transcripts: readonly Transcript[];
  /** One for each run that told. */
  coverage: readonly Coverage[];
  outcome: TrialOutcome;
}

/** Runs trials on the traced build, with and without a change. */
export class Bench {
  /** How much has been run, where a run of a compiled program with no memory checks costs 1. */
  spent = 0;
  readonly #known: ReadonlySet<string>;
  readonly baseline: (trial: Trial) => Promise<Baseline> = memoised((trial) => this.#findBaseline(trial));

  constructor(
    readonly context: JudgeContext,
    readonly code: Code,
    cases: readonly Trial[],
  ) {
    this.#known = new Set(cases.flatMap(({ slips }) => slips.map(sortOf)));
  }

  costOf(hasChecks: boolean): number {
    return hasChecks && this.code.costOfRun === 1 ? COST_OF_CHECKS : this.code.costOfRun;
  }

  /** `guide` is a run that the changed one should not be much longer than. */
  async outcome(trial: Trial, mutation: number, hasChecks: boolean, guide?: Baseline): Promise<TrialOutcome> {
    const mostSteps = this.#stepsFor(trial, guide);
    const transcripts = await this.#play(trial, { mostSteps, mutation, hasChecks });
    const isAsBefore = guide && !hasChecks && sameBehaviour(transcripts, guide.transcripts);
    return isAsBefore ? guide.outcome : outcomeOf(this.context.oracle, trial, transcripts, this.#known);
  }

  async #findBaseline(trial: Trial): Promise<Baseline> {
    const transcripts = await this.#play(trial, { mostSteps: this.#stepsFor(trial), reports: true });
    const coverage = transcripts.flatMap((run) => run.coverage ?? []);
    return { transcripts, coverage, outcome: outcomeOf(this.context.oracle, trial, transcripts, this.#known) };
  }

  #stepsFor({ evidence }: Trial, guide?: Baseline): number {
    const usual = mostSteps(this.context.oracle.describe(evidence.scenario).length);
    if (guide === undefined) return usual;
    const unguided = Math.ceil((UNGUIDED_SHARE * usual) / this.code.costOfRun ** 2);
    if (guide.transcripts.some(({ ending }) => ending.kind === 'limit')) return unguided;
    // A run that stopped early says little of how long it should be.
    const least = guide.transcripts.every((run) => endedWell(run)) ? LONGEST_RUN * LEAST_STEPS : unguided;
    return least + LONGEST_RUN * sumBy(guide.coverage, ({ steps }) => steps);
  }

  #play({ evidence, aids, testCase }: Trial, tracing: Tracing): Promise<readonly Transcript[]> {
    const { hasChecks = false } = tracing;
    this.spent += this.costOf(hasChecks);
    const checksLeaks = hasChecks && testCase?.check === 'leaks';
    return this.context.candidate.play(evidence.scenario, { aids, tracing, checksLeaks });
  }
}

export function reaches({ coverage }: Baseline, site: Site): boolean {
  return coverage.some((one) => ran(one, site));
}
