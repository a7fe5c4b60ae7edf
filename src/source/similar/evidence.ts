import type { LikenessEvidence, SharedOutput, Similarity } from '../../shapes/similarity.js';
import { oneLine } from '../../shared/text.js';
import type { SourceText } from '../syntax.js';
import { passagesOf, type Side, sideOf } from './passages.js';
import type { Print } from './print.js';
import { highestFirst, type RankedPair } from './ranking.js';
import type { Scores } from './scores.js';
import { pairsWithRoom, shownLine, shownSource } from './shown.js';
import { widespreadPassage } from './widespread.js';

const GAP = '[lines that are no part of it]';

export interface ComparedWork {
  authors: readonly { name: string; sources: readonly SourceText[] }[];
  sharedOutputs?: (a: string, b: string) => SharedOutput[];
  prints: readonly Print[];
  scores: Scores;
  isIdentical(a: number, b: number): boolean;
}

export function widespreadIn({ authors, prints, scores }: ComparedWork, classSize: number): Similarity['widespread'] {
  const found = widespreadPassage(prints.slice(0, classSize), scores.widespread);
  const author = authors[found?.holder ?? -1];
  if (found === undefined || author === undefined) return undefined;
  const all = author.sources.flatMap(({ text }) => text.split('\n'));
  const isBetween = (line: number): boolean => found.lines.includes(line - 1) && /^\W*$/.test(all[line - 1] ?? '');
  const numbers = all.flatMap((_, at) => (found.lines.includes(at + 1) || isBetween(at + 1) ? [at + 1] : []));
  // A helper's lines are read in the place of its call, so one passage can lie in several places.
  const lines = numbers.flatMap((line, at) => [
    ...(at > 0 && numbers[at - 1] !== line - 1 ? [GAP] : []),
    shownLine(all[line - 1] ?? ''),
  ]);
  return { students: found.students, name: oneLine(author.name), lines };
}

export function evidenceFor(
  listed: readonly RankedPair[],
  ranked: readonly RankedPair[],
  { authors, prints, scores, isIdentical, sharedOutputs }: ComparedWork,
): Pick<Similarity, 'listed' | 'evidence' | 'sources'> {
  const nameOf = (at: number): string => authors[at]?.name ?? '';
  const sourcesOf = (at: number): readonly SourceText[] => authors[at]?.sources ?? [];
  const shown = pairsWithRoom(listed, sourcesOf);
  const sides = new Map<number, Side>();
  for (const at of new Set([...shown].flatMap(({ a, b }) => [a, b]))) {
    const print = prints[at];
    if (print !== undefined) sides.set(at, sideOf(print, scores.given, scores.isShort));
  }
  const evidence = new Map<string, LikenessEvidence>();
  for (const { a, b } of shown) {
    const [one, other] = [sides.get(a), sides.get(b)];
    evidence.set(`${a} ${b}`, {
      isIdentical: isIdentical(a, b),
      passages: one && other ? passagesOf(one, other) : [],
      outputs: sharedOutputs?.(nameOf(a), nameOf(b)) ?? [],
    });
  }
  const evidenceOf = ({ a, b }: RankedPair): LikenessEvidence | undefined => evidence.get(`${a} ${b}`);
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
