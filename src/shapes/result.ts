import type { Display } from '../../reference/game.js';
import type { ProjectEvidence } from './project-evidence.js';

export type Verdict =
  | 'passed'
  | 'failed'
  | 'crashed'
  | 'memory-error'
  | 'leaked'
  | 'timeout'
  | 'cpu-limit'
  | 'memory-limit'
  | 'output-limit'
  | 'file-limit'
  | 'process-limit'
  /** A fault that belongs to another part kept the case from running. */
  | 'blocked'
  /** The boards that the program came to kept it from the point of the case. It counts neither way. */
  | 'unreached'
  /** The check does not apply to this program, or on this machine. It counts neither way. */
  | 'skipped';

/** The rules that decide a case, in the order in which they are tried. docs/marking.md explains each. */
export const RULE_IDS = [
  'not-built',
  'ruled-out',
  'memory',
  'own-mistake',
  'unclaimed-crash',
  'blocked',
  'exact',
  'unreached',
  'randomness',
  'twins',
  'leak-unchecked',
  'leak',
  'did-nothing',
  'passed',
  'form',
  'banned',
] as const;
export type RuleId = (typeof RULE_IDS)[number];

/** A reason not to be sure of a mark. With `tampering` or `ban` it may be too high, and otherwise too low. */
export interface Doubt {
  cause: 'tampering' | 'varies' | 'missing-import' | 'ban';
  reason: string;
}

/** The one outcome of marking a program. Every report is a pure function of it, and all its text is safe to print. */
export interface Result {
  version: 1;
  assignment: string;
  /** Which tests it came from. A handout gives that of the teacher's own folder. An older release stored none. */
  suiteVersion?: string;
  /** The source file that starts the program. Absent for an executable. */
  entry?: string;
  score: number;
  max: number;
  sandboxed: boolean;
  /** True when a memory check that applies to this program could not be made on this machine. */
  memoryUnchecked: boolean;
  parts: PartResult[];
  cases: CaseResult[];
  /** Root causes first. */
  findings: Finding[];
  /** Things worth knowing that cost no mark. */
  notes: string[];
  /** How cases were run so that one part's mistake would not cost another. Reports show these only when they are verbose. */
  methodNotes?: string[];
  /** In a lab with no `stages`: most cases of every part fail at one difference. */
  failsEveryPartAlike?: boolean;
  /** What the compiler warns of, which costs no mark. A result that an older release stored has none. */
  warnings?: Warning[];
  /** How many remarks `grade style` makes on its source. Absent for a program with none, or where style is off. */
  styleRemarks?: number;
  /** The first 200 of them. */
  style?: Remark[];
  /** The student's files that a location or a warning names. */
  sources?: SourceFile[];
  /** What a teacher should look at before relying on the mark. Absent when there is nothing. */
  flags?: string[];
  /** Why the mark is not final until a person has looked. Each reason is among the `flags` too. */
  withheld?: Doubt[];
  /** The headers, packages and modules that it asked the machine for, and did not get. */
  lacks?: string[];
  /** Set for a program that passes every case, and fails on a generated input. It changes no mark. */
  unseen?: UnseenFailure;
  /** For a tutor, in a class whose assignment asks for it. It changes no mark. */
  evidence?: ProjectEvidence;
  display: Display;
}

export interface UnseenFailure {
  /** The smallest that it fails on, as one line. */
  input: string;
  message: string;
  example: Example;
  /** The ids of all that it was seen to fail on. */
  failed: string[];
}

export interface PartResult {
  id: string;
  title: string;
  score: number;
  max: number;
}

export interface CaseResult {
  name: string;
  part: string;
  verdict: Verdict;
  /** The rule that decided it. A result that an older release stored has none. */
  rule?: RuleId;
  weight: number;
  hidden: boolean;
  /** What the case is worth, and what it earned, in marks. */
  score: number;
  max: number;
  /** The student's functions that were replaced or left out for this case, to take another part's slip out of its way. */
  standIns?: string[];
  gotRound?: GotRound;
  message?: string;
  hint?: string;
  example?: Example;
  /** With `exact`: a unified diff from the reference's output to the program's. */
  diff?: string;
}

/** Other parts' slips that a case met. */
export interface GotRound {
  /** The ids of those parts. */
  parts: string[];
  /** How the case was run again. With none, it was judged from the boards that the program showed. */
  how: string[];
}

export interface Finding {
  /** Absent when the cause is not recognised. */
  fault?: string;
  message: string;
  hint?: string;
  /** The id of the part whose code holds it. Absent for a failed build, and in a result that an older release stored. */
  part?: string;
  /** The code in question has not been started. Such a finding has no example. */
  isUnwritten?: boolean;
  /** How many cases it explains. */
  explains: number;
  example?: Example;
  /** Where to look. There is mostly one, and never more than five. */
  locations?: Location[];
  /** Where no line can be named: the part's functions that the example runs. */
  functions?: string[];
  /** Those of the result's warnings that bear on it. */
  warnings?: Warning[];
  /** The compiler's words, when the build failed. */
  log?: string;
}

export interface Location {
  file: string;
  line: number;
  /** Empty outside any function, and where the compiler does not say. */
  function?: string;
  /**
   * `seen`: a tool saw here what the message says, which need not be the cause. `repair`: one small change here puts right
   * every case that the finding counts. A result that an older release stored has neither.
   */
  basis?: 'seen' | 'repair';
  /** Why to look at this line. */
  message: string;
  /** How the line was found. Reports show it only when they are verbose. */
  evidence?: string;
}

export interface Warning {
  file: string;
  line: number;
  message: string;
}

/** Advice on style. It never changes a mark by itself. */
export interface Remark {
  rule: string;
  file: string;
  line: number;
  /** The reason, and what to do. */
  message: string;
}

export interface SourceFile {
  file: string;
  lines: string[];
}

/** Something that was really run on the program. */
export interface Example {
  args: string[];
  /** Without the final quit. */
  keys: string;
  /** With a teacher's program: the start of the standard input, and of each input file. */
  input?: string;
  files?: Record<string, string>;
  /** The function call that was made, in place of running the whole program. */
  call?: string;
  /** What a terminal would show, with the input in place. Only for a program that prints before it has read all. */
  terminal?: string;
  /** The start of the output, where no one line of it is to blame. */
  output?: string;
  /** The input is a shorter form of a case's. */
  isCutDown?: boolean;
  difference?: OutputDifference;
  test?: FailedTest;
  /** Runs that came first, in the same folder. */
  earlierRuns?: { args: string[]; keys: string }[];
  /** A shell command that shows it again. */
  command: string;
  replay?: Replay;
  stderr?: string;
}

export interface FailedTest {
  /** The file of the test, and its lines up to the statement that failed, which is at `line`. */
  source?: { file: string; line: number; firstLine: number; lines: string[] };
  /** All that the failure says, where that is more than a line. */
  says?: string;
  /** The start of what the code printed. */
  printed?: string;
}

/** Where an output first goes wrong. Spaces, tabs and line ends in the two lines are written as signs. */
export interface OutputDifference {
  /** Such as `the output` or `the file out.txt`. A result that an older release stored has none. */
  in?: string;
  line: number;
  column: number;
  /** The right lines just above it. */
  before: string[];
  /** Each is absent when that output has no such line. */
  expected?: string;
  actual?: string;
  /** Where the first wrong character stands in `actual`, from 0. */
  caret: number;
}

export interface Replay {
  columns: number;
  /** How many early steps are left out. */
  skipped: number;
  /** The index in `steps` of the difference that cost the mark. */
  difference: number;
  steps: ReplayStep[];
  /** Why the program stopped at that step, such as a misuse of memory. Its boards may all be right. */
  error?: string;
}

export interface ReplayStep {
  /** Empty for the first frame. */
  key: string;
  /** What the key does, such as `left`. */
  action: string;
  expected: string;
  /** A random choice that must be there too, such as "one new tile". */
  plus?: string;
  /** Absent when the program printed no frame. */
  actual?: string;
  wrongCells: number[];
  /** The tiles of a wrong board that are surely new, and were not moved there. */
  newCells?: readonly number[];
}

export function isFailure(verdict: Verdict): boolean {
  return verdict !== 'passed' && verdict !== 'unreached' && verdict !== 'skipped';
}
