import { diffArrays } from 'diff';
import { groupBy } from '../../shared/lists.js';
import type { Parse } from '../syntax.js';
import type { Site } from './sites.js';
import type { Tracer } from './tracer.js';

/** The sites that stand as they do in the starter, in the same function and order, however they are laid out. */
export function givenSites(own: readonly Site[], starter: string, tracer: Tracer, parse: Parse): Set<Site> {
  const work = { files: [''], beside: [], read: () => starter, parse, isSkipped: () => false };
  const starters = groupBy(tracer.instrument(work)?.sites ?? [], ({ inFunction }) => inFunction);
  const functions = [...groupBy(own, ({ inFunction }) => inFunction)];
  return new Set(functions.flatMap(([name, sites]) => unchanged(starters.get(name) ?? [], sites)));
}

function unchanged(before: Site[], after: Site[]): Site[] {
  const stretches = diffArrays(before, after, { comparator: (left, right) => left.code === right.code });
  // A stretch that both have holds the items of the second.
  return stretches.flatMap(({ added, removed, value }) => (added || removed ? [] : value));
}
