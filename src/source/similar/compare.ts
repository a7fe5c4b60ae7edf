import { sum } from 'es-toolkit';
import { languagesWith } from '../../languages/index.js';
import type { SimilarPair } from '../../shapes/class-report.js';
import { groupsOf, NEVER, type SharedOutput, type Similarity } from '../../shapes/similarity.js';
import { GradeError } from '../../shared/errors.js';
import { groupBy } from '../../shared/lists.js';
import { byCodePoint, oneLine } from '../../shared/text.js';
import type { SourceText } from '../syntax.js';
import { evidenceFor, widespreadIn } from './evidence.js';
import { printsOf, printsOfStarter } from './prints.js';
import { type RankedPair, rank } from './ranking.js';
import { scoreAll } from './scores.js';
import { listedPairs, unbrokenMatches } from './shown.js';
import { thresholdOf } from './threshold.js';

export const MOST_COMPARED = 10000;
/** Work with fewer tokens of its own, and under a quarter of what is usual, has hardly been begun. */
const FEWEST_TOKENS = 16;

/** What one student handed in, or one solution from elsewhere. */
export interface Author {
  name: string;
  sources: readonly SourceText[];
  /** Why there are none. */
  problem?: string;
  /** Their group in the roster. */
  team?: string;
}

export interface SimilarityJob {
  assignment: string;
  students: readonly Author[];
  against: readonly Author[];
  starters: readonly SourceText[];
  sharedOutputs?: (a: string, b: string) => SharedOutput[];
}

export async function compare(comparison: SimilarityJob): Promise<Similarity> {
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
  const threshold = thresholdOf(scores, inClass);
  const teams = authors.map(({ team }) => team);
  const ranking = rank(compared, classSize, (a, b) => (isIdentical(a, b) ? 1 : scores.of(a, b)), threshold, teams);
  const listed = listedPairs(ranking, threshold);
  const matches = unbrokenMatches(ranking, listed);

  const names = authors.map(({ name }) => oneLine(name));
  const nameOf = (at: number): string => names[at] ?? '';
  const named = ({ a, b, score }: RankedPair): SimilarPair => ({ a: nameOf(a), b: nameOf(b), score });
  const whyTooLittle = (at: number): string =>
    prints[at]?.files.length === authors[at]?.sources.length
      ? 'too little beyond the starter'
      : `a source file is not text in ${languagesWith(({ grammar }) => grammar)}, or takes too long to parse`;
  const noSource = `no ${languagesWith(({ grammar }) => grammar)} source`;
  const apart = [
    ...[...students, ...against]
      .filter((one) => !hasSource(one))
      .map(({ name, problem }) => ({ name: oneLine(name), reason: oneLine(problem ?? noSource) })),
    ...names.flatMap((name, at) => (isBegun(at) ? [] : [{ name, reason: whyTooLittle(at) }])),
  ];
  const groups = groupsOf(ranking.pairs.filter(({ score }) => score >= threshold));
  const read = authors.map((author, at) => ({
    ...author,
    sources: author.sources.filter(({ file }) => prints[at]?.files.includes(file)),
  }));
  const studied = { ...comparison, authors: read, prints, scores, isIdentical };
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
    pairs: ranking.pairs.map(named),
    mates: ranking.mates.map(named),
    standings: compared.map((at) => ({
      name: nameOf(at),
      team: teams[at],
      matches: matches[at] ?? 0,
      standingOut: ranking.standingOut[at] ?? 0,
    })),
    spread: ranking.spread,
    threshold,
    isTooShort: threshold === NEVER && inClass.length > 0,
    groups: groups.flatMap(({ members }) =>
      members.length > 2 ? [members.toSorted((low, high) => low - high).map(nameOf)] : [],
    ),
    apart: apart.sort((left, right) => byCodePoint(left.name, right.name)),
    widespread: widespreadIn(studied, classSize),
    ...evidenceFor(listed, ranking.pairs, studied),
  };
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
