/** What a tool says, and the plain words for it. `$1` stands for the first group. */
export type Hint = readonly [sign: RegExp, words: string];

/** Reads what a language prints for an error that is not caught. */
export interface ErrorReader {
  /** Nothing unless `stderr`, which has one character for each byte, ends with such a report. It is also tried on
   * what any executable prints, so it must match nothing that a program would say by itself. */
  read(stderr: string): ErrorReport | undefined;
  /** Each is tried on `NAME: DETAIL`. It says what the error means, and never what may have caused it. */
  hints: readonly Hint[];
  /** Tells, in the same way, those that mean that the source does not parse. */
  syntaxErrors?: RegExp;
  /** With this, work that needs a library which is not installed has its mark withheld. */
  libraries?: {
    /** The one that an error says is missing. */
    missingIn(name: string, detail: string): string | undefined;
    /** Whether this source imports it. Any other name may have come from a hidden case. */
    isImported(text: string, library: string): boolean;
  };
  /** What stands just before the name of a file that a program did not find. It has no groups. */
  beforeMissingFile?: RegExp;
  /** What the language prints when the machine will not let it start. */
  cannotStart?: RegExp;
}

export interface ErrorReport {
  /** Where it starts in `stderr`. */
  start: number;
  /** Such as `ValueError`. */
  name: string;
  detail: string;
  /** The innermost first. */
  stack: { path: string; line: number; inFunction?: string }[];
  /** The program never began, as it has no place to start. */
  hasNoStart?: boolean;
}

/** For mistakes that are the same in every language. */
export const USUAL_HINTS = {
  name: 'This name has no value at the moment when it is used.',
  notNumber: 'The program tries to turn text into a number, and the text is not a number of that kind.',
  index: 'The first index is 0, and the last is one less than the length.',
  recursion: 'Too many calls had begun and not yet returned.',
  types: 'The value on this line has a different type from the one that is needed.',
  semicolon: 'The compiler expected a ; in line $1, or at the end of the code above it.',
} as const;
