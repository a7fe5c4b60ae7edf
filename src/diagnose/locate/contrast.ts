import type { Site } from '../../source/sites.js';
import { type Clue, heaviestFirst } from './leads.js';
import type { Trial, Trials } from './trials.js';

/** Running as often as in the example is weaker evidence than running at all. */
const WEIGHT_OF_COUNTS = 0.9;
/** What passing runs do nearly as often as failing ones says little. */
const USUAL = { share: 0.8, weight: 0.55 };

/** How closely failure goes with what a site did in the example, by Ochiai's measure. Nothing if it did not run there. */
export function contrast(site: Site, index: number, { failing, passing }: Trials): Clue | undefined {
  const clues = [0, 1].flatMap((outcome) => {
    const countIn = ({ counts }: Trial): number => counts[2 * index + outcome] ?? 0;
    const inExample = countIn(failing[0]);
    const did = site.kind.endsWith('test') ? `A test here was ${outcome ? 'true' : 'false'}` : 'This ran';
    return [...new Set([1, inExample])]
      .filter(() => inExample > 0)
      .map((least) => {
        const [bad = 0, good = 0] = [failing, passing].map(
          (trials) => trials.filter((one) => countIn(one) >= least).length,
        );
        const often = least > 1 ? ' as often as in the example' : '';
        const isUsual = good / passing.length >= USUAL.share * (bad / failing.length);
        return {
          weight:
            (bad / Math.sqrt(failing.length * (bad + good))) *
            (least > 1 ? WEIGHT_OF_COUNTS : 1) *
            (isUsual ? USUAL.weight : 1),
          message: `${did}${often} in ${bad} of ${failing.length} failing tries${passing.length === 0 ? '' : `, and ${good} of ${passing.length} passing ones`}.`,
        };
      });
  });
  return clues.sort(heaviestFirst)[0];
}
