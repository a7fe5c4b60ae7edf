import pLimit from 'p-limit';
import type { Mutants, Point, Sample } from '../../oracle/capabilities.js';
import type { Scenario } from '../../oracle/oracle.js';
import { spread } from '../../shared/lists.js';
import { memoised } from '../../shared/memo.js';

/** How many inputs a mutant is tried on before it is taken to change nothing, where a run costs 1. */
const MOST_TRIES = 120;
/** A long solution shares these among its points. */
const TRIES_IN_ALL = 100000;
const LEAST_TRIES = 6;
/** Enough to keep the processors busy, and few enough to show steady progress. */
export const AT_ONCE = 8;

/** Finds inputs that meet a point of the reference: that run its statement, take its branch, or make its mutant fail. */
export class Search {
  readonly #outcomes = memoised((_: Scenario) => new Map<number, Promise<boolean>>());
  readonly #witnesses = memoised((point: Point) => this.#findWitness(point));
  readonly #reachedBy = memoised((samples: readonly Sample[]) =>
    Promise.all(samples.map(({ scenario }) => this.mutants.reached(scenario))),
  );

  constructor(
    readonly mutants: Mutants,
    /** The samples of each stage, the smallest first. Without stages, there is one. */
    readonly stages: readonly (readonly Sample[])[],
    readonly onStep: () => void,
  ) {}

  async meets(point: Point, scenario: Scenario): Promise<boolean> {
    const isReached = (await this.mutants.reached(scenario)).has(point.id);
    if (!isReached || point.kind !== 'mutant') return isReached;
    const outcome = this.#outcomes(scenario).get(point.id) ?? this.mutants.fails(point.id, scenario);
    this.#outcomes(scenario).set(point.id, outcome);
    return outcome;
  }

  async firstMeeting<Item extends { scenario: Scenario }>(
    point: Point,
    items: readonly Item[],
  ): Promise<Item | undefined> {
    for (const item of items) if (await this.meets(point, item.scenario)) return item;
    return undefined;
  }

  /** About the smallest sample that meets it, in the first stage that has one. */
  witnessOf(point: Point): Promise<Sample | undefined> {
    return this.#witnesses(point);
  }

  /** Works on the points side by side, and keeps their order. */
  forEach<Value>(points: readonly Point[], work: (point: Point) => Promise<Value>): Promise<Value[]> {
    return pLimit(AT_ONCE).map(points, async (point) => {
      const value = await work(point);
      this.onStep();
      return value;
    });
  }

  async #findWitness(point: Point): Promise<Sample | undefined> {
    const reaching = await Promise.all(this.stages.map((samples) => this.#reaching(point, samples)));
    const { costOfRun, points } = this.mutants;
    const inAll = Math.min(MOST_TRIES, TRIES_IN_ALL / points.length) / costOfRun ** 1.5;
    const tries = Math.max(
      LEAST_TRIES,
      Math.ceil(inAll / Math.max(1, reaching.filter(({ length }) => length > 0).length)),
    );
    const candidates = reaching.flatMap((samples) => {
      const smallest = samples.slice(0, tries >> 2);
      return [...smallest, ...spread(samples.slice(smallest.length), tries - smallest.length)];
    });
    return this.firstMeeting(point, candidates);
  }

  async #reaching({ id }: Point, samples: readonly Sample[]): Promise<Sample[]> {
    const reached = await this.#reachedBy(samples);
    return samples.filter((_, index) => reached[index]?.has(id));
  }
}
