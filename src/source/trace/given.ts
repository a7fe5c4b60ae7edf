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
  const given = new Set(functions.flatMap(([name, sites]) => unchanged(starters.get(name) ?? [], sites)));
  // A statement that holds the student's code is theirs too, as something may be missing at its end.
  for (const site of own.toReversed()) {
    const holder = site.parent === undefined ? undefined : own[site.parent];
    if (holder !== undefined && !given.has(site)) given.delete(holder);
  }
  return given;
}

function unchanged(before: Site[], after: Site[]): Site[] {
  const stretches = diffArrays(before, after, { comparator: (left, right) => left.code === right.code });
  // A stretch that both have holds the items of the second. What was deleted after its last may belong there again.
  return stretches.flatMap(({ added, removed, value }, at) => {
    if (added || removed) return [];
    const isDeletion = stretches[at + 1]?.removed && !stretches[at + 2]?.added;
    return isDeletion ? value.slice(0, -1) : value;
  });
}
