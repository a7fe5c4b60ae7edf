import { difference } from 'es-toolkit';
import type { Site } from '../../source/trace/sites.js';
import type { Assignment, Part } from '../../suite/assignment.js';

const WEIGHTS = { own: 1, main: 0.7, foreign: 0.35 };

export interface PartReach {
  /** How likely a function is to hold a slip of the part. It is 1 for those that it names, and all that they call. */
  (name: string | undefined): number;
  isNamed(name: string): boolean;
}

export function reachOf({ parts }: Assignment, part: Part, sites: readonly Site[]): PartReach {
  const named = part.functions ?? [];
  const foreign = parts.flatMap(({ functions = [] }) => functions).filter((name) => !named.includes(name));
  const callsIn = (name: string): string[] => sites.flatMap((site) => (site.inFunction === name ? site.calls : []));
  const calledBy = (roots: readonly string[]): Set<string> => {
    const reached = new Set(roots);
    for (const name of reached) for (const called of difference(callsIn(name), foreign)) reached.add(called);
    return reached;
  };
  const ofMain = calledBy(['main']);
  // A program need not have the starter's functions.
  const own = named.some((name) => ofMain.has(name)) ? calledBy(named) : ofMain;
  const weight = (name = ''): number =>
    named.length === 0 || own.has(name) ? WEIGHTS.own : ofMain.has(name) ? WEIGHTS.main : WEIGHTS.foreign;
  return Object.assign(weight, { isNamed: (name: string) => named.includes(name) });
}
