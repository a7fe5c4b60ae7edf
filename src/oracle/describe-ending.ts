import { sourceLanguageOf } from '../languages/index.js';
import type { Limit, MemoryProblem, SourceLine, Transcript } from '../run/types.js';
import { count, oneLine } from '../shared/text.js';
import type { Description } from './explainer.js';

const LOOP_HINT = 'Look for a loop whose condition never becomes false.';

const LIMITS: Readonly<Record<Limit, Description>> = {
  cpu: { message: 'The program timed out: it ran for too long, and was stopped.', hint: LOOP_HINT },
  wall: {
    message: 'The program timed out: it waited for too long, and was stopped.',
    hint: 'It may be sleeping, or waiting for something that never comes.',
  },
  output: {
    message: 'The program printed too much output, and was stopped.',
    hint: `${LOOP_HINT} Does yours stop when it is told to, and at the end of the input?`,
  },
  memory: {
    message: 'The program used too much memory, and was stopped.',
    hint: 'Look for a loop that asks for more memory, and never ends.',
  },
  files: { message: 'The program wrote too much to files, and was stopped.', hint: LOOP_HINT },
  processes: { message: 'The program started too many processes, and was stopped.', hint: 'One is enough.' },
};

const SIGNAL_HINTS: Readonly<Record<string, string>> = {
  SIGFPE: 'Look for a / or a % whose right side can be 0.',
};

const MEMORY: Readonly<Record<string, readonly [what: string, hint: string]>> = {
  'use-after-free': [
    'Use after free: the program uses memory that it has already freed',
    'After free, you must not use any pointer to that memory. Is one of them still in use?',
  ],
  'double-free': [
    'Double free: the program frees the same memory twice',
    'Two pointers may point to the same memory. Copying a pointer does not copy what it points to.',
  ],
  'invalid-free': [
    'Invalid free: the program frees something that did not come from malloc',
    'Give free only a pointer that malloc returned. It cannot free a part of that memory, a string in "quotes", or a pointer with no value.',
  ],
  'wrong-delete': [
    'The program frees memory in a way that does not match how it was made',
    'Use delete for new, delete[] for new[], and free for malloc. A base class needs a virtual destructor.',
  ],
  'use-after-return': [
    'The program uses a local variable whose function or block has ended',
    'Memory that you need after a function returns has to come from malloc.',
  ],
  'buffer-overflow': [
    'Overflow: the program goes past the end of an array or string',
    'Check the smallest and the largest value of each index. If it is a string, it also needs room for its \\0.',
  ],
  'overlapping-copy': [
    'The program copies a string onto itself',
    'Check whether the source and the destination can be the same cell.',
  ],
  'stack-overflow': [
    'Stack overflow: function calls go too deep',
    'Look for a function that calls itself with no way to stop.',
  ],
  'null-pointer': [
    'The program crashed because it used a NULL pointer',
    'Check for NULL before you read or compare what a pointer points to.',
  ],
  'bad-pointer': [
    'The program crashed because it used a pointer that does not point to its own memory',
    'Check that the pointer was given a value first. Also, you cannot change a string that is written in "quotes".',
  ],
  'memory-leak': [
    'Memory leak: the program ends without freeing all of its memory',
    'Each malloc needs its own free. Free the things inside first, and then the thing that holds them.',
  ],
};

export function describeMemory({ fault, stack, freedAt, allocatedAt, bytes }: MemoryProblem): Description {
  const [place] = stack;
  const words = MEMORY[fault] ?? [
    'The program misuses memory',
    'If it redirects standard error, take that out to see where.',
  ];
  const inOwnTerms = fault === 'wrong-delete' ? undefined : sourceLanguageOf(place?.file ?? '')?.compiler?.inOwnTerms;
  const [what, hint] = inOwnTerms ? words.map(inOwnTerms) : words;
  const size = bytes === undefined ? '' : ` (${count(bytes, 'byte')})`;
  const by = (line: SourceLine): string =>
    line.isLibraryCall ? 'by the code that the course gives you' : `at ${written(line)}`;
  if (fault === 'memory-leak')
    return {
      fault,
      hint,
      message: place ? `${what}. The memory that is left${size} was allocated ${by(place)}.` : `${what}${size}.`,
    };
  const sentences = [
    place === undefined || place.isLibraryCall ? `${what}.` : `${what}, at ${written(place)}.`,
    place?.isLibraryCall &&
      'It showed up in the code that the course gives you, but that only uses what your code gives it.',
    allocatedAt[0] && `The memory${size} was allocated ${by(allocatedAt[0])}.`,
    freedAt[0] && `It was freed ${by(freedAt[0])}.`,
  ];
  return { fault, hint, message: sentences.filter((sentence) => sentence).join(' ') };
}

/** How a run ended that did not end by its own choice, in a form that is equal for like endings. */
export function signOfEnding({ memoryError, uncaught, ending }: Transcript): string {
  if (uncaught !== undefined) return JSON.stringify([uncaught.name, uncaught.at]);
  return JSON.stringify(ending.kind === 'limit' ? ending : (memoryError?.fault ?? ending));
}

export function describeEnding({ ending, memoryError }: Transcript, isSource: boolean): Description {
  if (ending.kind === 'limit') return LIMITS[ending.limit];
  if (memoryError !== undefined) return describeMemory(memoryError);
  const signal = ending.kind === 'signal' ? ending.signal : undefined;
  const general = isSource
    ? 'Follow your code through the last step of the example.'
    : 'Give grade the source file instead of the executable, and it can often name the line.';
  return {
    message: `The program crashed${signal ? ` (${signal})` : ''}.`,
    hint: SIGNAL_HINTS[signal ?? ''] ?? general,
  };
}

export function written({ file, line, inFunction }: SourceLine): string {
  return `${oneLine(file)}:${line}${inFunction === undefined ? '' : ` in ${inFunction}`}`;
}
