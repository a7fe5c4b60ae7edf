// All that a language must say for mutants to be put into its source. The mutators say what changes.
//
// One build holds every mutant. Its runtime reads GRADE_MUTANT, which is "MOST_STEPS MUTANT MUTANT ...", and has:
// - gradeReach(point), which counts a step. A run that takes too many reports, prints "endless", and exits with 1.
//   With MOST_STEPS of 0, there is no limit.
// - gradeBranch(point, outcome), which reaches `point` if the outcome is true and the next if not, and returns it.
// - gradeIs(mutant), which reaches the mutant, and tells whether it is a chosen one.
// - gradePick(mutant, own, other), for a mutant whose value can be worked out too. It is reached only where they differ.
// Mutant 0 changes nothing, and has the run report at its end. A report is a line on standard error: "grade-reached", the
// steps, and a digit for each point: 0, or 1 if it was reached, or 2 if that was after half of MOST_STEPS.

import type { Parsed } from '../grammar.js';
import type { Syntax } from '../syntax.js';
import type { MutationKind } from '../trace/sites.js';
import type { Tracer } from '../trace/tracer.js';

/** As in each language's runtime. */
export const MOST_POINTS = 4000;

export interface MutantPlacer {
  /** The paths, in this package, of the files that are built with the program. The first is compiled. */
  runtime: readonly string[];
  idiom: Idiom;
  factsOf(source: Parsed): FileFacts;
  /** For the nodes whose role does not follow from their type. The nearest of the `holders` comes first. */
  roleOf(node: Syntax, holders: Holders): PlacingRole | undefined;
  /** Whether it starts the program, as a function named `main` does. */
  isMain?(node: Syntax): boolean;
  /** Without this, what stands outside any function must be constant, and gets no mutants. */
  runsTopLevel?: boolean;
  writer: MutantWriter;
  /** For the search for a repair, where it can try more changes than the shared mutators make. */
  tracer?: Tracer;
}

/** What is `fixed` is left as it is, with all that it holds. */
export type PlacingRole = 'fixed' | 'statement' | 'condition' | 'expression';
export type Holders = readonly [parent: Syntax, ...further: Syntax[]];

/** How a language writes the things that mutators look for. */
export interface Idiom {
  /** Patterns for the types of its grammar's nodes. */
  types: {
    function: RegExp;
    /** What holds a list of statements. */
    block: RegExp;
    statement: RegExp;
    fixed: RegExp;
    binary: RegExp;
    unary: RegExp;
    number: RegExp;
    /** A name, or an element of an array. */
    variable: RegExp;
    /** What gives a variable its `right` or its `value`. */
    assignment: RegExp;
    /** What may change something, such as a call. */
    effect: RegExp;
  };
  truths: readonly [yes: string, no: string];
  /** Its own words for operators of the table in operators.ts. */
  spellings?: Readonly<Record<string, string>>;
  /** Its operator for a division that drops the remainder, where `/` does not. */
  wholeDivision?: string;
  /** A variable can be used after the block in which it was first set. */
  variablesOutliveBlocks?: boolean;
  /** Matches the name in a call that a student may leave out, or of `min` or `max`. */
  forgettableCall: RegExp;
  /** The start of a call that changes nothing. */
  pureCall: RegExp;
  /** Its largest and smallest numbers, beside those with a name such as `INT_MAX`. */
  infinity?: RegExp;
}

/** An operator with what it works on. One such as `++` has only a `left`. */
export interface Operation {
  node: Syntax;
  sign: Syntax;
  /** As the table in operators.ts spells it. */
  operator: string;
  left: Syntax;
  right: Syntax | undefined;
}

/** What a mutator would put in a node's place. */
export interface Replacement {
  to: string;
  /** In words that give no code away, as they may name a case. */
  summary: string;
  /** It is a truth value that can be worked out beside the node's own, with no effect on the run. */
  isHarmless?: boolean;
}

/** What the language can tell of one file. One mutant that does not build would spoil them all. */
export interface FileFacts {
  isNumber(node: Syntax | undefined): boolean;
  /** Whether the operands suit the operators that may take this one's place. */
  canChangeOperator(operation: Operation): boolean;
  /** The names of whole numbers that are set where no mutant can stand. */
  constants?: ReadonlySet<string>;
  /** Whether it ends a loop's count, where no comparison does. */
  isBound?(node: Syntax, parent: Syntax): boolean;
  refuses?(replacement: Replacement, node: Syntax): boolean;
}

/** Code that runs in place of the program's own if `test` is true. */
export interface Alternative {
  test: string;
  to: string;
}

export interface CountedStatement {
  node: Syntax;
  isInBlock: boolean;
  /** The call that must come first. */
  reach: string;
  /** An empty one leaves the statement out. */
  alternatives: readonly Alternative[];
  own: string;
}

export interface MutantWriter {
  /** What stands before the name of a function of the runtime. */
  qualifier?: string;
  /** Turns a value in brackets into one that `gradeBranch` takes. */
  toTruth?: string;
  /** A mutant's code, as it can stand beside the program's own. */
  copy(code: string): string;
  expression(alternative: Alternative, own: string): string;
  statement(statement: CountedStatement, source: Parsed): string;
  /** The whole file, with what brings in the runtime. */
  file(text: string): Buffer;
}

export interface MutatorContext extends FileFacts {
  idiom: Idiom;
  purpose: MutantPurpose;
  parent: Syntax;
  holders: Holders;
}

/** A `mistake` is put into right code, to try the cases. A `repair` is tried on wrong code, to find its line. */
export type MutantPurpose = 'mistake' | 'repair';

/** A kind of change, and what makes it to one node. */
export type Mutator = readonly [MutationKind, (node: Syntax, context: MutatorContext) => Replacement[]];
