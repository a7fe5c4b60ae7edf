// What style, bans, similarity and highlighting ask of a language. `defineGrammar` fills in all that a language leaves out.
import type { StyleRuleId } from './style/settings.js';
import type { Parse, SourceText, Syntax, TypeTest } from './syntax.js';

/** How the source of a language is read. */
export interface Grammar {
  /** Its parser is the package `tree-sitter-NAME`, which the build copies. */
  name: string;
  /** The types of the nodes that play each role. */
  nodes: Readonly<Record<NodeRole, TypeTest>>;
  /** The name of a function. One that is a lambda may get a name from the node that holds it. */
  nameOf(definition: Syntax, holder?: Syntax): string | undefined;
  /** Generated pages, such as a project's documentation, come with scripts in it. */
  isInWebPages?: boolean;
  /** The rules of style that apply. */
  style: StyleRules;
  bans: BanReading;
  similarity: SimilarityReading;
}

export type NodeRole =
  | 'function'
  | 'lambda'
  | 'call'
  | 'import'
  /** Statements in braces, or under one indent. */
  | 'block'
  /** An `if`, a loop or a `switch`. */
  | 'control'
  | 'ternary'
  /** What may stand out of line with the statements round it. */
  | 'label'
  /** A statement that declares variables. */
  | 'declaration'
  /** Any other node whose children bring names into a function, as a parameter does. */
  | 'binding'
  /** A variable with its first `value`. */
  | 'initialiser'
  | 'assignment'
  /** Two sides and an operator, which may compare them or join them. */
  | 'binary'
  /** What does something though its value is unused, other than a call or an assignment. */
  | 'effect'
  | 'number'
  | 'string'
  | 'null'
  /** The name of a built-in type. */
  | 'type'
  /** What a copier can add or drop freely, other than imports and brackets. */
  | 'noise';

export interface Parsed extends SourceText {
  grammar: Grammar;
  root: Syntax;
}

export type StyleRules = Readonly<Partial<Record<StyleRuleId, StyleRule>>>;

export interface StyleRule {
  advice: string;
  check(subject: StyleSubject): Breach[];
}

export interface StyleSubject extends Parsed {
  lines: readonly string[];
  /** The submission's files and the starter's headers, this one among them. */
  all: readonly Parsed[];
  /** The rule's own limit, if it has one. */
  limit: number;
}

/** What a rule has to say about one place. */
export interface Breach {
  line: number;
  /** Its last line, when it is about a stretch. It then stands on the first line there that is the student's. */
  until?: number;
  reason: string;
}

/** `maybe` withholds the mark, so that a teacher decides. */
export type Certainty = 'yes' | 'no' | 'maybe';

export interface BanReading {
  /** The types of the nodes that a word such as `arrays` bans. */
  constructs: Readonly<Record<string, RegExp>>;
  /** What `globals` bans. */
  globalsIn(file: LiveFile): Syntax[];
  /** Each name by which a teacher could ban what this node imports. */
  importsOf(node: Syntax, file: LiveFile): string[];
  /** Whether a name is the library's, as the ban means, and not the student's own. */
  isBanned(mention: Mention): Certainty;
  /** Whether a call that holds the name of this function runs it. */
  runs(call: Syntax, definition: Syntax, file: LiveFile): Certainty;
  /** The condition of an `if` that stands for `main`. */
  mainGuard?: RegExp;
  /** The code that counts in the place of a node, such as the body of a macro. Nothing for the node itself. */
  expand?(node: Syntax, parse: Parse): readonly Syntax[] | undefined;
}

export interface LiveFile extends Parsed {
  /** Those that count: none in a comment, in the text of a string, or in the student's own test. */
  nodes: readonly Syntax[];
  /** All the student's files, this one among them. */
  program: readonly Parsed[];
}

/** A banned name, where it stands in the code. */
export interface Mention {
  token: Syntax;
  /** What the ban has before the name, as `Arrays` in `Arrays.sort`. */
  owner?: string;
  /** What the code has before the name: `items` and `.` in `items.sort()`. */
  qualifier?: string;
  separator?: string;
  isCalled: boolean;
  file: LiveFile;
}

export interface SimilarityReading {
  /** One form for what a copier can write in several. Its children have been through this already. */
  simplify?(node: Syntax): Syntax;
  /** The name that is called, if it may be one of the student's functions. */
  calleeOf(call: Syntax): Syntax | undefined;
  /** Whether the language or a library calls it, though no line names it. */
  isCalledUnseen(definition: Syntax, name: string): boolean;
  /** These tell a class from one solution in several files: where a program starts, and the files that it imports. */
  programStart?: RegExp;
  importedFiles?: RegExp;
}
