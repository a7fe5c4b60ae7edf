import type { MemoryProblem, SourceLine } from '../../run/types.js';
import { count } from '../../shared/text.js';
import type { Site } from '../../source/trace/sites.js';
import { apart, isAt, type Lead, leadAt } from './leads.js';

const TEXT_WRITERS = /^(str|mem|s(n)?printf|gets|fgets|scanf)/;
const POINTER_BYTES = 8;
export const COUNT_THE_BYTES =
  'Work out how many bytes you need. A string needs room for its \\0, and a pointer is not the same size as the thing that it points to.';

/** Of the lines that a checker's report names, those where the mistake mostly is. `sites` are those that ran. */
export function memoryLeads(problem: MemoryProblem, sites: readonly Site[]): Lead[] {
  const { fault, stack, allocatedAt, freedAt, bytes } = problem;
  const at = ([line]: readonly SourceLine[], message: string): Lead[] =>
    line === undefined || line.isLibraryCall ? [] : [leadAt(sites.find((site) => isAt(site, line)) ?? line, message)];
  const size = bytes === undefined ? '' : ` (${count(bytes, 'byte')})`;
  switch (fault) {
    case 'memory-leak':
      return at(stack, `The memory that is never freed${size} comes from here.`);
    case 'use-after-free':
      return apart([
        ...at(freedAt, 'The memory is freed here, and is still used later.'),
        ...at(stack, 'The freed memory is used here.'),
      ]);
    case 'double-free':
      return apart([
        ...at(freedAt, 'The memory is freed here for the first time.'),
        ...at(stack, 'It is freed again here.'),
      ]);
    case 'invalid-free':
      return at(stack, 'What is freed here did not come from malloc.');
    case 'buffer-overflow': {
      const allocation = at(allocatedAt, `This memory${size} seems too small for what the program puts in it.`);
      const access = at(stack, 'This line goes outside the array or string.');
      if (allocation.length > 0 && (access.length === 0 || (sites.length > 0 && isTooSmall(problem, sites))))
        return allocation.map((lead) => ({ ...lead, cause: { hint: COUNT_THE_BYTES } }));
      return access.length > 0 ? apart([...loopPastEnd(stack[0], sites), ...access]) : [];
    }
    default:
      return at(stack, 'The program crashes on this line.');
  }
}

/** A string or a struct that does not fit was given too little room. An index that does not fit is more often wrong itself. */
function isTooSmall(
  { stack: [access], allocatedAt: [allocation], bytes = 0, accessBytes = 0 }: MemoryProblem,
  sites: readonly Site[],
): boolean {
  const codeAt = (line: SourceLine | undefined): Site[] => sites.filter((site) => line && isAt(site, line));
  const writesText = codeAt(access).some(({ calls }) => calls.some((name) => TEXT_WRITERS.test(name)));
  const holdsText = codeAt(allocation).some(({ code }) => !/\*/.test(code.replace(/^.*alloc|sizeof \( char \)/g, '')));
  const isIndexed = codeAt(access).some(({ code }) => code.includes('['));
  const holdsPointers = codeAt(allocation).some(({ code }) => /sizeof \( [\w ]+ \* \)/.test(code));
  const usesStruct =
    (accessBytes > POINTER_BYTES && !writesText) || codeAt(access).some(({ code }) => code.includes('] .'));
  return (writesText && holdsText) || (holdsPointers && usesStruct) || !isIndexed || bytes < POINTER_BYTES;
}

/** The loop around an access whose counter is in the index, if it runs up to a bound and not just below it. */
function loopPastEnd(access: SourceLine | undefined, sites: readonly Site[]): Lead[] {
  const site = sites.find((one) => access && isAt(one, access));
  for (let holder = site; site && holder?.parent !== undefined; ) {
    const parent: number = holder.parent;
    holder = sites.find(({ index }) => index === parent);
    const test = sites.find((one) => one.parent === parent && one.kind === 'loop test');
    const isInIndex = test?.flow.variables.some((name) => site.flow.variables.includes(name));
    if (test && isInIndex && test.code.includes('<='))
      return [leadAt(test, 'This loop seems to go past the end of an array.')];
  }
  return [];
}
