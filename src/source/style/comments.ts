import type { Breach, Parsed, StyleRule } from '../grammar.js';
import { namedFunctions } from '../shapes.js';
import { childOf, descendants, isComment, lastLineOf, type Syntax } from '../syntax.js';

export const headerComment: StyleRule = {
  advice: 'Start with a comment that says what the program does, and who wrote it.',
  check({ root, grammar }) {
    const opening = root.children.slice(
      0,
      root.children.findIndex((node) => !isComment(node) && !grammar.nodes.import.test(node.type)) + 1,
    );
    return opening.length === 0 || opening.some(isComment)
      ? []
      : [{ line: 1, until: 5, reason: 'The file has no header comment.' }];
  },
};

/** `describedBy` names the functions that a comment on a node is about, as one on a prototype is. */
export function functionComment(
  describedBy: (node: Syntax, file: Parsed) => readonly string[],
  needsComment: (definition: Syntax, file: Parsed) => boolean,
): StyleRule {
  const commentedIn = (file: Parsed): string[] =>
    descendants(file.root).flatMap(({ children }) =>
      children.flatMap((node, at) => (hasComment(node, at, children) ? describedBy(node, file) : [])),
    );
  return {
    advice: 'Say above it what it does, and what it returns.',
    check(subject) {
      const excused = new Set(['main', ...subject.all.flatMap(commentedIn)]);
      return [...namedFunctions(subject)]
        .filter(([node, name]) => !excused.has(name) && needsComment(node, subject))
        .map(([{ line }, name]) => ({ line, reason: `${name} has no comment.` }));
    },
  };
}

function hasComment(node: Syntax, at: number, siblings: readonly Syntax[]): boolean {
  if (node.children.length === 0) return false;
  const [earlier, before, after] = [siblings[at - 2], siblings[at - 1], siblings[at + 1]];
  const isAbove =
    before &&
    isComment(before) &&
    node.line - lastLineOf(before) <= 2 &&
    !(earlier && lastLineOf(earlier) === before.line);
  const isBeside = after && isComment(after) && after.line === lastLineOf(node);
  const isInside = [...node.children, childOf(node, 'body')?.children[1]].some((inner) => inner && isComment(inner));
  return isAbove || isBeside || isInside;
}

export const todo: StyleRule = {
  advice: 'Do it, or take the note out.',
  check: ({ root }) => inComments(descendants(root), /\b(TODO|FIXME|XXX)\b|^to ?do:/, 'A TODO is left in.'),
};

/** `code` matches a whole statement, or the head of one. A comment that starts with `documentation` may hold examples. */
export function commentedOutCode(code: RegExp, documentation?: string): StyleRule {
  return {
    advice: 'Delete it.',
    check({ root }) {
      const nodes = descendants(root).filter(({ text }) => !documentation || !text.startsWith(documentation));
      return inComments(nodes, code, 'This code is commented out.').filter(
        ({ line }, index, all) => line - (all[index - 1]?.line ?? -9) > 2,
      );
    },
  };
}

function inComments(nodes: readonly Syntax[], pattern: RegExp, reason: string): Breach[] {
  const isFound = (text: string): boolean =>
    text.length < 300 && pattern.test(text.replace(/^\s*(\/[/*]+|\* )|\*\/\s*$/g, '').trim());
  return nodes
    .filter(isComment)
    .flatMap(({ text, line }) =>
      text.split('\n').flatMap((one, at) => (isFound(one) ? [{ line: line + at, reason }] : [])),
    );
}
