import type { Passage } from '../../shapes/similarity.js';
import { PHRASE, type Print } from './print.js';

/** In tokens. */
const SHORTEST = { long: 12, short: 6 };
/** A shorter stretch can be like the starter by chance. */
const SHORTEST_GIVEN = 16;
const WIDEST_GAP = 10;
/** A phrase that one program repeats so often says nothing of where a passage lies. */
const MOST_REPEATS = 40;

/** A print, and which of its tokens are the starter's. */
export interface Side {
  print: Print;
  isGiven: Uint8Array;
  /** The fewest tokens that make a passage. */
  shortest: number;
}

interface Match {
  a: number;
  b: number;
  endA: number;
  endB: number;
}

type RankedMatch = Match & { rank: number };

export function sideOf(print: Print, given: ReadonlySet<number>, isShort: boolean): Side {
  const isGiven = new Uint8Array(print.lines.length);
  let start = 0;
  print.strict.forEach((phrase, at) => {
    if (phrase === 0 || !given.has(phrase)) start = at + 1;
    else if (at + PHRASE.strict - start >= SHORTEST_GIVEN) isGiven.fill(1, start, at + PHRASE.strict);
  });
  return { print, isGiven, shortest: isShort ? SHORTEST.short : SHORTEST.long };
}

/** The stretches that two submissions share, in the order of the first. The longest claim their tokens first. */
export function passagesOf(one: Side, other: Side): Passage[] {
  const [takenA, takenB] = [one.isGiven.slice(), other.isGiven.slice()];
  const { shortest } = one;
  const matches: Match[] = [];
  for (const { a, b, endA } of runsOf(one.print, other.print, shortest - PHRASE.loose + 1)) {
    let start = a;
    for (let at = a; at <= endA; at++) {
      if (at < endA && !takenA[at] && !takenB[at - a + b]) continue;
      if (at - start >= PHRASE.loose) {
        matches.push({ a: start, b: start - a + b, endA: at, endB: at - a + b });
        takenA.fill(1, start, at);
        takenB.fill(1, start - a + b, at - a + b);
      }
      start = at + 1;
    }
  }
  return joined(matches.sort((left, right) => left.a - right.a))
    .filter((pieces) => (pieces.at(-1)?.endA ?? 0) - (pieces[0]?.a ?? 0) >= shortest)
    .flatMap((pieces) => linesOf(pieces, one.print, other.print))
    .sort((left, right) => left[0] - right[0]);
}

/** Every longest run of at least `fewest` equal phrases. Of two as long, the more exact comes first. */
function runsOf(one: Print, other: Print, fewest: number): Match[] {
  const [here, there] = [one.loose, other.loose];
  const { first, next, mask } = chainsOf(there);
  const runs: RankedMatch[] = [];
  // A run that is long enough holds one of these places, and is taken at the first that it holds.
  for (let at = 0; at < here.length; at += fewest) {
    let place = first[(here[at] ?? 0) & mask] ?? -1;
    for (let tried = 0; place >= 0 && tried < MOST_REPEATS; tried++, place = next[place] ?? -1) {
      const run = here[at] === there[place] && runThrough(one, other, at, place - at, fewest);
      if (run) runs.push(run);
    }
  }
  return runs.sort((left, right) => right.rank - left.rank);
}

/** Nothing if it is too short, or was found at an earlier place. */
function runThrough(one: Print, other: Print, at: number, shift: number, fewest: number): RankedMatch | undefined {
  const isEqual = (place: number): boolean =>
    Boolean(one.loose[place]) && one.loose[place] === other.loose[place + shift];
  let [a, end] = [at, at + 1];
  while (at - a < fewest && isEqual(a - 1)) a--;
  if (at - a === fewest) return undefined;
  while (isEqual(end)) end++;
  if (end - a < fewest) return undefined;
  let rank = end - a;
  for (let step = a; step < end; step++) if (one.strict[step] === other.strict[step + shift]) rank++;
  const endA = end - 1 + PHRASE.loose;
  return { a, b: a + shift, endA, endB: endA + shift, rank };
}

/** A hash table of places: `first` by the low bits of a phrase, and then `next` by place. */
function chainsOf(phrases: Uint32Array): { first: Int32Array; next: Int32Array; mask: number } {
  const mask = 2 ** Math.ceil(Math.log2(2 * phrases.length + 2)) - 1;
  const [first, next] = [new Int32Array(mask + 1).fill(-1), new Int32Array(phrases.length)];
  for (let at = phrases.length - 1; at >= 0; at--) {
    const phrase = phrases[at] ?? 0;
    if (phrase === 0) continue;
    next[at] = first[phrase & mask] ?? -1;
    first[phrase & mask] = at;
  }
  return { first, next, mask };
}

/** An edit of a few tokens does not end a passage. */
function joined(matches: readonly Match[]): Match[][] {
  const all: Match[][] = [];
  for (const match of matches) {
    const last = all.at(-1)?.at(-1);
    const gaps = last ? [match.a - last.endA, match.b - last.endB] : [];
    if (last && gaps.every((gap) => gap >= 0 && gap <= WIDEST_GAP)) all.at(-1)?.push(match);
    else all.push([match]);
  }
  return all;
}

/** A passage that runs through a helper lies in several places. */
function linesOf(pieces: readonly Match[], one: Print, other: Print): Passage[] {
  const byHomes = new Map<number, { passage: Passage; tokens: number; isExact: boolean }>();
  for (const { a, b, endA } of pieces)
    for (let step = 0; a + step < endA; step++) {
      const lineA = one.lines[a + step] ?? 0;
      const lineB = other.lines[b + step] ?? 0;
      const homes = (one.homes[a + step] ?? 0) * 2 ** 24 + (other.homes[b + step] ?? 0);
      const found = byHomes.get(homes) ?? { passage: [lineA, lineA, lineB, lineB], tokens: 0, isExact: false };
      const { passage } = found;
      if (found.tokens++ === 0) byHomes.set(homes, found);
      found.isExact ||=
        found.tokens >= PHRASE.brief &&
        one.brief[a + step + 1 - PHRASE.brief] === other.brief[b + step + 1 - PHRASE.brief];
      passage[0] = Math.min(passage[0], lineA);
      passage[1] = Math.max(passage[1], lineA);
      passage[2] = Math.min(passage[2], lineB);
      passage[3] = Math.max(passage[3], lineB);
    }
  // A few tokens at the edge of a match are often alike only by chance.
  const found = [...byHomes.values()];
  const isSure = ({ tokens, isExact }: (typeof found)[number]): boolean =>
    found.length === 1 || (isExact && tokens >= PHRASE.loose);
  return found.filter(isSure).map(({ passage }) => passage);
}
