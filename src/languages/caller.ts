/**
 * Lets a case call one function of a student's, whatever their own main does. The call comes in the variable GRADE_CALL, and
 * build/calls.ts reads what came of it.
 */
export interface Caller {
  /** The paths, in this package, of the files that make the call. Each is put beside the student's as `grade-NAME`. */
  runtime: readonly string[];
  /** The one of those, by its new name, that is compiled with the student's files, or is run with the path of their entry. */
  starter: string;
  /** By the look of the text. It only chooses among a student's files. */
  definesAny(text: string, functions: readonly string[]): boolean;
  /** Advice for a student whose main program runs as soon as their file is loaded. */
  whereMainGoes?: string;
  /** Opens a file's functions to the runtime. No line may move. */
  rewrite?(text: string, functions: readonly string[]): Promise<string>;
}
