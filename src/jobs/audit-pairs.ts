import type { Fault } from '../../reference/game.js';
import { judge } from '../judge/judge.js';
import { type ScoredPart, scoreParts } from '../judge/score.js';
import { groupBy } from '../shared/lists.js';
import { roundMark } from '../shared/text.js';
import type { GameAssignment, Part } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';
import { casesFor, modelContext } from './model.js';

/** As a share of the part. */
const TOLERANCE = 0.05;

/** What a part scores under two faults together, and under the one of them that costs it more alone. */
export interface PairScore {
  faults: [string, string];
  part: string;
  alone: number;
  together: number;
}

export interface PairAudit {
  pairs: number;
  /** Pairs that are not charged as each is alone. */
  unfairPairs: PairScore[];
  /** Pairs in which a fault that has no stand-in changes how much of the other shows. No case can prevent that. */
  maskedPairs: PairScore[];
}

/** Pairs each fault with one of every other part's, taking those in turn, as source where the assignment has stand-ins. */
export async function auditPairs(
  assignment: GameAssignment,
  cases: readonly Case[],
  faults: readonly Fault[],
): Promise<PairAudit> {
  const lossesOf = async (some: readonly Fault[]): Promise<Map<Part, PartLoss>> => {
    const context = modelContext(
      assignment,
      some.map((fault) => ({ fault, spots: fault.spots })),
      true,
    );
    const parts = scoreParts(assignment, await judge(context, casesFor(some, cases)));
    return new Map(parts.map((scored) => [scored.part, lossIn(scored)]));
  };
  const singles: Single[] = [];
  for (const fault of faults) {
    const [loss, another] = [...(await lossesOf([fault]))].filter(([, { lost }]) => lost > 0);
    // A fault that leaves other parts nothing to be tested on has no charge there to compare with.
    if (loss && !another)
      singles.push({ fault, part: loss[0], lost: loss[1].lost, hasStandIn: hasStandIn(assignment, loss[0]) });
  }

  const audit: PairAudit = { pairs: 0, unfairPairs: [], maskedPairs: [] };
  for (const pair of pairsOf([...groupBy(singles, ({ part }) => part).values()])) {
    audit.pairs++;
    for (const [part, loss] of await lossesOf(pair.map(({ fault }) => fault).reverse())) {
      const expected = pair.find((single) => single.part === part)?.lost ?? 0;
      const list = listFor(part, loss, expected, pair);
      if (list === undefined) continue;
      audit[list].push({
        faults: [pair[0].fault.id, pair[1].fault.id],
        part: part.id,
        alone: roundMark(part.marks - expected),
        together: roundMark(part.marks - loss.lost),
      });
    }
  }
  return audit;
}

/** Nothing if the pair costs the part what it should. `expected` is what the part's own fault costs it alone. */
function listFor(
  part: Part,
  { lost, paysForBlocked }: PartLoss,
  expected: number,
  pair: readonly Single[],
): 'maskedPairs' | 'unfairPairs' | undefined {
  const inTheWay = pair.filter((single) => single.part !== part && !single.hasStandIn);
  const isDeclared = inTheWay.some(({ fault }) => part.judges.some((topic) => fault.topics.includes(topic)));
  const isClose = expected > 0 === lost > 0 && Math.abs(lost - expected) <= TOLERANCE * part.marks;
  if (isClose || (isDeclared && lost > expected)) return undefined;
  // With no stand-in, the part's own fault is judged on the boards that the other one leads to.
  const isMasked = inTheWay.length > 0 && (lost < expected || (expected > 0 && !paysForBlocked));
  return isMasked ? 'maskedPairs' : 'unfairPairs';
}

interface PartLoss {
  lost: number;
  /** Some of that is for cases that another part's fault kept from running. */
  paysForBlocked: boolean;
}

function lossIn({ score, max, marks, cases }: ScoredPart): PartLoss {
  const paysForBlocked = marks.some(({ rule }, index) => rule === 'blocked' && cases[index]?.max !== 0);
  return { lost: max - score, paysForBlocked };
}

interface Single {
  fault: Fault;
  part: Part;
  lost: number;
  hasStandIn: boolean;
}

function hasStandIn({ builds }: GameAssignment, { functions = [] }: Part): boolean {
  return builds.some(({ stand_ins }) => stand_ins !== undefined) && functions.some((name) => name !== 'main');
}

function* pairsOf(byPart: readonly Single[][]): Generator<[Single, Single]> {
  for (const [index, ones] of byPart.entries()) {
    for (const others of byPart.slice(index + 1)) {
      for (let turn = 0; turn < Math.max(ones.length, others.length); turn++) {
        const [one, other] = [ones[turn % ones.length], others[turn % others.length]];
        if (one && other) yield [one, other];
      }
    }
  }
}
