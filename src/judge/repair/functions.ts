import { difference } from 'es-toolkit';
import type { Site } from '../../source/trace/sites.js';
import type { Part } from '../../suite/assignment.js';
import { MAIN } from '../fairness/owner.js';

/** The functions that a part names with all that they call, and the same for main. Neither goes into another part's. */
export function functionsOfPart(
  parts: readonly Part[],
  { functions: named = [] }: Part,
  sites: readonly Site[],
): Record<'own' | 'ofMain', ReadonlySet<string>> {
  const all = new Set(sites.map(({ inFunction }) => inFunction));
  // A program need not have the starter's functions, and not every language says what its sites call.
  const isFollowed = named.some((name) => all.has(name)) && sites.some(({ calls }) => calls.length > 0);
  if (!isFollowed) return { own: all, ofMain: all };
  const foreign = difference(
    parts.flatMap(({ functions = [] }) => functions),
    named,
  );
  const calledBy = (roots: readonly string[]): Set<string> => {
    const reached = new Set(roots);
    for (const name of reached)
      for (const { calls } of sites.filter(({ inFunction }) => inFunction === name))
        for (const called of difference(calls, foreign)) reached.add(called);
    return reached;
  };
  return { own: calledBy(named), ofMain: calledBy([MAIN]) };
}
