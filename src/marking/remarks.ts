import { setTimeout } from 'node:timers/promises';
import type { Listed } from '../build/target.js';
import { grammarOf } from '../languages/index.js';
import type { Remark } from '../shapes/result.js';
import { canParse } from '../source/parser.js';
import { readSources } from '../source/read.js';
import type { Assignment } from '../suite/assignment.js';
import { startersOf } from '../suite/kit.js';

const STYLE_DELAY_MS = 30;

/** The remarks on style that go with a mark. */
export async function styleOf(
  { folder, files }: Pick<Listed, 'folder' | 'files'>,
  assignment: Assignment,
): Promise<Remark[] | undefined> {
  if (assignment.style === false) return undefined;
  // The compiler starts first.
  await setTimeout(STYLE_DELAY_MS);
  const { remarksOn } = await import('../source/style/style.js');
  const sources = readSources(folder, files).filter(({ file }) => grammarOf(file, files));
  if (sources.length === 0 || !(await canParse())) return undefined;
  return remarksOn(sources, startersOf(assignment), assignment.style);
}
