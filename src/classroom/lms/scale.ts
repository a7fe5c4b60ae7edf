import { roundMark } from '../../shared/text.js';
import { parseNumber } from '../marks/csv.js';
import type { GradebookEntry } from './gradebook.js';

/** The cell for a mark, in a gradebook that states this total. Nothing when no mark can be right there. */
export function scaled(
  { mark, max }: GradebookEntry,
  total: string | undefined,
  file: string,
  problems: Set<string>,
): string | undefined {
  const outOf = total === undefined ? max : parseNumber(total);
  if (total === undefined)
    problems.add(
      `The gradebook states no total, so ${file} has the marks out of ${max}. Check that the assignment is out of ${max} there too.`,
    );
  else if (!outOf)
    problems.add(
      'The gradebook gives no maximum for this assignment, so no mark is filled in. Set one, and export it again.',
    );
  else if (outOf !== max) problems.add(`The gradebook is out of ${outOf}, so ${file} scales the marks from ${max}.`);
  return outOf ? String(roundMark((mark * outOf) / max)) : undefined;
}
