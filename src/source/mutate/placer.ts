/** How mutants are put into the source of a language. */
export interface MutantPlacer {
  /** The paths, in this package, of the files that choose a mutant as the program runs. */
  runtime: readonly string[];
}
