import { GradeError } from '../../shared/errors.js';
import { byCodePoint, groupBy, oneLine, sum } from '../../shared/text.js';
import { type Evidence, groupsOf, NEVER, type SharedOutput, type Similarity } from '../../similarity.js';
import type { SourceText } from '../parse.js';
import { passagesOf, type Side, sideOf } from './passages.js';
import type { Print } from './print.js';
import { printsOf, printsOfStarter } from './prints.js';
import { highestFirst, type Pair, rank } from './ranking.js';
import { type Scores, scoreAll } from './scores.js';
import { listedPairs, pairsWithRoom, shownLine, shownSource } from './shown.js';
import { thresholdOf } from './threshold.js';
import { widespreadPassage } from './widespread.js';

export const MOST_COMPARED = 10000;
/** Work with fewer tokens of its own, and under a quarter of what is usual, has hardly been begun. */
const FEWEST_TOKENS = 16;

/** What one student handed in, or one solution from elsewhere. */
export interface Author {
  name: string;
  sources: readonly SourceText[];
  /** Why there are none. */
  problem?: string;
}

export interface Comparison {
  assignment: string;
  students: readonly Author[];
  against: readonly Author[];
  starters: readonly SourceText[];
  sharedOutputs?: (a: string, b: string) => SharedOutput[];
}

export async function compare(comparison: Comparison): Promise<Similarity> {
  const { assignment, students, against, starters } = comparison;
  const hasSource = ({ sources }: Author): boolean => sources.length > 0;
  const authors = [...students, ...against].filter(hasSource);
  const classSize = students.filter(hasSource).length;
  if (authors.length > MOST_COMPARED)
    throw new GradeError(
      `There are ${authors.length} submissions to compare, and the limit is ${MOST_COMPARED}. Split them, or in grade mark add --no-similarity.`,
    );
  const prints = await printsOf({ submissions: authors.map(({ sources }) => sources), starters });
  const scores = scoreAll(prints, classSize, await printsOfStarter(starters));

  const fewest = Math.max(1, Math.min(FEWEST_TOKENS, scores.usualSize / 4));
  const isBegun = (at: number): boolean => (scores.sizes[at] ?? 0) >= fewest;
  const compared = [...authors.keys()].filter(isBegun);
  const [inClass, outside] = [compared.filter((at) => at < classSize), compared.filter((at) => at >= classSize)];
  const isIdentical = identicalIn(authors);
  const ranking = rank(compared, classSize, (a, b) => (isIdentical(a, b) ? 1 : scores.of(a, b)));
  const threshold = thresholdOf(scores, inClass);

  const names = authors.map(({ name }) => oneLine(name));
  const nameOf = (at: number): string => names[at] ?? '';
  const apart = [
    ...[...students, ...against]
      .filter((one) => !hasSource(one))
      .map(({ name, problem }) => ({ name: oneLine(name), reason: oneLine(problem ?? 'no C, Java or Python source') })),
    ...names.flatMap((name, at) => (isBegun(at) ? [] : [{ name, reason: 'too little beyond the starter' }])),
  ];
  const groups = groupsOf(ranking.pairs.filter(({ score }) => score >= threshold));
  const studied = { ...comparison, authors, prints, scores, isIdentical };
  return {
    assignment: oneLine(assignment),
    compared: inClass.length,
    against: outside.length,
    names: inClass.map(nameOf),
    outside: {
      names: outside.map(nameOf),
      pairs: sum(ranking.outsideSpread),
      standingOut: sum(ranking.outsideSpread.slice(Math.round(threshold * 100))),
    },
    pairs: ranking.pairs.map(({ a, b, score }) => ({ a: nameOf(a), b: nameOf(b), score })),
    spread: ranking.spread,
    threshold,
    isTooShort: threshold === NEVER && inClass.length > 0,
    groups: groups.flatMap(({ members }) =>
      members.length > 2 ? [members.toSorted((low, high) => low - high).map(nameOf)] : [],
    ),
    apart: apart.sort((left, right) => byCodePoint(left.name, right.name)),
    widespread: widespreadIn(studied, classSize),
    ...evidenceFor(listedPairs(ranking, threshold), ranking.pairs, studied),
  };
}

interface Studied extends Comparison {
  authors: readonly Author[];
  prints: readonly Print[];
  scores: Scores;
  isIdentical(a: number, b: number): boolean;
}

function identicalIn(authors: readonly Author[]): (a: number, b: number) => boolean {
  const textOf = (at: number): string | undefined =>
    authors[at]?.sources
      .map(({ text }) => text)
      .sort()
      .join('\0');
  const firstWithText: (number | undefined)[] = new Array(authors.length);
  for (const same of groupBy([...authors.keys()], textOf).values()) for (const at of same) firstWithText[at] = same[0];
  return (a, b) => firstWithText[a] === firstWithText[b];
}

function widespreadIn({ authors, prints, scores }: Studied, classSize: number): Similarity['widespread'] {
  const found = widespreadPassage(prints.slice(0, classSize), scores.widespread);
  const author = authors[found?.holder ?? -1];
  if (found === undefined || author === undefined) return undefined;
  const all = author.sources.flatMap(({ text }) => text.split('\n'));
  const isBetween = (line: number): boolean => found.lines.includes(line - 1) && /^\W*$/.test(all[line - 1] ?? '');
  const lines = all.filter((_, at) => found.lines.includes(at + 1) || isBetween(at + 1)).map(shownLine);
  return { students: found.students, name: oneLine(author.name), lines };
}

function evidenceFor(
  listed: readonly Pair[],
  ranked: readonly Pair[],
  { authors, prints, scores, isIdentical, sharedOutputs }: Studied,
): Pick<Similarity, 'listed' | 'evidence' | 'sources'> {
  const nameOf = (at: number): string => authors[at]?.name ?? '';
  const sourcesOf = (at: number): readonly SourceText[] => authors[at]?.sources ?? [];
  const shown = pairsWithRoom(listed, sourcesOf);
  const sides = new Map<number, Side>();
  for (const at of new Set([...shown].flatMap(({ a, b }) => [a, b]))) {
    const print = prints[at];
    if (print !== undefined) sides.set(at, sideOf(print, scores.given));
  }
  const evidence = new Map<string, Evidence>();
  for (const { a, b } of shown) {
    const [one, other] = [sides.get(a), sides.get(b)];
    evidence.set(`${a} ${b}`, {
      isIdentical: isIdentical(a, b),
      passages: one && other ? passagesOf(one, other, scores.isShort) : [],
      outputs: sharedOutputs?.(nameOf(a), nameOf(b)) ?? [],
    });
  }
  const evidenceOf = ({ a, b }: Pair): Evidence | undefined => evidence.get(`${a} ${b}`);
  const firstWithout = ranked.findIndex((pair) => evidenceOf(pair) === undefined);
  return {
    listed: listed.toSorted(highestFirst).map((pair) => ({
      a: oneLine(nameOf(pair.a)),
      b: oneLine(nameOf(pair.b)),
      score: pair.score,
      evidence: evidenceOf(pair),
    })),
    evidence: ranked.slice(0, firstWithout < 0 ? undefined : firstWithout).flatMap((pair) => evidenceOf(pair) ?? []),
    sources: [...sides].map(([at, side]) => shownSource(oneLine(nameOf(at)), sourcesOf(at), side)),
  };
}
