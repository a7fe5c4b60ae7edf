import { type Group, groupsOf, type ListedPair, type SimilarPageData } from '../../../shapes/similarity.js';
import { byId, element } from '../dom.js';

const OTHERS_SHOWN = 30;

export const data: SimilarPageData = JSON.parse(byId('data').textContent ?? '');
export const groups: Group<ListedPair>[] = groupsOf(data.listed.filter(standsOut));
const groupByMember = new Map(groups.flatMap((group) => group.members.map((member) => [member, group])));

/** The closest pairs that do not stand out. */
export const others: ListedPair[] = data.listed
  .filter((pair) => !standsOut(pair) && pair.evidence?.passages.length && !isWithinGroup(pair))
  .slice(0, OTHERS_SHOWN);

export function standsOut({ score }: ListedPair): boolean {
  return score >= data.threshold;
}

/** One that is under the bar is never rounded up to it. */
export function scoreOf(pair: ListedPair): string {
  return (standsOut(pair) ? pair.score : Math.min(pair.score, data.threshold - 0.01)).toFixed(2);
}

export function groupOf(name: string): Group<ListedPair> | undefined {
  return groupByMember.get(name);
}

/** A pair with no passage in common is no match. */
export function matchesOf(name: string): ListedPair[] {
  return data.listed.filter(
    (pair) => (pair.a === name || pair.b === name) && (standsOut(pair) || pair.evidence?.passages.length !== 0),
  );
}

/** A name, with a mark on one that is not of the class. */
export function named(name: string): (Node | string)[] {
  return data.outside.includes(name)
    ? [name, ' ', element('span', { className: 'outside' }, 'from elsewhere')]
    : [name];
}

function isWithinGroup({ a, b }: ListedPair): boolean {
  return groupByMember.has(a) && groupByMember.get(a) === groupByMember.get(b);
}
