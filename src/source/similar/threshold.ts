import { NEVER } from '../../shapes/similarity.js';
import type { Scores } from './scores.js';

/** In a program of fewer tokens, honest students often write the very same. */
const SHORTEST = 60;
const NEARLY_THE_SAME = 0.99;
/** How far a pair must be on the way from what is usual to 1. Longer programs are less alike by chance. */
const MARGIN = { short: { tokens: 500, share: 0.5 }, long: { tokens: 1500, share: 0.35 } };
const STEPS = 100;

/** The score from which a pair stands out. */
export function thresholdOf({ usualSize, isShort, voices, of }: Scores, students: readonly number[]): number {
  if (isShort) return usualSize < SHORTEST ? NEVER : NEARLY_THE_SAME;
  const { short, long } = MARGIN;
  const length = Math.min(1, Math.max(0, Math.log(usualSize / short.tokens) / Math.log(long.tokens / short.tokens)));
  const margin = short.share + length * (long.share - short.share);

  // What is usual comes from the honest part: pairs that could stand out are left out, and a ring counts as one.
  const weights = new Float64Array(STEPS);
  for (const [at, first] of students.entries())
    for (const second of students.slice(at + 1)) {
      const score = of(first, second);
      const step = Math.floor(score * STEPS);
      if (score < margin) weights[step] = (weights[step] ?? 0) + (voices[first] ?? 0) * (voices[second] ?? 0);
    }
  let left = weights.reduce((total, weight) => total + weight, 0) / 4;
  const lowerQuartile = weights.findIndex((weight) => {
    left -= weight;
    return left <= 0;
  });
  const usual = lowerQuartile / STEPS;
  return Math.round(STEPS * (usual + margin * (1 - usual))) / STEPS;
}
