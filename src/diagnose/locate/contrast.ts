import type { Site } from '../../source/trace/sites.js';
import type { Trial, Trials } from './trials.js';

/** Running as often as in the example is weaker evidence than running at all. */
const WEIGHT_OF_COUNTS = 0.8;

/** How closely failure goes with what a site did in the example. */
export interface Contrast {
  /** Ochiai's measure, from 0 to 1. */
  weight: number;
  /** In how many of the failing and of the passing trials it did the same. */
  failing: number;
  passing: number;
}

/** Nothing if the site did not run in the example. */
export function contrast({ index }: Site, trials: Trials): Contrast | undefined {
  const contrasts = [0, 1].flatMap((outcome) => {
    const countIn = ({ counts }: Trial): number => counts[2 * index + outcome] ?? 0;
    const inExample = countIn(trials.failing[0]);
    if (inExample === 0) return [];
    return [1, inExample].map((least) => {
      const failing = trials.failing.filter((trial) => countIn(trial) >= least).length;
      const passing = trials.passing.filter((trial) => countIn(trial) >= least).length;
      const ochiai = failing / Math.sqrt(trials.failing.length * (failing + passing));
      return { weight: ochiai * (least > 1 ? WEIGHT_OF_COUNTS : 1), failing, passing };
    });
  });
  return contrasts.sort((left, right) => right.weight - left.weight)[0];
}
