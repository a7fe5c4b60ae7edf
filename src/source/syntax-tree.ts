import type { Parser, Tree, TreeCursor } from 'web-tree-sitter';
import { type Syntax, typesLike } from './syntax.js';

/** Code that is nested deeper than this is left as one leaf, so that no walk can run out of stack. */
const DEEPEST = 300;
const CHUNK = 4096;
const SIGN = typesLike(/^[-+*/%<>=!&|(){}[\];,.]+$/);
const PUNCTUATION = '(){}[];';

/** A plain copy of the parser's tree, or nothing once `deadline` (in milliseconds since 1970) has passed. */
export function parseBy(deadline: number, parser: Parser, text: string): Syntax | undefined {
  const tree = treeOf(parser, text, deadline);
  return tree && syntaxOf(tree, text);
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
