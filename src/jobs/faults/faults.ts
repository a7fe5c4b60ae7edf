import type { Part } from '../../suite/assignment.js';
import type { Case } from '../../suite/cases.js';
import type { PairAudit } from '../audit-pairs.js';

/** The mistakes that a suite should catch: a game's fault models, or the mutants of a teacher's program. */
export interface Faults {
  /** The forms of each fault, by its id. */
  forms: ReadonlyMap<string, readonly Form[]>;
  /** The cases that a suite starts from, named unlike the `kept` ones. */
  sketch(kept: readonly Case[]): Promise<Case[]>;
  /** With the kept cases, the sketch catches every fault that can be caught. */
  isSketchWhole: boolean;
  /** What else an audit finds, beside the faults that escape. */
  review(cases: readonly Case[]): Promise<SuiteReview>;
  /** The teacher's error that some inputs were left out for. */
  problem?: string;
  /** What the teacher must say before any case is written. */
  question?: string;
}

export interface Form {
  description: string;
  /** For a mutant. Empty outside any function. */
  inFunction?: string;
  /** What a program with this fault gets. */
  mark(cases: readonly Case[]): Promise<FaultMark>;
  isCaught(cases: readonly Case[]): Promise<boolean>;
  /** A small case that catches it, named unlike the others. Nothing if no input is found that shows it. */
  propose(others: readonly Case[]): Promise<Case | undefined>;
}

export interface FaultMark {
  score: number;
  max: number;
  loses: Part[];
  /** Those of them that are not about the fault. */
  unfair: Part[];
  caughtBy: string[];
}

export interface SuiteReview extends PairAudit {
  /** Faults that belong to parts that were not asked for. */
  outOfScope: string[];
  /** Where the kit disagrees with the rules. */
  kit: string[];
  /** With a teacher's program: the lines of it that no case runs. */
  unrun?: UnrunLine[];
  /** Whether the inputs that were tried came from the teacher's generator. */
  hasGenerator?: boolean;
}

export interface UnrunLine {
  file: string;
  line: number;
  inFunction: string;
  code: string;
  /** An input that runs it, if one was found. Only then does it fail the audit. */
  input?: string;
}
