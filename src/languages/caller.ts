/**
 * Lets a case call one function of a student's, whatever their own main does.
 *
 * The variable GRADE_CALL holds the function's name and its arguments, such as `["sum",[1,2.5,],{"a":True,},None,]`. Each item
 * ends with a comma, and each escape in a string is like `\x0a`. The runtime prints these, where `\0` is a NUL:
 *
 * - `\0loading ` before it loads the student's file, and `\0loaded\0` after. Both can be left out.
 * - After all that the function prints, `\0call\0`, then one of these, and last a line `end`:
 *   - `returned`, a line with the value, and a line for each argument as it is now, which is empty if that cannot change.
 *     Values are written as in a case file.
 *   - `missing`.
 *   - `wrong-count` and a line with the number of parameters, or `wrong-type` and a line with the argument's place.
 */
export interface Caller {
  /** The paths, in this package, of the files that make the call. Each is put beside the student's as `grade-NAME`. */
  runtime: readonly string[];
  /** The one of those, by its new name, that is compiled with the student's files, or is run with the path of their entry. */
  launcher: string;
  /** By the look of the text. It only chooses among a student's files. */
  definesAny(text: string, functions: readonly string[]): boolean;
  /** Advice for a student whose main program runs as soon as their file is loaded. */
  whereMainGoes?: string;
  /** Opens a file's functions to the runtime. No line may move. */
  rewrite?(text: string, functions: readonly string[]): Promise<string>;
}
