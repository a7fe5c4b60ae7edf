import type { MemoryProblem, SourceLine } from '../../run/types.js';
import { count } from '../../shared/text.js';
import type { Lead } from './leads.js';
import { seenAt } from './leads.js';

/** The lines that a checker's report names. */
export function memoryLeads({ fault, stack, allocatedAt, freedAt, bytes }: MemoryProblem): Lead[] {
  const at = ([line]: readonly SourceLine[], fact: string): Lead[] =>
    line === undefined || line.isLibraryCall ? [] : [seenAt(line, fact)];
  const size = bytes === undefined ? '' : ` (${count(bytes, 'byte')})`;
  switch (fault) {
    case 'memory-leak':
      return at(stack, `The memory that is never freed${size} comes from here.`);
    case 'use-after-free':
      return [
        ...at(freedAt, 'The memory is freed here, and is still used later.'),
        ...at(stack, 'The freed memory is used here.'),
      ];
    case 'double-free':
      return [...at(freedAt, 'The memory is freed here for the first time.'), ...at(stack, 'It is freed again here.')];
    case 'invalid-free':
      return at(stack, 'What is freed here did not come from malloc.');
    case 'buffer-overflow':
      return [
        ...at(stack, 'This line goes outside the array or string.'),
        ...at(allocatedAt, `The memory that the program goes outside${size} comes from here.`),
      ];
    default:
      return at(stack, 'The program was stopped on this line.');
  }
}
