import type { Flow } from './flow.js';

/** A place in a student's code whose runs are counted. A test is counted twice: when it is false, and when it is true. */
export interface Site {
  kind: 'entry' | 'statement' | 'test' | 'loop test';
  /** Its place among the program's sites, and so in a run's counts. */
  index: number;
  file: string;
  line: number;
  lastLine: number;
  inFunction: string;
  /** Its code without layout or comments; of a statement that holds others, its first word. */
  code: string;
  /** The functions that it calls by name. */
  calls: readonly string[];
  /** The index of the `if`, loop or `switch` that it belongs to. */
  parent?: number;
  flow: Flow;
  mutations: SiteMutation[];
}

/** A small change that one run of the traced build can make. Each undoes a kind of mistake that beginners make. */
export interface SiteMutation {
  id: number;
  change: MutationKind;
  /** The variable that it concerns. */
  name?: string;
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
