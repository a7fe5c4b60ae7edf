import { type Candidate, remembering } from '../judge/candidate.js';
import { sameBehaviour } from '../oracle/endings.js';
import type { Bench } from '../oracle/explainer.js';
import type { Evidence, Scenario } from '../oracle/oracle.js';
import { type Aids, mostSteps, NO_AIDS, type Tracing, type Transcript } from '../run/types.js';
import { sum } from '../shared/text.js';
import type { Case } from '../suite/cases.js';
import type { Context } from './context.js';

/** A short run costs 1. The time limit matters only for a slow program, so findings are otherwise repeatable. */
const RUN_BUDGET = 1500;
const TIME_BUDGET_MS = 12000;
const STEPS_PER_UNIT = 20;

/** Runs further experiments on a program, within a budget, and never one that would show a hidden case. */
export class Lab implements Bench {
  /** What `run` has given since `setUp`. */
  notebook: Evidence[] = [];
  /** Whether `run` uses the traced build. */
  isQuick = false;
  #aids: Aids = NO_AIDS;
  readonly #play: Candidate['play'];
  readonly #secrets: ReadonlySet<string>;
  readonly #started = Date.now();
  #spent = 0;

  constructor(
    readonly context: Context,
    withheld: readonly Case[],
  ) {
    this.#play = remembering(context.candidate.play, (scenario) => context.oracle.describe(scenario).key);
    this.#secrets = new Set(withheld.flatMap(({ scenario }) => context.oracle.generator?.secretsOf(scenario) ?? []));
  }

  /** The larger of the shares of runs and of time that are used up. */
  get used(): number {
    return Math.max(this.#spent / RUN_BUDGET, (Date.now() - this.#started) / TIME_BUDGET_MS);
  }

  /** Experiments get these aids, and run on the traced build, which is much quicker, if that repeats the evidence. */
  async setUp(aids: Aids, evidence?: Evidence): Promise<void> {
    [this.#aids, this.isQuick, this.notebook] = [aids, false, []];
    if (evidence === undefined || (await this.context.code()) === undefined) return;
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
    this.#spent += sum(allowed.map((one) => one.length + oracle.describe(one).length / STEPS_PER_UNIT));
    const evidence = await Promise.all(allowed.map((one) => (this.isQuick ? this.trace(one) : this.runAsMarked(one))));
    this.notebook.push(...evidence);
    return evidence;
  }

  async runAsMarked(scenario: Scenario): Promise<Evidence> {
    return { scenario, transcripts: await this.#play(scenario, { aids: this.#aids }) };
  }

  async runWithZeroedLocals(scenario: Scenario): Promise<Evidence> {
    return { scenario, transcripts: await this.#play(scenario, { aids: this.#aids, zeroesLocals: true }) };
  }

  /** Which calls print this byte of the output, and the one before it. */
  async printersOf(scenario: Scenario, printsAt: number): Promise<Transcript['printedBy']> {
    return (await this.#play(scenario, { aids: this.#aids, printsAt })).at(-1)?.printedBy;
  }

  /** On the traced build. */
  async trace(scenario: Scenario, how: Partial<Tracing> = {}): Promise<Evidence> {
    const { candidate, oracle } = this.context;
    const tracing = { mostSteps: mostSteps(oracle.describe(scenario).length), ...how };
    const play = how.mutation === undefined ? this.#play : candidate.play;
    return { scenario, transcripts: await play(scenario, { aids: this.#aids, tracing }) };
  }
}
