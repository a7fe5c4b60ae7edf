// Compares outputs whose lines may come in any order.

import { byNumbers } from '../../shared/text.js';
import type { Leniency } from './compare.js';
import { findDifference, plainForm } from './compare.js';
import { linesOf } from './smaller.js';

/** Lines that differ in their bytes are compared pair by pair, if there are no more than this. */
const MOST_COMPARED = 1000;

/** The first line that each text has more often than the other. */
export interface UnmatchedLines {
  missing?: string;
  extra?: string;
}

export function unmatchedLines(expected: string, actual: string, leniency: Leniency): UnmatchedLines | undefined {
  const { ignore } = leniency;
  const linesIn = (text: string): string[] =>
    linesOf(text.trimEnd())
      .map((line) => line.trimEnd())
      .filter((line) => line !== '' || !(ignore.includes('blank_lines') || ignore.includes('white_space')));
  const [wanted, shown] = [linesIn(expected), linesIn(actual)];
  const [missing, extra] = [leftOver(wanted, shown, leniency), leftOver(shown, wanted, leniency)];
  if (missing.length !== extra.length && leniency.tolerance === undefined)
    return { missing: missing[0], extra: extra[0] };
  // In the order of their numbers, near values meet.
  const [sortedMissing, sortedExtra] = [missing, extra].map((lines) => lines.toSorted(byNumbers)) as [
    string[],
    string[],
  ];
  const unmatched = sortedMissing.filter((line) => {
    const at = sortedExtra
      .slice(0, missing.length > MOST_COMPARED ? 1 : undefined)
      .findIndex((other) => findDifference(line, other, leniency) === undefined);
    if (at >= 0) sortedExtra.splice(at, 1);
    return at < 0;
  });
  return unmatched.length + sortedExtra.length === 0 ? undefined : { missing: unmatched[0], extra: sortedExtra[0] };
}

/** Those of the lines that the others do not have as often. */
function leftOver(lines: readonly string[], others: readonly string[], leniency: Leniency): string[] {
  const counts = new Map<string, number>();
  const keyOf = (line: string): string => plainForm(line, leniency);
  for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return lines.filter((line) => {
    const left = counts.get(keyOf(line)) ?? 0;
    counts.set(keyOf(line), left - 1);
    return left <= 0;
  });
}
