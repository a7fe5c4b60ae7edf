/** What a run can use too much of. */
export type Limit = 'output' | 'memory' | 'processes' | 'files' | 'cpu' | 'wall';

export type Ending =
  { kind: 'exit'; code: number } | { kind: 'signal'; signal: string } | { kind: 'limit'; limit: Limit };

export interface SourceLine {
  file: string;
  line: number;
  inFunction?: string;
}

export interface MemoryProblem {
  /** A stable id, such as `use-after-free`. */
  fault: string;
  /** Where it happened or, for a leak, where the memory was allocated. Innermost first. */
  stack: SourceLine[];
  freedAt: SourceLine[];
  bytes?: number;
}

/** What a program did. Output holds one character for each byte. */
export interface Transcript {
  stdout: string;
  stderr: string;
  ending: Ending;
  memoryError?: MemoryProblem;
  /** Absent when no leak checker gave an answer. */
  leaks?: MemoryProblem | 'none';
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
}

export interface Invocation extends Allowance {
  argv: readonly string[];
  env: Readonly<Record<string, string>>;
  input: string;
}

export interface Outcome extends Pick<Transcript, 'stdout' | 'stderr' | 'ending'> {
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
