import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { toSimilarPage } from '../../report/html/similar-page.js';
import type { Similarity } from '../../shapes/similarity.js';
import { writeAtomically } from '../../shared/files.js';
import { inertCell } from '../marks/csv.js';

export const SIMILAR_FILES = ['similar.csv', 'similar.html'] as const;

/** In a marks folder, the page leads back to the class page. */
export function writeSimilarity(out: string, similarity: Similarity, isMarksFolder: boolean): void {
  const [sheet, page] = SIMILAR_FILES;
  // There are far more pairs than names, so each name is quoted once.
  const cells = new Map<string, string>();
  const cellOf = (name: string): string => {
    const cell = cells.get(name) ?? stringify([[inertCell(name)]], { eof: false });
    cells.set(name, cell);
    return cell;
  };
  const pairs = [...similarity.pairs, ...similarity.mates].sort((left, right) => right.score - left.score);
  const rows = pairs.map(({ a, b, score }) => `${cellOf(a)},${cellOf(b)},${score.toFixed(4)}\n`);
  writeAtomically(join(out, sheet), `a,b,score\n${rows.join('')}`);
  writeAtomically(join(out, page), toSimilarPage(similarity, isMarksFolder));
}
