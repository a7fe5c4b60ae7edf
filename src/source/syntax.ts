import { memoised } from '../shared/memo.js';

export interface SourceText {
  file: string;
  text: string;
}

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

export interface TypeTest {
  test(type: string): boolean;
}

/** A pattern for the types of nodes. There are few types and millions of nodes, so it remembers its answers. */
export function typesLike(pattern: RegExp): TypeTest {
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

/** Gives nothing for what is plainly not source, or once `deadline` (in milliseconds since 1970) has passed. */
export type Parse = (text: string, deadline?: number) => Syntax | undefined;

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

/** The node's text, with each child written as `write` says. */
export function rewritten(node: Syntax, write: (child: Syntax) => string): string {
  let [text, at] = ['', 0];
  for (const child of node.children) {
    text += node.text.slice(at, child.start - node.start) + write(child);
    at = child.end - node.start;
  }
  return text + node.text.slice(at);
}
