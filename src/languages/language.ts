import type { EvidenceGatherer } from '../project/evidence-gatherer.js';
import type { Framework } from '../project/framework.js';
import type { Recipe } from '../shared/recipe.js';
import type { Grammar } from '../source/grammar.js';
import type { MutantPlacer } from '../source/mutate/placer.js';
import type { Caller } from './caller.js';
import type { ErrorReader, Hint } from './errors.js';
import type { NativeCompiler, Toolchain } from './toolchain.js';

/** All that grade knows of a language. The first five are enough to mark a program of one file. */
export interface Language {
  /** As people write it. */
  name: string;
  /** Of its source files, in lower case, the usual one first. */
  endings: readonly [string, ...string[]];
  /** For an assignment with no `builds`. "Another language" in docs/languages.md explains the three keys. */
  recipe(memoryMb: number): Pick<Recipe, 'entry' | 'command' | 'run'>;
  /** A program that prints the line `right`, in a file of this name. No mark is given on a machine where it does not. */
  probe(name: string): string;
  /** How long a run takes to start, where a compiled program's takes 1 and a script's 2. Budgets count this, and never time. */
  startCost: number;

  /** The paths, in this package, of files that its recipe needs. Each is put beside the student's as `grade-NAME`. */
  runtime?: readonly string[];
  files?: FileRules;
  /** What the machine needs, and the environment of a run. */
  toolchain?: Toolchain;
  /** For a language that gcc or clang builds. It brings memory checks, warnings and Makefiles. */
  compiler?: NativeCompiler;
  /** What to run in place of the recipe's own `run`, given the text of each source file by its path. */
  quickRun?(run: readonly string[], sources: ReadonlyMap<string, string>): readonly string[];
  /** The commands that a student would type, given those that grade runs. Without this, a report shows a grade command. */
  byHand?(file: string, argv: readonly string[]): { build?: string[]; program: string[] };

  /** For the first error of a build, tried in order. */
  buildHints?: readonly Hint[];
  /** How its compiler says that a library is not installed. The name is in one of the groups. */
  missingLibrary?: RegExp;
  /** Without this, an error that ends a program has no line. */
  errors?: ErrorReader;
  /** What a program uses to print to standard error, for a hint. */
  printsError?: string;

  // An assignment or a command that needs one of these is refused by name where it is left out.

  /** For `call` cases. */
  calls?: Caller;
  /** For style, bans and similarity. */
  grammar?: Grammar;
  /** For `audit` and `generate`. It needs a grammar. */
  mutants?: MutantPlacer;
  /** For a teacher's unit tests. */
  tests?: Framework;
  /** For a tutor's view of a project. */
  evidence?: EvidenceGatherer;
  /** For a game's stand-ins. It changes the staged `files` in `folder`. */
  addSeams?(folder: string, files: readonly string[], standIns?: StandIns): AddedSeams;
}

/** How the files of a program find each other, and which one starts it. */
export interface FileRules {
  /** The endings of files that its source files include. */
  headers?: readonly string[];
  /** Tells which other files a source file brings in. Without this, those that a line with a word such as `import` names. */
  imports?(file: string, text: string): (other: string) => boolean;
  /** The names, in lower case, of other source files that the linker may need for this one. */
  linksWith?(text: string): ReadonlySet<string>;
  /** The name that a file must have, where its content decides that. */
  nameFor?(file: string, text: string): string;
  /** What stands before the name of the file, with a dot, in a recipe's `{main}`. */
  packageOf?(text: string): string | undefined;
  /** What is built in place of a student's file. `text` is `bytes`, decoded. No line may move. */
  stagedAs?(handedIn: { bytes: Buffer; text: string }, recipe: Recipe): Buffer;
  /** Each file is a module, which a driver imports by its name, and any one can be run. */
  areModules?: boolean;
  /** An import is a path, which may lead up out of a folder. It may also name data with one of these endings. */
  importsByPath?: { data: readonly string[] };
  /** Whether a module does more than define things. */
  actsWhenRun?(text: string): boolean;
  /** The names of students' own tests and settings, beside those such as `test_x` and `x_test`. */
  notPrograms?: RegExp;
}

export interface StandIns {
  source: Buffer;
  /** The student's functions that it can replace. */
  functions: readonly string[];
}

export interface AddedSeams {
  /** Our files, to be compiled ahead of the student's. */
  added: string[];
  functions: string[];
  helpers: string[];
  hasGlobals: boolean;
}
