import { sum } from 'es-toolkit';
import type { SimilarPair } from '../shapes/class-report.js';
import { type Group, groupsOf, rangeOf, type Similarity } from '../shapes/similarity.js';
import { groupBy } from '../shared/lists.js';
import { count, someOf } from '../shared/text.js';
import { inertInLog } from './github.js';
import { indent, wrap } from './plain.js';

export const NO_VERDICT = 'A score is a reason to read two programs. It does not say that anyone copied, or who.';
const GROUPS_SHOWN = 10;
const NAMES_SHOWN = 6;

export function toSimilarSummary(similarity: Similarity): string {
  const { pairs, threshold, apart } = similarity;
  const lines = [
    ...wrap(overviewOf(similarity)),
    ...indent(groupLines(pairs.filter(({ score }) => score >= threshold))),
    ...notesOn(similarity).flatMap((note) => wrap(note)),
    ...[...groupBy(apart, ({ reason }) => reason)].flatMap(([reason, all]) =>
      wrap(`Not compared (${reason}): ${someOf(all.map(({ name }) => name))}.`),
    ),
    ...wrap(NO_VERDICT),
  ];
  return inertInLog(`${lines.join('\n')}\n`);
}

export function overviewOf({ compared, against, outside, spread, threshold, isTooShort, mates }: Similarity): string {
  const standing = (amount: number): string => `${amount || 'none'} ${amount > 1 ? 'stand' : 'stands'} out`;
  const outlying = sum(spread.slice(Math.round(threshold * 100)));
  const inClass = isTooShort
    ? ''
    : `, of which ${standing(outlying)} from the class, at ${threshold.toFixed(2)} or more`;
  const elsewhere =
    against > 0
      ? ` With ${count(against, 'source')} from elsewhere: ${count(outside.pairs, 'more pair')}, of which ${standing(outside.standingOut)}.`
      : '';
  const ofTeams = mates.length > 0 ? ` That leaves aside ${count(mates.length, 'pair')} of team mates.` : '';
  return `Compared ${count(compared, 'submission')}: ${count(sum(spread), 'pair')}${inClass}.${elsewhere}${ofTeams}`;
}

export function notesOn({ isTooShort, widespread, compared }: Similarity, { isOnPage = false } = {}): string[] {
  const tooShort =
    'This exercise is too short for likeness to mean much: honest students often write the same program. The pairs are ranked, but none stands out.';
  const shared = `${widespread?.students} of the ${compared} students have all or nearly all of one long passage${isOnPage ? '' : ', which similar.html shows'}. If it was given out, save it in a file and run grade similar with --starter FILE. If not, they may have one source.`;
  return [...(isTooShort ? [tooShort] : []), ...(widespread ? [shared] : [])];
}

/** A ring is one line. */
export function groupLines(pairs: readonly SimilarPair[]): string[] {
  const groups = groupsOf(pairs);
  const lines = groups.slice(0, GROUPS_SHOWN).map((group) => `${rangeOf(group)}  ${titleOfGroup(group)}`);
  return groups.length > GROUPS_SHOWN ? [...lines, `and ${groups.length - GROUPS_SHOWN} more`] : lines;
}

export function titleOfGroup({ members, links: [first] }: Group<SimilarPair>): string {
  if (members.length === 2) return `${first?.a} and ${first?.b}`;
  return `a group of ${members.length}, linked pair by pair: ${someOf(members.toSorted(), NAMES_SHOWN)}`;
}
