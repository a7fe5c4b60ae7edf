import type { SourceText, Syntax } from './syntax.js';

/** How the source of a language is read. */
export interface Grammar {
  /** Its parser is the package `tree-sitter-NAME`, which the build copies. */
  name: string;
}

export interface Parsed extends SourceText {
  grammar: Grammar;
  root: Syntax;
}
