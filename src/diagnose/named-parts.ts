import { uniq } from 'es-toolkit';
import { oneLine } from '../shared/text.js';
import type { Part } from '../suite/assignment.js';

/** For a sentence, as in "parts 1, 2 and 4". */
export function namedParts(parts: readonly Part[]): string {
  const ids = uniq(parts).map(({ id }) => oneLine(id));
  return ids.length === 1 ? `part ${ids[0]}` : `parts ${ids.slice(0, -1).join(', ')} and ${ids.at(-1)}`;
}
