import type { Grammar } from '../source/grammar.js';
import type { MutantPlacer } from '../source/mutate/placer.js';

/** All that grade knows of a language. What one leaves out is refused by name. */
export interface Language {
  /** As people write it, such as `C++`. */
  name: string;
  /** Of its source files, in lower case, the usual one first. */
  endings: readonly [string, ...string[]];
  /** The endings of files that its source files include. */
  headers?: readonly string[];
  /** How long a run takes to start, where a compiled program's takes 1. Budgets count this, and never time. */
  startCost: number;
  /** How a program prints to standard error, for a hint. */
  printsError: string;
  /** For style, bans and similarity. */
  grammar?: Grammar;
  /** For `audit` and `generate`. It needs a grammar. */
  mutants?: MutantPlacer;
}
