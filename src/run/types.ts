import type { Aids, Rewording } from './aids.js';

/** What a run can use too much of. */
export type Limit = 'output' | 'memory' | 'processes' | 'files' | 'cpu' | 'wall';

export type Ending =
  { kind: 'exit'; code: number } | { kind: 'signal'; signal: string } | { kind: 'limit'; limit: Limit };

export interface SourceLine {
  file: string;
  line: number;
  inFunction?: string;
  /** It happened inside the assignment's own library, which this line only calls. */
  isLibraryCall?: boolean;
}

export interface MemoryProblem {
  /** A stable id, such as `use-after-free`. */
  fault: string;
  /** Where it happened or, for a leak, where the memory was allocated. Innermost first. */
  stack: SourceLine[];
  freedAt: SourceLine[];
  allocatedAt: SourceLine[];
  /** How much was leaked, or else the size of the block. */
  bytes?: number;
  /** The size of the read or write that went wrong. */
  accessBytes?: number;
  /** Whether the access was a write. */
  writes?: boolean;
}

/** An error that ended a program. */
export interface UncaughtError {
  /** The name of the language whose error it is. */
  language: string;
  /** The program never began, as it has no place to start. */
  hasNoStart?: boolean;
  /** Such as `ValueError` or `NullPointerException`. */
  name: string;
  detail: string;
  /** The innermost of the student's own lines. */
  at?: SourceLine;
  /** It came of opening a window where there is no screen. */
  needsWindow: boolean;
}

/** Blocks that were never freed. */
export interface Leak extends MemoryProblem {
  lost: number;
  /** How many blocks of the same kind were freed. */
  freed: number;
}

/** What a program left on the heap: of the structure that it had to free, of what that held, and of all else. */
export type Ledger = Partial<Record<'frame' | 'contents' | 'other', Leak>>;

/** Contents by path, with one character for each byte. */
export type Files = Readonly<Record<string, string>>;

/** What came of calling one function. Values are written as literals. */
export type CallOutcome =
  | {
      kind: 'returned';
      /** Absent for a function that returns nothing. */
      value?: string;
      /** What each argument holds afterwards. It is empty for one that no function could change. */
      after: readonly string[];
    }
  | { kind: 'missing' }
  | { kind: 'wrong-count'; parameters: number }
  /** 0 is the value that it returns. */
  | { kind: 'wrong-type'; position: number };

export interface Read {
  /** How much the program had printed. */
  at: number;
  /** It asked for a new line, or met the end of the input. Otherwise it went on with the line that it had begun. */
  startsLine: boolean;
}

/** What a program did. Output holds one character for each byte. */
export interface Transcript {
  stdout: string;
  stderr: string;
  ending: Ending;
  cpuMs?: number;
  memoryError?: MemoryProblem;
  uncaught?: UncaughtError;
  /** When asked for: the files of its folder that are new or changed. */
  writes?: Files;
  /** In a typed run: each time that it asked for input. */
  reads?: readonly Read[];
  /** Absent if the function that was called did not return. */
  call?: CallOutcome;
  /** For a call in a script: whether the file's top level ended, and the lines at which it read input without end. */
  loading?: { isFinished: boolean; endlessReads: readonly number[] };
  /** What the teacher's checker said of the output. */
  checked?: { isRight: boolean; reason: string };
  /** Those of the aids' rewordings that have been put right in `stdout`. */
  reworded?: readonly Rewording[];
  /** Absent when the leak checker was not asked, or gave no answer. */
  ledger?: Ledger;
  /** In a watched run: the innermost of the parts' functions that the program was in when it ended. */
  inside?: string;
  /** In a watched run: the text that the function left in place of a value, if that is why the run was stopped. */
  corruptText?: string;
  /** The last file that the program tried to read in its own folder, and did not find. */
  missingFile?: string;
  coverage?: Coverage;
  printedBy?: Partial<Record<'wrong' | 'right', SourceLine[]>>;
}

/** What a traced build ran. */
export interface Coverage {
  steps: number;
  /** A digit for each point: see build/coverage.ts. */
  marks: string;
}

/** How to run the traced build. */
export interface Tracing {
  /** It is stopped after reaching this many sites. */
  mostSteps: number;
  /** It tells what it ran. */
  reports?: boolean;
  mutation?: number;
  /** It has the memory checks of the build that is marked, which make it slower. */
  hasChecks?: boolean;
}

/** A hundred times what a scenario of this length takes. */
export function mostSteps(length: number): number {
  return 60000 * (3 + length);
}

export interface Seams {
  /** Those that can be watched and replaced. */
  functions: readonly string[];
  /** The others that can be left out. */
  helpers?: readonly string[];
  /** Whether there are variables outside the functions, which a stand-in would not keep up to date. */
  hasGlobals: boolean;
}

export interface RunMode {
  aids?: Aids;
  /** Keeps a ledger of the heap. */
  checksLeaks?: boolean;
  /** Stops as soon as one of the parts' functions does harm, and tells which. */
  watches?: boolean;
  tracing?: Tracing;
  /** Runs it typed if that can be done, whatever its requests say. */
  isTyped?: boolean;
  /** A local variable or a new block that is never set holds 0, in place of rubbish. */
  zeroesLocals?: boolean;
  /** With no sanitizer: memory that is freed keeps what it held, in place of rubbish. */
  sparesFreed?: boolean;
  /** Tells which calls print this byte of the output, and the one before it. */
  printsAt?: number;
}

/** One start of a program, as an oracle asks for it. */
/** Whether each file can be run. One that is not listed can if it is a script or an executable. */
export type RunBits = Readonly<Record<string, boolean | undefined>>;

export interface Request {
  args: readonly string[];
  input: string;
  /** Put in its folder first. */
  files?: Files;
  runBits?: RunBits;
  keepsWrites?: boolean;
  /** For a build of our own that reads them. */
  env?: Readonly<Record<string, string>>;
  /** Gives it the input a line at a time, as a person would. */
  isTyped?: boolean;
  /** Calls one function in place of the whole program: a list of its name and its arguments, as `toCallText` writes it. */
  call?: string;
  allowance: Allowance;
  /** How much work it is, next to the others. */
  size: number;
  /** The kinds of step in it. With none, no other run says how long it needs. */
  steps(): readonly string[];
  /** The kind of step that a program is at when it has printed this much. */
  stepAt(stdout: string): string;
  /** For the leak checker and the stand-ins. It is passed only to a run that has them. */
  script(mode: RunMode): Record<string, string>;
}

/** Limits that hold for every run in a sandbox. */
export interface FixedLimits {
  memoryBytes: number;
  fileBytes: number;
  processes: number;
}

export interface Allowance {
  cpuMs: number;
  wallMs: number;
  outputBytes: number;
  /** The sandbox's own limit holds where it is absent. */
  stackBytes?: number;
}

export interface Invocation extends Allowance {
  argv: readonly string[];
  env: Readonly<Record<string, string>>;
  files?: Files;
  runBits?: RunBits;
  keepsWrites?: boolean;
  input: string;
}

export interface Outcome extends Pick<Transcript, 'stdout' | 'stderr' | 'ending'> {
  /** With `keepsWrites`: every file in its folder when it ended. */
  folder?: Files;
  cpuMs: number;
  wallMs: number;
  /** Why the system could not start the program at all. */
  startError?: string;
}

/** Invocations that share one fresh folder. They are made when their turn comes, so that limits can adapt. */
export interface Job {
  invocations(): Invocation[];
  resolve(outcomes: Outcome[]): void;
  reject(error: unknown): void;
}

export interface Runner {
  submit(job: Job): void;
  close(): Promise<void>;
}

/** The start and the end of standard error are kept: a sanitizer reports last. */
export const STDERR_HEAD_BYTES = 2048;
export const STDERR_TAIL_BYTES = 14336;
export const STDERR_LIMIT_BYTES = 32 * 1024 * 1024;

/** How many waiting cases of one candidate may overlap. */
export const MOST_LANES = 16;
