import { compact, difference, once, partition, sortBy, uniq } from 'es-toolkit';
import { glibcRandom } from '../../../reference/random.js';
import { isForm } from '../../oracle/slips.js';
import { pairs } from '../../shared/lists.js';
import { memoised } from '../../shared/memo.js';
import type { Site } from '../../source/trace/sites.js';
import type { Case } from '../../suite/cases.js';
import type { Baseline } from './bench.js';
import { type Bench, reaches } from './bench.js';
import type { Change } from './candidates.js';
import type { Trial, TrialOutcome } from './trials.js';
import { isAboutMemory, sortOf } from './trials.js';

/** Fewer runs than this could come right by chance, with so many changes tried. */
const LEAST_WITNESSES = 3;
/** Most changes fail on one of the first few trials. */
const BATCHES = [2, 6, 24];
const FRESH_INPUTS = 32;

/** A change that puts right all that fails like the example at its site, and breaks nothing that passed. */
export interface Repair extends Change {
  /** The failed cases that it puts right, in any part. */
  mended: ReadonlySet<Case>;
  /** Those too, and the ones in which only another mistake is left. */
  eased: ReadonlySet<Case>;
  /** Whether no case of the example's part still fails in that way. */
  isWhole: boolean;
}

/** A trial that a repair must come through. */
interface Demand {
  trial: Trial;
  isMet(outcome: TrialOutcome): boolean;
}

/** Tells a repair from a change that only happens to put one example right. */
export class Prover {
  readonly #sort: string;
  /** The failed cases that fail as the example does, in its part. */
  readonly #alike: readonly Trial[];
  readonly #passing: readonly Trial[];
  readonly #others: readonly Trial[];
  /** A trial that has refuted one change is likely to refute the next. */
  readonly #refuting = new Set<Trial>();
  readonly #fresh = once(() => this.#findFresh());

  constructor(
    readonly bench: Bench,
    cases: readonly Trial[],
    readonly example: Trial,
  ) {
    this.#sort = example.failure ? sortOf(example.failure) : '';
    const ownFirst = sortBy(
      cases.map((trial) => this.#withForm(trial)),
      [
        ({ part }) => Number(part !== example.part),
        ({ evidence }) => bench.context.oracle.describe(evidence.scenario).length,
      ],
    );
    const [passing, failing] = partition(ownFirst, ({ failure }) => failure === undefined);
    this.#passing = passing;
    [this.#alike, this.#others] = partition(failing, (trial) => trial.part === example.part && this.#failsAlike(trial));
  }

  async prove(change: Change): Promise<Repair | undefined> {
    const { bench } = this;
    const outcomeOf = memoised((trial: Trial) => this.#outcome(trial, change));
    const holds = async (demands: readonly Demand[]): Promise<boolean> => {
      const ordered = sortBy(demands, [({ trial }) => Number(!this.#refuting.has(trial))]);
      for (const batch of inBatches(ordered)) {
        const met = await Promise.all(
          batch.map(async ({ trial, isMet }) => isMet(await outcomeOf(trial)) || !(await this.#repeats(trial))),
        );
        const unmet = batch.find((_, at) => !met[at]);
        if (unmet === undefined) continue;
        this.#refuting.add(unmet.trial);
        return false;
      }
      return true;
    };
    const right = (trial: Trial): Demand => ({ trial, isMet: (outcome) => outcome === 'right' });
    const eased = (trial: Trial): Demand => ({ trial, isMet: (outcome) => outcome !== 'wrong' });

    const toMend = await this.#within(change.site, this.#alike);
    if (!(await holds([...toMend.map(right), ...this.#passing.map(right)]))) return undefined;
    const [freshPassing, freshFailing] = partition(await this.#fresh(), ({ failure }) => failure === undefined);
    if (!(await holds([...(await this.#within(change.site, freshFailing)).map(eased), ...freshPassing.map(right)])))
      return undefined;

    const casesThatAre = async (...outcomes: TrialOutcome[]): Promise<Set<Case>> => {
      const found = [...this.#alike, ...this.#others].map(async (trial) =>
        outcomes.includes(await outcomeOf(trial)) && (await this.#repeats(trial)) ? trial.testCase : undefined,
      );
      return new Set(compact(await Promise.all(found)));
    };
    const mended = await casesThatAre('right');
    let witnesses = Math.max(1, mended.size);
    for (const trial of [...freshFailing, ...freshPassing, ...this.#passing]) {
      if (witnesses >= LEAST_WITNESSES) break;
      if (reaches(await bench.baseline(trial), change.site)) witnesses++;
    }
    if (witnesses < LEAST_WITNESSES) return undefined;
    const isWhole = this.#alike.every(({ testCase }) => testCase === undefined || mended.has(testCase));
    return { ...change, mended, eased: await casesThatAre('right', 'eased'), isWhole };
  }

  async #outcome(trial: Trial, { mutation }: Change): Promise<TrialOutcome> {
    const guide = trial.failure && (await this.bench.baseline(trial));
    return this.bench.outcome(trial, mutation.id, this.#needsChecks(trial), guide);
  }

  #needsChecks(trial: Trial): boolean {
    return isAboutMemory(trial) || (isAboutMemory(this.example) && trial.testCase?.check === 'leaks');
  }

  /** A trial says nothing if the quick build, with no change, does not do what the marked one did. */
  async #repeats(trial: Trial): Promise<boolean> {
    if (this.#needsChecks(trial)) return true;
    return (await this.bench.baseline(trial)).outcome === (trial.failure === undefined ? 'right' : 'wrong');
  }

  /**
   * The failing trials that a repair at this site answers for. One that fails without reaching the site shows a second
   * mistake, so those that go into its functions are excused too.
   */
  async #within(site: Site, failing: readonly Trial[]): Promise<Trial[]> {
    const { bench } = this;
    const functionsIn = (baseline: Baseline): string[] =>
      uniq(bench.code.sites.filter((one) => reaches(baseline, one)).map(({ inFunction }) => inFunction));
    const elsewhere = (await Promise.all(this.#alike.map(bench.baseline))).filter((one) => !reaches(one, site));
    const suspects = difference(elsewhere.flatMap(functionsIn), functionsIn(await bench.baseline(this.example)));
    const baselines = await Promise.all(failing.map(bench.baseline));
    const answersFor = (one: Baseline): boolean =>
      reaches(one, site) && (suspects.length === 0 || !functionsIn(one).some((name) => suspects.includes(name)));
    return pairs(failing, baselines).flatMap(([trial, baseline]) => (answersFor(baseline) ? [trial] : []));
  }

  /** Inputs that no case has, on which the program passes or fails as in the example. */
  async #findFresh(): Promise<Trial[]> {
    const { oracle } = this.bench.context;
    const { evidence, part, aids } = this.example;
    const { generator } = oracle;
    const amount = Math.ceil(FRESH_INPUTS / Math.sqrt(this.bench.code.costOfRun));
    const scenarios = [
      ...(generator?.alike?.(evidence.scenario) ?? []),
      ...(generator?.invent(glibcRandom(1), amount, evidence.scenario) ?? []),
    ];
    const tried = ((await oracle.reference?.admit(scenarios)) ?? scenarios).map(async (scenario) => {
      const { transcripts } = await this.bench.baseline({
        evidence: { scenario, transcripts: [] },
        part,
        aids,
        slips: [],
      });
      const { slips } = oracle.compare({ scenario, transcripts });
      const failure = slips.find((slip) => sortOf(slip) === this.#sort);
      // With no checks, there is no report of what went wrong with memory.
      const played = { scenario, transcripts: transcripts.map((run) => ({ ...run, memoryError: undefined })) };
      return slips.length > 0 && failure === undefined ? [] : [{ evidence: played, part, aids, slips, failure }];
    });
    return (await Promise.all(tried)).flat();
  }

  #failsAlike({ failure }: Trial): boolean {
    return failure !== undefined && sortOf(failure) === this.#sort;
  }

  /** A slip of form is charged in one case, and shows in many that pass. */
  #withForm(trial: Trial): Trial {
    const failure = trial.failure ?? trial.slips.find((slip) => isForm(slip) && sortOf(slip) === this.#sort);
    return failure === trial.failure ? trial : { ...trial, failure };
  }
}

function inBatches<Item>(items: readonly Item[]): Item[][] {
  const left = [...items];
  return [...BATCHES.map((size) => left.splice(0, size)), left];
}
