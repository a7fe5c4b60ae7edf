/** A place in a student's code that a run can be seen to reach. */
export interface Site {
  kind: 'entry' | 'statement' | 'loop' | 'test' | 'expression';
  /** Its place among the program's sites. */
  index: number;
  /** Those that a run marks when it comes here. A test has two: for false, and for true. */
  points: readonly number[];
  file: string;
  line: number;
  lastLine: number;
  inFunction: string;
  /** Its code without layout or comments; of a statement that holds others, its first word. */
  code: string;
  /** The functions that it calls by name. */
  calls: readonly string[];
  /** The variables that it declares. */
  declares: readonly string[];
  /** The index of the `if`, loop or `switch` that it belongs to. */
  parent?: number;
  /** For a statement that reads input: the point that a run marks when it cannot. */
  failedRead?: number;
  mutations: SiteMutation[];
}

/** A small change that one run of the traced build can make. Each undoes a kind of mistake that beginners make. */
export interface SiteMutation {
  id: number;
  change: MutationKind;
  /** The variable that it concerns. */
  name?: string;
  /** It changes nothing in a run that does not mark this point. */
  needs?: number;
}

export type MutationKind =
  // Within an expression.
  | 'off-by-one'
  | 'other-variable'
  | 'other-operator'
  | 'swapped-names'
  | 'always-false'
  | 'always-true'
  | 'negated'
  | 'half-removed'
  | 'added-guard'
  | 'copied-result'
  | 'zeroed-block'
  | 'larger-block'
  | 'compared-as-text'
  // To a whole statement.
  | 'removed'
  | 'swapped-with-next'
  | 'moved-into-loop'
  | 'result-kept'
  | 'reversed-loop'
  | 'repeated'
  | 'initialised'
  | 'unshared'
  // A statement more.
  | 'added-break'
  | 'added-exit'
  | 'added-reset'
  | 'added-free'
  | 'added-statement';

/** A place in a function where code is still to be written. */
export interface Gap {
  file: string;
  line: number;
  inFunction: string;
  /** For a gap within a function: the part that the starter's comment there names. */
  part?: string;
}
