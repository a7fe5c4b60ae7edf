/** What takes a slip out of a program's way. */
export interface Aids {
  /** The parts' functions that are replaced. */
  standIns: readonly string[];
  /** The helpers of main that return at once. */
  leftOut: readonly string[];
  /** The lines whose allocations get more room than they ask for. */
  paddedLines: readonly number[];
  /** All new memory is padded and zeroed, none is freed, and the program goes on past a misuse if it can. */
  isLenient: boolean;
  /** Put in the program's folder before it starts. */
  file?: { name: string; text: string };
  /** The mutations that put right a mistake which another part pays for. */
  repairs?: readonly number[];
  /** The program's output is read as if these were right. */
  rewordings?: readonly Rewording[];
}

/** Fixed text that a program prints in another way, as templates. `expected` is empty for text that it adds. */
export interface Rewording {
  expected: string;
  actual: string;
  /** It differs only in letter case, punctuation or spacing, or is a stray line. */
  isForm: boolean;
  /** One word or sign, in any phrase. */
  isSymbol?: boolean;
  /** It holds only beside this phrase. */
  after?: string;
  before?: string;
  /** It leaves out a message that only some cases call for. */
  hidesAnswer?: boolean;
}

export const NO_AIDS: Aids = { standIns: [], leftOut: [], paddedLines: [], isLenient: false };
