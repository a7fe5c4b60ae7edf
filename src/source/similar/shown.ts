import { groupsOf, LINE_KINDS, type ShownSource } from '../../shapes/similarity.js';
import { oneLine } from '../../shared/text.js';
import type { SourceText } from '../syntax.js';
import type { Side } from './passages.js';
import { PHRASE } from './print.js';
import { CLOSEST, type RankedPair, type Ranking } from './ranking.js';

const HIGHEST = 50;
/** The page holds the code of no more than this, so that it opens quickly. */
const MOST = { pairs: 3000, characters: 16000000 };
const LONGEST_LINE = 300;

/** The pairs that the page lists, the most needed first: those that hold each group together, and everyone's closest. */
export function listedPairs({ pairs, closest }: Ranking, threshold: number): RankedPair[] {
  const groups = groupsOf(pairs.filter(({ score }) => score >= threshold));
  const byRank = Array.from({ length: CLOSEST }, (_, at) =>
    closest.flatMap((own) => own[at] ?? []).sort((left, right) => right.score - left.score),
  );
  const all = [
    ...groups.flatMap(({ links }) => links.slice(0, 1)),
    ...pairs.slice(0, HIGHEST),
    ...groups.toSorted((left, right) => left.links.length - right.links.length).flatMap(({ links }) => links),
    ...byRank.flat(),
  ];
  return [...new Map(all.map((pair) => [`${pair.a} ${pair.b}`, pair])).values()];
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
    if (characters > room || chosen.size === MOST.pairs) continue;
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
