import { maxBy, once, uniq } from 'es-toolkit';
import { isNear } from '../../source/lines.js';
import type { JudgeContext } from '../attempt.js';
import { Bench, reaches } from './bench.js';
import type { Change } from './candidates.js';
import { roundsOf, siteOfChange } from './candidates.js';
import type { Repair } from './proof.js';
import { Prover } from './proof.js';
import type { Trial } from './trials.js';
import { isAboutMemory, sortOf } from './trials.js';

/** Budgets count runs and never time, so that marks and findings are the same on any machine. */
const BUDGET = { search: 1400, program: 4000 };
/** So many runs of a longer one would take minutes. */
const LONGEST_EXAMPLE = 6000;

/** What a search found. Each of the `rivals` is as good, and is at another place. */
export interface FoundRepair extends Repair {
  rivals: readonly Change[];
}

/** Looks for the one small change that puts a failure right. It is never shown. */
export class RepairSearch {
  readonly #bench = once(async () => {
    const code = await this.context.candidate.code?.();
    return code && new Bench(this.context, code, this.cases);
  });
  readonly #found: FoundRepair[] = [];
  readonly #givenUp = new Set<string>();

  constructor(
    readonly context: JudgeContext,
    /** All that is known of the program. */
    readonly cases: readonly Trial[],
  ) {}

  /** Takes repairs that were proved on the same program. */
  knowing(repairs: readonly FoundRepair[]): this {
    this.#found.push(...repairs);
    return this;
  }

  async repairOf(example: Trial): Promise<FoundRepair | undefined> {
    const isLong = this.context.oracle.describe(example.evidence.scenario).length > LONGEST_EXAMPLE;
    const bench = isLong ? undefined : await this.#bench();
    if (bench === undefined || example.failure === undefined || waits(example)) return undefined;
    const baseline = await bench.baseline(example);
    const hasChecks = baseline.outcome !== 'wrong' || example.failure === 'leak';
    if (hasChecks && !isAboutMemory(example)) return undefined;
    const mends = async ({ mutation }: Change): Promise<boolean> =>
      (await bench.outcome(example, mutation.id, hasChecks, baseline)) === 'right';

    for (const repair of this.#found) if (await mends(repair)) return repair;
    // A search from one more example of the same code would end in the same way.
    const entered = uniq(
      bench.code.sites.filter((site) => reaches(baseline, site)).map(({ inFunction }) => inFunction),
    );
    const key = JSON.stringify([example.part.id, sortOf(example.failure), entered]);
    if (this.#givenUp.has(key)) return undefined;
    const repair = await this.#search(bench, example, mends, hasChecks);
    if (repair === undefined) this.#givenUp.add(key);
    else this.#found.push(repair);
    return repair;
  }

  async #search(
    bench: Bench,
    example: Trial,
    mends: (change: Change) => Promise<boolean>,
    hasChecks: boolean,
  ): Promise<FoundRepair | undefined> {
    const limit = Math.min(BUDGET.program, bench.spent + BUDGET.search);
    const prover = new Prover(bench, this.cases, example);
    const repairs: Repair[] = [];
    for (const round of await roundsOf(bench, example, hasChecks)) {
      const changes = round.slice(0, Math.max(0, (limit - bench.spent) / bench.costOf(hasChecks)));
      const outcomes = await Promise.all(changes.map(mends));
      for (const change of changes.filter((_, at) => outcomes[at])) {
        const isKnown = repairs.some((one) => one.isWhole && isNear(siteOfChange(one), siteOfChange(change)));
        const repair = isKnown || bench.spent > limit + BUDGET.search ? undefined : await prover.prove(change);
        if (repair !== undefined) repairs.push(repair);
      }
      if (repairs.length > 0) break;
    }
    const best = maxBy(repairs, ({ mended }) => mended.size);
    if (best === undefined) return undefined;
    const asGood = repairs.filter(({ mended }) => mended.size === best.mended.size);
    return { ...best, rivals: asGood.filter((one) => !isNear(siteOfChange(one), siteOfChange(best))) };
  }
}

/** Each try of a program that waits would cost its whole limit, as waiting takes no steps. */
function waits({ evidence }: Trial): boolean {
  return evidence.transcripts.some(({ ending }) => ending.kind === 'limit' && ending.limit === 'wall');
}
