import { diffArrays } from 'diff';
import { groupBy } from '../../shared/lists.js';
import { macrosIn } from '../c-names.js';
import type { Parse } from '../syntax.js';
import { instrument } from './instrument.js';
import { type Site, Sites } from './sites.js';

/** The sites that stand as they do in the starter, in the same function and order, however they are laid out. */
export function givenSites(own: readonly Site[], starter: string, parse: Parse): Set<Site> {
  const sites = new Sites();
  const root = parse(starter);
  if (root) instrument(root, { sites, macros: macrosIn(''), file: '', isPlain: false });
  const starters = groupBy(sites.all, ({ inFunction }) => inFunction);
  const given = new Set<Site>();
  for (const [name, ofFunction] of groupBy(own, ({ inFunction }) => inFunction)) {
    const codes = (list: readonly Site[]): string[] => list.map(({ code }) => code);
    let at = 0;
    for (const { added, removed, count } of diffArrays(codes(starters.get(name) ?? []), codes(ofFunction))) {
      if (!added && !removed) for (const site of ofFunction.slice(at, at + count)) given.add(site);
      if (!removed) at += count;
    }
  }
  return given;
}
