/** By the name of a language or a library, such as `3.11` or `17`. */
export type Versions = Readonly<Partial<Record<string, string>>>;

/** What a language needs of the machine. */
export interface Toolchain {
  /** The Debian package of each program that a recipe may name. */
  packages?: Readonly<Record<string, string>>;
  /** So that each run goes the same way. Programs in every language get both of these, as any may start this one. */
  env?: Readonly<Record<string, string>>;
  /** For a run in which prompts are told from answers: output must not wait in a buffer. */
  unbufferedEnv?: Readonly<Record<string, string>>;
  /** The lines of `grade doctor`. */
  check?(): Promise<ToolCheck[]>;
  /** The paths of the libraries that a tool has, if it is this language's. A stored result is not reused once one changes. */
  librariesOf?(toolPath: string): Promise<string[]>;
  /** Without this, a CI job may mark with an older version than the teacher's. */
  versions?: Versioning;
}

export interface ToolCheck {
  name: string;
  /** Its path, if it is here. */
  found: string | undefined;
  /** Words that follow "Needed only for". */
  purpose: string;
  packages: string;
}

export interface Versioning {
  /** An assignment uses the language if it uses this program. */
  tool: string;
  /** What the version is of, if that is not the language itself. */
  title?: string;
  /** Under the language's name, with that of its test framework if that is in use. */
  here(hasUnitTests: boolean): Promise<Versions>;
  /** A shell command that prints the version, by which a set-up script refuses an image that is too old. */
  printed?: string;
  /** A shell command for Debian, given how one that installs packages starts. */
  install?(version: string, installs: string): string;
  githubSteps(versions: Versions): string[];
  /** The newest that Debian 12 has. */
  inBookworm?: string;
}

export interface NativeCompiler {
  /** What a recipe calls it, such as `{cc}`. */
  placeholder: string;
  /** Words that follow "needs". */
  title: string;
  /** The environment variable that chooses it. */
  variable: string;
  /** Its usual names, the likeliest first. */
  names: readonly [string, ...string[]];
  /** Beside the usual ones that `{sanitize}` stands for. */
  sanitizeFlags: readonly string[];
  /** Other placeholders of a recipe, with the flags that each stands for. */
  flagSets?: Readonly<Record<string, readonly string[]>>;
  /** The grader's own files in this language are compiled once, and kept. */
  keepsObjects?: boolean;
  /** Puts a sentence about malloc and free in this language's terms. */
  inOwnTerms?(sentence: string): string;
}
