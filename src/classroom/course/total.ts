import { sum } from 'es-toolkit';
import { roundMark } from '../../shared/text.js';
import type { CoursePlan } from './plan.js';

export interface Total {
  /** Absent while a lab that could count has no mark. */
  total?: number;
  /** By lab. */
  isLeftOut: boolean[];
}

/** Each lab's mark times its weight, added up. With `best`, only that many of the highest products count. */
export function totalOf(
  marks: readonly (number | undefined)[],
  { labs, best }: Pick<CoursePlan, 'labs' | 'best'>,
): Total {
  const counting = [...labs.entries()].filter(([, { weight }]) => weight > 0);
  if (counting.some(([at]) => marks[at] === undefined)) return { isLeftOut: labs.map(({ weight }) => weight === 0) };
  const counted = counting
    .map(([at, { weight }]) => ({ at, earned: (marks[at] ?? 0) * weight }))
    .sort((left, right) => right.earned - left.earned)
    .slice(0, best);
  return {
    total: roundMark(sum(counted.map(({ earned }) => earned))),
    isLeftOut: labs.map((_, index) => !counted.some(({ at }) => at === index)),
  };
}

export function highestTotal(plan: Pick<CoursePlan, 'labs' | 'best'>): number {
  const fullMarks = plan.labs.map(({ max }) => max);
  return totalOf(fullMarks, plan).total ?? 0;
}

/** In words from which a student can work out their own total. */
export function totalRuleOf({ labs, best }: CoursePlan): string {
  const counting = labs.filter(({ weight }) => weight > 0);
  const which = best !== undefined && best < counting.length ? `the best ${best} of the labs` : 'the labs';
  const isWeighted = counting.some(({ weight }) => weight !== 1);
  return `The total is the sum of ${which}${isWeighted ? ', after each mark is multiplied by its weight' : ''}.`;
}
