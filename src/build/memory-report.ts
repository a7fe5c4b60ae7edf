import { basename } from 'node:path';
import { LANGUAGES, sourceLanguageOf } from '../languages/index.js';
import type { Ledger, MemoryProblem, Outcome, SourceLine, Transcript } from '../run/types.js';
import { showBytes } from '../shared/text.js';
import { SANITIZER_EXIT } from './checkers.js';
import type { StagedNames } from './program.js';

const REPORT_START =
  /^(={60,}\n)?==\d+== ?|(Address|Leak)Sanitizer:DEADLYSIGNAL|={60,}\n==\d+==|^\S[^\n]*: runtime error: index /m;
/** The teaching compiler dcc explains an error in its own words, and then dies of a signal. */
const DCC_REPORT_START = /^.*Runtime error: /m;
const OWN_LINES = /\ngrade-(inside|spoilt|ledger|printed) (\w+)(?: (\d+) (\d+) (\d+))?\n((?: +#.*\n)*)/g;

/** What the heap library or a language says just before the name of a file that is not there. */
const BEFORE_MISSING_FILE = [
  'grade-missing ',
  ...LANGUAGES.flatMap(({ errors }) => errors?.beforeMissingFile?.source ?? []),
];
/** Only a plain name is in the program's own folder. */
const MISSING_FILE = new RegExp(
  String.raw`(?:${BEFORE_MISSING_FILE.join('|')})(?:\./)?(\.?\w[\w.-]*)(?:'| \(|$)`,
  'gm',
);
const MISSING_FILE_LINE = /\ngrade-missing .*\n/g;

const ERROR_KINDS: readonly (readonly [RegExp, string])[] = [
  [/AddressSanitizer: heap-use-after-free|Runtime error: .*(after free|been freed)/, 'use-after-free'],
  [
    /(attempting|Runtime error: .*) double.free|^(free\(\): double free|double free or corruption \((fast)?top)/m,
    'double-free',
  ],
  [/AddressSanitizer: (alloc-dealloc|new-delete-type)-mismatch/, 'wrong-delete'],
  [/AddressSanitizer: container-overflow/, 'buffer-overflow'],
  [/AddressSanitizer: attempting free on/, 'invalid-free'],
  // The C library says these of a bad free, and also of a good one after an overflow.
  [/^((free|munmap_chunk)\(\): invalid|double free or corruption)/m, 'memory-error'],
  [/AddressSanitizer: SEGV[\s\S]*#[0-6] \S+ in (__interceptor_)?free\b/, 'invalid-free'],
  [/AddressSanitizer: stack-use-after-return|Runtime error: .*use after return/, 'use-after-return'],
  // An index that is far enough out of bounds lands in a variable whose block has ended, just as an old pointer does.
  [/AddressSanitizer: stack-use-after-scope/, 'outside-variable'],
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
export function readMemoryReport(outcome: Outcome, names: StagedNames, isSanitized: boolean): Transcript {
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

function readOwnLines(stderr: string, names: StagedNames): Omit<Transcript, 'stdout' | 'stderr' | 'ending'> {
  const read: ReturnType<typeof readOwnLines> = {};
  if (stderr === '') return read;
  for (const [, name] of stderr.matchAll(MISSING_FILE)) read.missingFile = name;
  const lines = [...stderr.matchAll(OWN_LINES)];
  for (const [, subject, name, , , , frames = ''] of lines) {
    if (subject === 'inside') read.inside = name;
    else if (subject === 'spoilt') read.corruptText = name;
    else if (name === 'wrong' || name === 'right')
      read.printedBy = { ...read.printedBy, [name]: sourceLines(frames, names) };
  }
  const ledger = ledgerIn(lines, names);
  return ledger ? { ...read, ledger } : read;
}

/** Nothing unless its last line, which is of the other blocks, has come. */
function ledgerIn(lines: readonly RegExpMatchArray[], names: StagedNames): Ledger | undefined {
  const ledger: Ledger = {};
  for (const [, subject, name, bytes, lost, freed, frames = ''] of lines) {
    if (subject !== 'ledger' || (name !== 'frame' && name !== 'contents' && name !== 'other')) continue;
    const leak = { ...describe('memory-leak', frames, names), lost: Number(lost), freed: Number(freed) };
    ledger[name] = leak.lost > 0 ? { ...leak, bytes: Number(bytes) } : undefined;
  }
  return 'other' in ledger ? ledger : undefined;
}

function describe(fault: string, report: string, names: StagedNames): MemoryProblem {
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

function sourceLines(block: string, names: StagedNames): SourceLine[] {
  const forms = /#\d+ \S+ in (\S+) (.+?):(\d+)|Execution stopped in (\w+)\(.*\) in (.+?) at line (\d+)/gm;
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
  return (
    sourceLanguageOf(path)?.compiler !== undefined && !/sanitizer|sysdeps|\.\.\/|^\.\/\w+\/|(^|\/)grade-/.test(path)
  );
}

function studentFile(path: string, names: StagedNames): string | undefined {
  const text = Buffer.from(path, 'latin1').toString();
  if (/sanitizer|sysdeps|^\?\?/.test(text)) return undefined;
  if (names !== undefined) return [...names].find(([staged]) => `/${text}`.endsWith(`/${staged}`))?.[1];
  // Without the source to go by, whatever is not in the C library or the checker is taken to be the student's.
  const isLibrary = /^(\.\.?\/)+\w+\/|^(csu|libio|string|stdlib|malloc|misc)\//.test(text);
  return isLibrary ? undefined : showBytes(basename(path), 100);
}
