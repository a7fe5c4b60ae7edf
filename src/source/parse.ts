import { createRequire } from 'node:module';
import { extname, join } from 'node:path';
import type { Parser, Tree, TreeCursor } from 'web-tree-sitter';
import { GradeError, reasonOf } from '../shared/errors.js';
import { memoised } from '../shared/memo.js';
import { PACKAGE_ROOT } from '../shared/package.js';

/** Code that is nested deeper than this is left as one leaf, so that no walk can run out of stack. */
const DEEPEST = 300;

/** A node of a syntax tree, with the names of the tree-sitter grammar. */
export interface Syntax {
  type: string;
  /** What it is to its parent, such as `condition`. */
  field: string | null;
  start: number;
  end: number;
  line: number;
  text: string;
  children: readonly Syntax[];
  /** The parser had to guess somewhere in it. What it supplies has no text. */
  isBroken: boolean;
}

/** Gives nothing for what is plainly not source, or once `deadline` (in milliseconds since 1970) has passed. */
export type Parse = (text: string, deadline?: number) => Syntax | undefined;

export type Language = 'c' | 'java' | 'python';

export interface SourceText {
  file: string;
  text: string;
}

export interface Parsed extends SourceText {
  language: Language;
  root: Syntax;
}

const LANGUAGES: Readonly<Record<string, Language>> = { '.c': 'c', '.h': 'c', '.java': 'java', '.py': 'python' };
export const SOURCE_ENDINGS: readonly string[] = Object.keys(LANGUAGES);
/** A larger file is data, or was generated. */
export const MOST_PARSED_BYTES = 500000;

/** For all the files of a submission. Usual ones take a hundredth of this. */
const MOST_PARSING_MS = 3000;
/** The parser can take minutes over a line that is much longer. */
const LONGEST_LINE = 50000;
const CHUNK = 4096;
const SIGN = typesLike(/^[-+*/%<>=!&|(){}[\];,.]+$/);
const PUNCTUATION = '(){}[];';

const FOLDER = join(PACKAGE_ROOT, 'dist', 'parsers');
const parsers = new Map<Language, Promise<Parse>>();
let hasFewFiles = false;
let failure: string | undefined;
let started: Promise<typeof import('web-tree-sitter')> | undefined;

/** For a process of our own that reads one submission: V8 would spend longer optimising the parser than running it. */
export function expectFewFiles(): void {
  hasFewFiles = true;
}

/** A parser takes a moment to load, so only those who read source pay for it. */
export function loadParser(language: Language): Promise<Parse> {
  const parser = parsers.get(language) ?? load(language);
  parsers.set(language, parser);
  return parser;
}

/** For work that can go on without it, as marking can. */
export function canParse(): Promise<boolean> {
  started ??= start();
  return started.then(
    () => true,
    () => false,
  );
}

/** What to tell the user, once something has had to go without the parser. */
export function parserNotices(): string[] {
  return failure === undefined
    ? []
    : [`${failure} No mark depends on it, but style remarks, similarity and some leads do.`];
}

/** A program or a picture under the name of a source file. */
export function isBinary(text: string): boolean {
  const sample = text.slice(0, CHUNK);
  const odd = sample.match(/[^\P{Cc}\s]|[\p{Co}\p{Cn}\ufffd]/gu)?.length ?? 0;
  return odd > 8 && odd > sample.length / 25;
}

export function languageOf(file: string): Language | undefined {
  return LANGUAGES[extname(file).toLowerCase()];
}

/** Leaves out the files that are in no language of ours, too large, or too slow to parse. */
export async function parseAll(sources: readonly SourceText[]): Promise<Parsed[]> {
  const parsed: Parsed[] = [];
  let msLeft = MOST_PARSING_MS;
  for (const source of sources) {
    const language = languageOf(source.file);
    if (language === undefined || source.text.length > MOST_PARSED_BYTES) continue;
    const parse = await loadParser(language);
    const began = Date.now();
    // One slow file leaves time for the others.
    const root = parse(source.text, began + msLeft / 2);
    msLeft -= Date.now() - began;
    if (root !== undefined) parsed.push({ ...source, language, root });
  }
  return parsed;
}

/** A pattern for the types of nodes. There are few types and millions of nodes, so it remembers its answers. */
export function typesLike(pattern: RegExp): { test(type: string): boolean } {
  const answers = new Map<string, boolean>();
  return {
    test(type) {
      const answer = answers.get(type);
      if (answer !== undefined) return answer;
      answers.set(type, pattern.test(type));
      return pattern.test(type);
    },
  };
}

export function isComment({ type }: Syntax): boolean {
  return type.endsWith('comment');
}

export function lastLineOf({ line, text }: Syntax): number {
  return line + (text.trimEnd().match(/\n/g)?.length ?? 0);
}

export function childOf(node: Syntax | undefined, field: string): Syntax | undefined {
  return node?.children.find((child) => child.field === field);
}

/** The node and all below it, in the order of the source. */
export const descendants: (node: Syntax) => readonly Syntax[] = memoised((node) => gather(node, []));

function gather(node: Syntax, found: Syntax[]): Syntax[] {
  found.push(node);
  if (node.children.length > 0) for (const child of node.children) gather(child, found);
  return found;
}

async function load(language: Language): Promise<Parse> {
  started ??= start();
  const library = await started;
  const parser = new library.Parser();
  parser.setLanguage(await library.Language.load(join(FOLDER, `tree-sitter-${language}.wasm`)));
  return (text, deadline = Date.now() + MOST_PARSING_MS) => {
    const tree = isBinary(text) || hasLongLine(text) ? undefined : treeOf(parser, text, deadline);
    return tree && syntaxOf(tree, text);
  };
}

async function start(): Promise<typeof import('web-tree-sitter')> {
  const library: typeof import('web-tree-sitter') = createRequire(import.meta.url)(join(FOLDER, 'web-tree-sitter.cjs'));
  // Not sooner, as Node's own modules load more slowly once a flag has changed.
  if (hasFewFiles) (await import('node:v8')).setFlagsFromString('--wasm-tiering-budget=2000000000');
  try {
    await library.Parser.init();
  } catch (error) {
    failure = `The parser of source code cannot start (${reasonOf(error)}). If "ulimit -v" is set, lift it.`;
    throw new GradeError(failure);
  }
  return library;
}

function hasLongLine(text: string): boolean {
  return text.length > LONGEST_LINE && text.split('\n').some(({ length }) => length > LONGEST_LINE);
}

function treeOf(parser: Parser, text: string, deadline: number): Tree | undefined {
  let isLate = false;
  const isOutOfTime = (): boolean => {
    isLate ||= Date.now() > deadline;
    return isLate;
  };
  // Within one token the parser reports no progress, so there it is stopped by the end of its input.
  const read = (at: number): string => (isOutOfTime() ? '' : text.slice(at, at + CHUNK));
  const tree = parser.parse(read, null, { progressCallback: isOutOfTime });
  if (tree !== null && !isLate) return tree;
  tree?.delete();
  parser.reset();
  return undefined;
}

function syntaxOf(tree: Tree, text: string): Syntax {
  const cursor = tree.walk();
  let [line, counted] = [1, 0];
  const lineAt = (index: number): number => {
    for (; counted < index; counted++) if (text[counted] === '\n') line++;
    return line;
  };
  const copy = (at: TreeCursor, depth: number): Syntax => {
    const { nodeType: type, startIndex: start } = at;
    // Each question to the parser is slow, and nearly half of all nodes are signs that need no more.
    const isSign = SIGN.test(type) && text.startsWith(type, start);
    const end = isSign ? start + type.length : at.endIndex;
    const field = isSign && PUNCTUATION.includes(type) ? null : at.currentFieldName;
    const children: Syntax[] = [];
    const node = {
      type,
      field,
      start,
      end,
      line: lineAt(start),
      text: text.slice(start, end),
      children,
      isBroken: type === 'ERROR' || start === end,
    };
    if (isSign || type === 'identifier' || depth >= DEEPEST || !at.gotoFirstChild()) return node;
    do children.push(copy(at, depth + 1));
    while (at.gotoNextSibling());
    at.gotoParent();
    node.isBroken ||= children.some(({ isBroken }) => isBroken);
    return node;
  };
  try {
    return copy(cursor, 0);
  } finally {
    cursor.delete();
    tree.delete();
  }
}
