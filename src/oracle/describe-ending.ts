import { sourceLanguageOf } from '../languages/index.js';
import type { Limit, MemoryProblem, SourceLine, Transcript } from '../run/types.js';
import { KIB } from '../shared/files.js';
import { count, oneLine } from '../shared/text.js';
import type { Description } from './explainer.js';

/** None has a hint: a run that is stopped does not show whether it would have ended. */
const LIMITS: Readonly<Record<Limit, string>> = {
  cpu: 'The program timed out: it ran for too long, and was stopped.',
  wall: 'The program timed out: it waited for too long, and was stopped.',
  output: 'The program printed too much output, and was stopped.',
  memory: 'The program used too much memory, and was stopped.',
  files: 'The program wrote too much to files, and was stopped.',
  processes: 'The program started too many processes or threads, and was stopped.',
};

const SIGNAL_HINTS: Readonly<Record<string, string>> = {
  SIGFPE: 'Look for a / or a % whose right side can be 0.',
};

/** What the checker saw, and the rule that this breaks. A fault that has several causes has no hint. */
const MEMORY: Readonly<Record<string, readonly [what: string, hint?: string]>> = {
  'use-after-free': [
    'Use after free: the program uses memory that it has already freed',
    'After free, you must not use any pointer to that memory.',
  ],
  'double-free': [
    'Double free: the program frees the same memory twice',
    'Memory can be freed only once, however many pointers point to it.',
  ],
  'invalid-free': [
    'Invalid free: the program frees something that did not come from malloc',
    'Give free only a pointer that malloc returned. It cannot free a part of that memory, a string in "quotes", or a pointer with no value.',
  ],
  'wrong-delete': [
    'The program frees memory in a way that does not match how it was made',
    'Use delete for new, delete[] for new[], and free for malloc. A base class needs a virtual destructor.',
  ],
  'use-after-return': ['The program uses memory that belonged to a function which has returned'],
  'outside-variable': ['The program uses memory that belongs to no variable at that moment'],
  'buffer-overflow': ['Overflow: the program goes outside an array, a string or a block of memory'],
  'overlapping-copy': ['The program copies between two pieces of memory that overlap'],
  'stack-overflow': ['Stack overflow: the program runs out of room for its calls and their local variables'],
  'null-pointer': ['The program crashed because it used a NULL pointer, or an address very near to NULL'],
  'bad-pointer': ['The program crashed because it read or wrote memory where that is not allowed'],
  'memory-leak': ['Memory leak: the program ends without freeing all of its memory', 'Each malloc needs its own free.'],
};

export function describeMemory({ fault, stack, freedAt, allocatedAt, bytes }: MemoryProblem): Description {
  const [place] = stack;
  const words = MEMORY[fault] ?? ['The program misuses memory'];
  const inOwnTerms = fault === 'wrong-delete' ? undefined : sourceLanguageOf(place?.file ?? '')?.compiler?.inOwnTerms;
  const [what, hint] = words.map((text) => text && (inOwnTerms?.(text) ?? text));
  const size = bytes === undefined ? '' : ` (${count(bytes, 'byte')})`;
  const by = (line: SourceLine): string =>
    line.isLibraryCall ? 'by the code that the course gives you' : `at ${written(line)}`;
  if (fault === 'memory-leak')
    return {
      fault,
      hint,
      message: place ? `${what}${size}. The first block that is left was allocated ${by(place)}.` : `${what}${size}.`,
    };
  const sentences = [
    place === undefined || place.isLibraryCall ? `${what}.` : `${what}, at ${written(place)}.`,
    place?.isLibraryCall && `It showed up in the code that the course gives you, in a call at ${written(place)}.`,
    fault === 'stack-overflow' && describeRecursion(stack),
    allocatedAt[0] && `The memory${size} was allocated ${by(allocatedAt[0])}.`,
    freedAt[0] && `It was freed ${by(freedAt[0])}.`,
  ];
  return { fault, hint, message: sentences.filter((sentence) => sentence).join(' ') };
}

/** Nothing unless the stack shows it, as one large array overflows a stack too. */
function describeRecursion(stack: readonly SourceLine[]): string | undefined {
  const calls = stack.map(written);
  const repeated = calls.find((call, depth) => calls.indexOf(call) < depth);
  return repeated && `The call at ${repeated} was made again before it had returned.`;
}

/** How a run ended that did not end by its own choice, in a form that is equal for like endings. */
export function signOfEnding({ memoryError, uncaught, ending }: Transcript): string {
  if (uncaught !== undefined) return JSON.stringify([uncaught.name, uncaught.at]);
  if (ending.kind === 'limit' || memoryError === undefined) return JSON.stringify(ending);
  const [place] = memoryError.stack;
  return JSON.stringify([memoryError.fault, place?.isLibraryCall ? undefined : place]);
}

export function describeEnding(transcript: Transcript, isSource: boolean): Description {
  const { ending, memoryError } = transcript;
  if (ending.kind === 'limit' && ending.limit === 'output' && isAnswerTooLong(transcript))
    return { message: 'The value that the function returns, or leaves in an argument, is far too long.' };
  if (ending.kind === 'limit') return { message: LIMITS[ending.limit] };
  if (memoryError !== undefined) return describeMemory(memoryError);
  const signal = ending.kind === 'signal' ? ending.signal : undefined;
  const general = isSource
    ? undefined
    : 'Give grade the source file instead of the executable, and it can often name the line.';
  return {
    message: `The program crashed${signal ? ` (${signal})` : ''}.`,
    hint: SIGNAL_HINTS[signal ?? ''] ?? general,
  };
}

/** A call's answer counts towards the limit on output, which is never as low as what this one printed. */
function isAnswerTooLong({ loading, stdout, stderr, reads = [] }: Transcript): boolean {
  return loading?.isFinished === true && stdout.length + stderr.length + reads.length < KIB;
}

export function written({ file, line, inFunction }: SourceLine): string {
  return `${oneLine(file)}:${line}${inFunction === undefined ? '' : ` in ${inFunction}`}`;
}
