/** What a tool says, and the plain words for it. `$1` stands for the first group. */
export type Hint = readonly [sign: RegExp, words: string];

/** Reads what a language prints for an error that is not caught. */
export interface ErrorReader {
  /** Nothing unless `stderr`, which has one character for each byte, ends with such a report. It is also tried on
   * what any executable prints, so it must match nothing that a program would say by itself. */
  read(stderr: string): ErrorReport | undefined;
  /** Each is tried on `NAME: DETAIL`. */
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
  name: 'Check the spelling of the name, and that it gets a value before this line runs.',
  badInput: 'Compare what this line expects with the input of the example.',
  index: 'The first index is 0, and the last is one less than the length. Check the index, and the length.',
  division: 'Look for a / or a % whose right side can be 0.',
  endOfInput: 'The program tries to read more than the input holds. Count how often it reads.',
  recursion: 'Look for a function that calls itself with no way to stop.',
  import: 'Check the spelling of the import. Use only your own files and the standard library.',
  file: 'Check the name of the file, and what the program does when the file is not there.',
  types: 'The value on this line has a different type from the one that is needed.',
  semicolon:
    'A ; is missing. Look at the end of line $1, and of the line above it. Other errors may go away when you add it.',
} as const;
