import type { Site } from '../../source/sites.js';
import type { Part } from '../../suite/assignment.js';
import type { Lead } from './leads.js';
import { type Trial, timesRun } from './trials.js';

/** Nothing that ran is wrong in a leak, so the leads are where the part frees, or should. */
export function leadsForLeak(sites: readonly Site[], { functions }: Part, shown: Trial): Lead[] {
  // Only a line that ran shows that its branch of an #if was compiled.
  const ran = sites.filter((_, index) => timesRun(shown, index) > 0);
  const isCompiled = ({ file, branch }: Site): boolean =>
    !branch || ran.some((other) => other.file === file && other.branch === branch);
  const compiled = sites.filter(isCompiled);
  const has = (name: string, call: RegExp): boolean =>
    compiled.some((site) => site.inFunction === name && site.calls.some((one) => call.test(one)));
  const isCleanUp = (name: string): boolean =>
    functions ? functions.includes(name) && !has(name, /alloc$/) : has(name, /^free$/);
  return sites.flatMap((site, index): Lead[] => {
    const lead = (weight: number, message: string): Lead[] => [{ ...site, weight, message }];
    if (!isCompiled(site) || !isCleanUp(site.inFunction)) return [];
    const hasRun = timesRun(shown, index) > 0;
    if (site.kind === 'entry')
      return hasRun
        ? lead(0.5, 'The memory is still there after this function has run.')
        : lead(1.2, 'This function is never called in the example.');
    if (site.calls.includes('free'))
      return lead(1, hasRun ? 'Some memory is freed here, but not all.' : 'This free does not run in the example.');
    return site.kind === 'loop test' ? lead(0.8, 'This loop decides what is freed.') : [];
  });
}
