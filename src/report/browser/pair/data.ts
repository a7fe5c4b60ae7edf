import {
  type Group,
  groupsOf,
  type ListedPair,
  type SimilarPageData,
  type SimilarStanding,
} from '../../../shapes/similarity.js';
import { byId, element } from '../dom.js';

const OTHERS_SHOWN = 30;

export const data: SimilarPageData = JSON.parse(byId('data').textContent ?? '');
const standings = new Map(data.standings.map((standing) => [standing.name, standing]));
export const groups: Group<ListedPair>[] = groupsOf(data.listed.filter(standsOut));
const groupByMember = new Map(groups.flatMap((group) => group.members.map((member) => [member, group])));

/** The closest pairs that do not stand out. */
export const others: ListedPair[] = data.listed
  .filter((pair) => !standsOut(pair) && teamOf(pair) === undefined && !isWithinGroup(pair))
  .slice(0, OTHERS_SHOWN);

export const mates: ListedPair[] = data.listed.filter((pair) => teamOf(pair) !== undefined);

export function standingOf(name: string): SimilarStanding | undefined {
  return standings.get(name);
}

/** Nothing unless both are in it. */
export function teamOf({ a, b }: ListedPair): string | undefined {
  const team = standingOf(a)?.team;
  return team === standingOf(b)?.team ? team : undefined;
}

export function standsOut(pair: ListedPair): boolean {
  return pair.score >= data.threshold && teamOf(pair) === undefined;
}

/** One that is under the bar is never rounded up to it. */
export function scoreOf({ score }: ListedPair): string {
  return (score >= data.threshold ? score : Math.min(score, data.threshold - 0.01)).toFixed(2);
}

export function groupOf(name: string): Group<ListedPair> | undefined {
  return groupByMember.get(name);
}

/** A listed pair beyond these is someone else's closest, and there may be closer ones that are not listed. */
export function matchesOf(name: string): ListedPair[] {
  return data.listed
    .filter((pair) => isIn(pair, name) && teamOf(pair) === undefined)
    .slice(0, standingOf(name)?.matches);
}

export function matesOf(name: string): ListedPair[] {
  return mates.filter((pair) => isIn(pair, name));
}

function isIn({ a, b }: ListedPair, name: string): boolean {
  return a === name || b === name;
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
