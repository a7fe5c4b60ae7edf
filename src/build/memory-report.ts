import { basename } from 'node:path';
import type { Ledger, MemoryProblem, Outcome, SourceLine, Transcript } from '../run/types.js';
import { showBytes } from '../shared/text.js';
import { SANITIZER_EXIT } from './checkers.js';

/** The student's files, by the names that the compiler saw. Unknown for a ready-made executable. */
type Names = ReadonlyMap<string, string> | undefined;

const REPORT_START =
  /^(={60,}\n)?==\d+== ?|(Address|Leak)Sanitizer:DEADLYSIGNAL|={60,}\n==\d+==|^\S[^\n]*: runtime error: index /m;
/** The teaching compiler dcc explains an error in its own words, and then dies of a signal. */
const DCC_REPORT_START = /^.*Runtime error: /m;
const OWN_LINES = /\ngrade-(inside|spoilt|ledger|printed) (\w+)(?: (\d+) (\d+) (\d+))?\n((?: +#.*\n)*)/g;

/** What the heap library, Python and Java say of a file that is not there. Only a plain name is in the program's own folder. */
const MISSING_FILE =
  /(?:grade-missing |No such file or directory: '|(?:FileNotFound|NoSuchFile)Exception: )(?:\.\/)?(\.?\w[\w.-]*)(?:'| \(|$)/gm;
const MISSING_FILE_LINE = /\ngrade-missing .*\n/g;

const ERROR_KINDS: readonly (readonly [RegExp, string])[] = [
  [/AddressSanitizer: heap-use-after-free|Runtime error: .*(after free|been freed)/, 'use-after-free'],
  [/(attempting|Runtime error: .*) double.free|^(free\(\): double free|double free or corruption)/m, 'double-free'],
  [/AddressSanitizer: (alloc-dealloc|new-delete-type)-mismatch/, 'wrong-delete'],
  [/AddressSanitizer: container-overflow/, 'buffer-overflow'],
  [/AddressSanitizer: attempting free on|^(free\(\)|munmap_chunk\(\)): invalid/m, 'invalid-free'],
  [/AddressSanitizer: SEGV[\s\S]*#[0-6] \S+ in (__interceptor_)?free\b/, 'invalid-free'],
  [/AddressSanitizer: stack-use-after-(return|scope)|Runtime error: .*use after return/, 'use-after-return'],
  [/AddressSanitizer: \S+-buffer-(over|under)flow|[Rr]untime error: (index |.*buffer.overflow)/, 'buffer-overflow'],
  // A struct that starts inside a block and ends beyond it.
  [/AddressSanitizer: unknown-crash[\s\S]*-byte region/, 'buffer-overflow'],
  [/^\*\*\* (stack smashing|buffer overflow) detected/m, 'buffer-overflow'],
  [/AddressSanitizer: \S+-param-overlap/, 'overlapping-copy'],
  [/Sanitizer: stack-overflow/, 'stack-overflow'],
  [/Sanitizer: SEGV[\s\S]*points to the zero page|Runtime error: .*NULL/, 'null-pointer'],
  [/Sanitizer: (SEGV|BUS|unknown-crash)/, 'bad-pointer'],
];

/** Separates what the checkers wrote from the program's own standard error. */
export function readMemoryReport(outcome: Outcome, names: Names, isSanitized: boolean): Transcript {
  const { stdout, ending } = outcome;
  const own = readOwnLines(outcome.stderr, names);
  const stderr = outcome.stderr.replace(OWN_LINES, '').replace(MISSING_FILE_LINE, '');
  const died = ending.kind === 'signal' || (isSanitized && ending.kind === 'exit' && ending.code === SANITIZER_EXIT);
  const endedBadly = ending.kind !== 'exit' || ending.code !== 0;
  const start = (REPORT_START.exec(stderr) ?? (endedBadly ? DCC_REPORT_START.exec(stderr) : null))?.index;
  if (start === undefined && !died) return { stdout, stderr, ending, ...own };

  const report = stderr.slice(start ?? 0);
  const transcript: Transcript = { stdout, stderr: stderr.slice(0, start), ending, ...own };
  const fault = ERROR_KINDS.find(([sign]) => sign.test(report))?.[1];
  if (fault !== undefined) return { ...transcript, memoryError: describe(fault, report, names) };
  // A sanitizer ends the program itself, with an exit code, so the crash has to be put back.
  const signal = /ERROR: \w+Sanitizer: (FPE|ILL|ABRT)/.exec(report)?.[1];
  if (signal !== undefined) return { ...transcript, ending: { kind: 'signal', signal: `SIG${signal}` } };
  const isError = /ERROR: AddressSanitizer|Execution stopped in/.test(report) || (died && ending.kind === 'exit');
  return isError ? { ...transcript, memoryError: describe('memory-error', report, names) } : { ...transcript, stderr };
}

function readOwnLines(stderr: string, names: Names): Omit<Transcript, 'stdout' | 'stderr' | 'ending'> {
  const read: ReturnType<typeof readOwnLines> = {};
  if (stderr === '') return read;
  for (const [, name] of stderr.matchAll(MISSING_FILE)) read.missingFile = name;
  const ledger: Ledger = {};
  for (const [, subject, name, bytes, lost, freed, frames = ''] of stderr.matchAll(OWN_LINES)) {
    if (subject === 'inside') read.inside = name;
    else if (subject === 'spoilt') read.spoiltText = name;
    else if (name === 'wrong' || name === 'right')
      read.printedBy = { ...read.printedBy, [name]: sourceLines(frames, names) };
    else if (name === 'frame' || name === 'contents' || name === 'other') {
      const leak = { ...describe('memory-leak', frames, names), lost: Number(lost), freed: Number(freed) };
      ledger[name] = leak.lost > 0 ? { ...leak, bytes: Number(bytes) } : undefined;
      // It comes last, so the ledger is whole.
      if (name === 'other') read.ledger = ledger;
    }
  }
  return read;
}

function describe(fault: string, report: string, names: Names): MemoryProblem {
  const [used = '', allocated = ''] = report.split(/allocated by thread/);
  const [happened = '', freed = ''] = used.split(/freed by thread/);
  const firstStack = (text: string): SourceLine[] =>
    text
      .split('\n\n')
      .map((block) => sourceLines(block, names))
      .find((stack) => stack.length > 0) ?? [];
  const size = /(\d+)-byte region/.exec(report)?.[1];
  return {
    fault,
    stack: firstStack(happened),
    freedAt: firstStack(freed),
    allocatedAt: firstStack(allocated),
    bytes: size === undefined ? undefined : Number(size),
    accessBytes: Number(/^(?:READ|WRITE) of size (\d+)/m.exec(happened)?.[1] ?? 0),
    writes: /^WRITE of size/m.test(happened),
  };
}

function sourceLines(block: string, names: Names): SourceLine[] {
  const forms =
    /#\d+ \S+ in (\S+) (.+?):(\d+)|Execution stopped in (\w+)\(.*\) in (.+?) at line (\d+)|^()(\S.*?):(\d+):\d+: runtime error/gm;
  let isLibraryCall = false;
  return [...block.matchAll(forms)]
    .flatMap((match) => {
      const [name = '', path = '', line] = match.slice(1).filter((group) => group !== undefined);
      const file = name.startsWith('gradeCall_') ? undefined : studentFile(path, names);
      const inFunction = showBytes(name.replace(/^gradeOwn_/, ''), 100) || undefined;
      const place = file === undefined ? [] : [{ file, line: Number(line), inFunction, isLibraryCall }];
      isLibraryCall = file === undefined && (isLibraryCall || (names !== undefined && isOurs(path)));
      return place;
    })
    .slice(0, 8);
}

/** Whether a file that is not the student's was compiled with theirs, and is not one that only passes calls on. */
function isOurs(path: string): boolean {
  return /\.(c|cc|cpp)$/.test(path) && !/sanitizer|sysdeps|\.\.\/|^\.\/\w+\/|(^|\/)grade-/.test(path);
}

function studentFile(path: string, names: Names): string | undefined {
  const text = Buffer.from(path, 'latin1').toString();
  if (/sanitizer|sysdeps|^\?\?/.test(text)) return undefined;
  if (names !== undefined) return [...names].find(([staged]) => `/${text}`.endsWith(`/${staged}`))?.[1];
  // Without the source to go by, whatever is not in the C library or the checker is taken to be the student's.
  const isLibrary = /^(\.\.?\/)+\w+\/|^(csu|libio|string|stdlib|malloc|misc)\//.test(text);
  return isLibrary ? undefined : showBytes(basename(path), 100);
}
