import { basename, extname } from 'node:path';
import { diffArrays } from 'diff';
import { sourceLanguageOf } from '../languages/index.js';
import type { SourceText } from './syntax.js';

/** Past this, so little of a starter is left that its lines are looked up one by one. */
const MOST_EDITS = 1500;

/** The numbers of the lines that stand as they do in the starter of that name, or else in the likest of its kind. */
export function starterLines({ file, text }: SourceText, starters: readonly SourceText[]): Set<number> {
  const own = text.split('\n').map((line) => line.trim());
  const named = starters.filter((starter) => basename(starter.file).toLowerCase() === basename(file).toLowerCase());
  const kindOf = (name: string): unknown => sourceLanguageOf(name) ?? extname(name).toLowerCase();
  const choices = named.length > 0 ? named : starters.filter((starter) => kindOf(starter.file) === kindOf(file));
  const matches = choices.map((starter) =>
    sharedLines(
      starter.text.split('\n').map((line) => line.trim()),
      own,
    ),
  );
  const weight = (lines: ReadonlySet<number>): number =>
    [...lines].filter((line) => (own[line - 1]?.length ?? 0) > 12).length;
  const [best = new Set<number>()] = matches.sort((left, right) => weight(right) - weight(left));
  // Any two programs share a few lines.
  return named.length > 0 || weight(best) >= 10 ? best : new Set();
}

function sharedLines(starter: string[], own: string[]): Set<number> {
  // A telling line is the starter's wherever it has been moved to.
  const telling = new Set(starter.filter(({ length }) => length > 24));
  const shared = new Set(own.flatMap((line, index) => (telling.has(line) ? [index + 1] : [])));
  const known = new Set(starter);
  const candidates = [...own.entries()].filter(([, line]) => known.has(line));
  let at = 0;
  for (const { added, removed, count } of diffArrays(
    starter,
    candidates.map(([, line]) => line),
    { maxEditLength: MOST_EDITS },
  ) ?? []) {
    if (!added && !removed) for (const [index] of candidates.slice(at, at + count)) shared.add(index + 1);
    if (!removed) at += count;
  }
  return shared;
}
