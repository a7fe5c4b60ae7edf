import { setImmediate } from 'node:timers/promises';
import { omitBy } from 'es-toolkit';
import pLimit from 'p-limit';
import { range } from '../../reference/cells.js';
import type { Scenario } from '../oracle/oracle.js';
import { NO_AIDS } from '../run/aids.js';
import { groupBy } from '../shared/lists.js';
import type { Case } from '../suite/cases.js';
import { type JudgeContext, type Plan, type PlayedPlan, play } from './attempt.js';

/** Bounds the memory that unjudged output can take. */
const MOST_IN_FLIGHT = 256;
/** A case of more steps than this is long. */
const LONG = 10;

// The oracle knows a scenario by its identity, and a class is hundreds of programs against the same ones.
const knownPlans = new WeakMap<Case, Plan[]>();

/** One for each time that the case is repeated. */
export function plansFor({ oracle, repairs, rewordingsFor }: JudgeContext, testCase: Case): Plan[] {
  const { scenario, repeat } = testCase;
  const scenarioAt = (turn: number): Scenario =>
    turn === 0 || oracle.chance === undefined ? scenario : oracle.chance.reseeded(scenario, turn);
  const plans =
    knownPlans.get(testCase) ?? range(repeat).map((turn) => ({ testCase, asked: scenarioAt(turn), aids: NO_AIDS }));
  knownPlans.set(testCase, plans);
  const aids = omitBy({ repairs, rewordings: rewordingsFor?.(testCase) }, (aid) => !aid?.length);
  return Object.keys(aids).length === 0 ? plans : plans.map((plan) => ({ ...plan, aids: { ...NO_AIDS, ...aids } }));
}

/**
 * A part's long cases wait for its short ones, to learn where the program hangs before a long one is given all its time.
 * Otherwise the longest start first, so that none is left for last. The results are in the order given.
 */
export async function playAll(
  context: JudgeContext,
  plans: readonly Plan[],
  onPlayed?: () => void,
): Promise<PlayedPlan[]> {
  const limit = pLimit(MOST_IN_FLIGHT);
  const start = (plan: Plan): Promise<PlayedPlan> => limit(() => play(context, plan).finally(onPlayed));
  const isLong = ({ asked }: Plan): boolean => lengthOf(asked) > LONG;
  const lengthOf = (scenario: Scenario): number => context.oracle.describe(scenario).length;
  const longestFirst = plans.toSorted((left, right) => lengthOf(right.asked) - lengthOf(left.asked));
  const started = new Map(longestFirst.filter((plan) => !isLong(plan)).map((plan) => [plan, start(plan)]));
  for (const ofPart of groupBy(longestFirst, ({ testCase }) => testCase.part).values()) {
    const shortOnes = Promise.allSettled(ofPart.map((plan) => started.get(plan)));
    const startAfterThose = (plan: Plan): Promise<PlayedPlan> => shortOnes.then(() => start(plan));
    for (const plan of ofPart.filter(isLong)) started.set(plan, startAfterThose(plan));
  }

  // The reference's own runs are worked out while the first cases are on their way.
  const prepare = async (): Promise<void> => {
    await setImmediate();
    for (const { asked } of plans.slice(0, MOST_IN_FLIGHT)) context.oracle.expected(asked);
  };
  const [played] = await Promise.all([Promise.all(plans.flatMap((plan) => started.get(plan) ?? [])), prepare()]);
  return played;
}
