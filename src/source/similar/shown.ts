import { uniqBy } from 'es-toolkit';
import { groupsOf, LINE_KINDS, type ShownSource } from '../../shapes/similarity.js';
import { oneLine } from '../../shared/text.js';
import type { SourceText } from '../syntax.js';
import type { Side } from './passages.js';
import { PHRASE } from './print.js';
import { CLOSEST, type RankedPair, type Ranking } from './ranking.js';

const HIGHEST = 50;
/** The page holds the code of no more than this, so that it opens quickly. */
const MOST = { pairs: 30000, characters: 16000000 };
const LONGEST_LINE = 300;

/** The pairs that the page lists, the most needed first: those that hold each group together, everyone's closest, and all others that stand out. */
export function listedPairs({ pairs, closest, mates }: Ranking, threshold: number): RankedPair[] {
  const outlying = pairs.filter(({ score }) => score >= threshold);
  const groups = groupsOf(outlying);
  const groupOf = new Map(groups.flatMap((group) => group.members.map((member) => [member, group])));
  const isOfTheRest = ({ a, b }: RankedPair): boolean => !groupOf.has(a) || groupOf.get(a) !== groupOf.get(b);
  const byRank = Array.from({ length: CLOSEST }, (_, at) =>
    closest.flatMap((own) => own[at] ?? []).sort((left, right) => right.score - left.score),
  );
  const all = [
    ...groups.flatMap(({ links }) => links.slice(0, 1)),
    ...pairs.slice(0, HIGHEST),
    ...pairs.filter(isOfTheRest).slice(0, HIGHEST),
    ...groups.toSorted((left, right) => left.links.length - right.links.length).flatMap(({ links }) => links),
    ...byRank.flat(),
  ];
  const needed = uniqBy(all, keyOfPair);
  return uniqBy([...needed, ...outlying, ...mates], keyOfPair).slice(0, Math.max(needed.length, MOST.pairs));
}

/** For each submission, how many of its closest pairs are listed with none missing between them. */
export function unbrokenMatches({ pairs, closest, standingOut }: Ranking, listed: readonly RankedPair[]): number[] {
  const isListed = new Set(listed.map(keyOfPair));
  const matches = closest.map(() => 0);
  const broken = new Set<number>();
  for (const pair of pairs)
    for (const one of [pair.a, pair.b]) {
      if (!isListed.has(keyOfPair(pair))) broken.add(one);
      if (!broken.has(one)) matches[one] = (matches[one] ?? 0) + 1;
    }
  // Below these, the ranking itself may have left a pair out.
  return matches.map((amount, one) => Math.min(amount, Math.max(closest[one]?.length ?? 0, standingOut[one] ?? 0)));
}

function keyOfPair({ a, b }: RankedPair): string {
  return `${a} ${b}`;
}

/** Those of the listed pairs whose code there is room for. */
export function pairsWithRoom(
  listed: readonly RankedPair[],
  sourcesOf: (author: number) => readonly SourceText[],
): Set<RankedPair> {
  const [held, chosen] = [new Set<number>(), new Set<RankedPair>()];
  let room = MOST.characters;
  for (const pair of listed) {
    const added = [pair.a, pair.b].filter((author) => !held.has(author));
    const characters = added.flatMap(sourcesOf).reduce((total, { text }) => total + text.length, 0);
    if (characters > room) continue;
    room -= characters;
    for (const author of added) held.add(author);
    chosen.add(pair);
  }
  return chosen;
}

export function shownSource(
  name: string,
  sources: readonly SourceText[],
  { print, isGiven, shortest }: Side,
): ShownSource {
  const files = sources.map(({ file, text }) => ({ file: oneLine(file), lines: text.split('\n').map(shownLine) }));
  const kinds = new Array<string>(files.reduce((total, { lines }) => total + lines.length, 0)).fill(LINE_KINDS.unread);
  const isComparable = inLongRuns(print.loose, shortest);
  print.lines.forEach((line, at) => {
    if (kinds[line - 1] === LINE_KINDS.own) return;
    if (isGiven[at]) kinds[line - 1] = LINE_KINDS.starter;
    else if (isComparable[at]) kinds[line - 1] = LINE_KINDS.own;
  });
  return { name, files, kinds: kinds.join('') };
}

/** The tokens of the functions that are long enough to hold a passage. */
function inLongRuns(phrases: Uint32Array, shortest: number): Uint8Array {
  const marked = new Uint8Array(phrases.length);
  let start = 0;
  phrases.forEach((phrase, at) => {
    if (phrase !== 0) return;
    const end = at - 1 + PHRASE.loose;
    if (end - start >= shortest) marked.fill(1, start, end);
    start = at + 1;
  });
  return marked;
}

export function shownLine(line: string): string {
  const text = line.replaceAll('\t', '    ').trimEnd();
  const cut = text.length > LONGEST_LINE ? ` \u2026 and ${text.length - LONGEST_LINE} more characters` : '';
  return oneLine(text.slice(0, LONGEST_LINE)) + cut;
}
