import { isDeepStrictEqual } from 'node:util';
import { sumBy } from 'es-toolkit';
import { type Candidate, remembering } from '../judge/candidate.js';
import { sameBehaviour } from '../oracle/endings.js';
import type { Experiments } from '../oracle/explainer.js';
import type { Evidence, Scenario } from '../oracle/oracle.js';
import { type Aids, NO_AIDS } from '../run/aids.js';
import { mostSteps, type RunMode, type Tracing, type Transcript } from '../run/types.js';
import type { Case } from '../suite/cases.js';
import type { Context } from './context.js';

/** Budgets count runs and never time, so that findings are the same on any machine. A short, quick run costs 1. */
const RUN_BUDGET = 1500;
/** What a run costs beyond that if it goes on until a limit of time stops it. */
const COST_OF_TIME_LIMIT = 100;
const STEPS_PER_UNIT = 20;

/** Runs further experiments on a program, within a budget, and never one that would show a hidden case. */
export class BudgetedExperiments implements Experiments {
  /** Whether `run` uses the traced build. */
  isQuick = false;
  #aids: Aids = NO_AIDS;
  readonly #play: Candidate['play'];
  readonly #secrets: ReadonlySet<string>;
  #spent = 0;

  constructor(
    readonly context: Context,
    withheld: readonly Case[],
  ) {
    this.#play = remembering(context.candidate, context.oracle);
    this.#secrets = new Set(withheld.flatMap(({ scenario }) => context.oracle.generator?.secretsOf(scenario) ?? []));
  }

  /** The share of the budget that is used up. */
  get used(): number {
    return this.#spent / RUN_BUDGET;
  }

  get hasAids(): boolean {
    return !isDeepStrictEqual(this.#aids, NO_AIDS);
  }

  /** Experiments get these aids, and run on the traced build, which is much quicker, if that repeats the evidence. */
  async setUp(aids: Aids, evidence?: Evidence): Promise<void> {
    [this.#aids, this.isQuick] = [aids, false];
    if (evidence === undefined || !(await this.context.candidate.code?.())?.isCompiled) return;
    const { oracle } = this.context;
    this.isQuick = sameBehaviour(oracle.abridge(await this.trace(evidence.scenario), 'report'), evidence.transcripts);
  }

  isAllowed(scenario: Scenario): boolean {
    return !this.context.oracle.generator?.secretsOf(scenario).some((secret) => this.#secrets.has(secret));
  }

  async run(scenarios: readonly Scenario[]): Promise<Evidence[]> {
    const { oracle } = this.context;
    const open = scenarios.filter((scenario) => this.isAllowed(scenario));
    const allowed = (await oracle.reference?.admit(open)) ?? open;
    const work = sumBy(allowed, (one) => one.length + oracle.describe(one).length / STEPS_PER_UNIT);
    const evidence = await Promise.all(allowed.map((one) => (this.isQuick ? this.trace(one) : this.runAsMarked(one))));
    const timedOut = this.isQuick ? 0 : evidence.filter(isTimedOut).length;
    this.#spent += work * this.context.costOfRun + timedOut * COST_OF_TIME_LIMIT;
    return evidence;
  }

  async runAsMarked(scenario: Scenario, mode?: RunMode): Promise<Evidence> {
    return { scenario, transcripts: await this.#play(scenario, { aids: this.#aids, ...mode }) };
  }

  async runWithStandIns(scenario: Scenario, functions: readonly string[]): Promise<Evidence> {
    return this.runAsMarked(scenario, { aids: { ...this.#aids, standIns: [...this.#aids.standIns, ...functions] } });
  }

  /** Nothing when experiments have no aids anyway. */
  async runUnaided(scenario: Scenario): Promise<Evidence | undefined> {
    return this.hasAids ? this.runAsMarked(scenario, { aids: NO_AIDS }) : undefined;
  }

  /** Which calls print this byte of the output, and the one before it. */
  async printersOf(scenario: Scenario, printsAt: number): Promise<Transcript['printedBy']> {
    return (await this.runAsMarked(scenario, { printsAt })).transcripts.at(-1)?.printedBy;
  }

  /** On the traced build. */
  async trace(scenario: Scenario, how: Partial<Tracing> = {}, watches?: boolean): Promise<Evidence> {
    const tracing = { mostSteps: mostSteps(this.context.oracle.describe(scenario).length), ...how };
    return { scenario, transcripts: await this.#play(scenario, { aids: this.#aids, tracing, watches }) };
  }
}

function isTimedOut({ transcripts }: Evidence): boolean {
  return transcripts.some(({ ending }) => ending.kind === 'limit' && ['cpu', 'wall'].includes(ending.limit));
}
