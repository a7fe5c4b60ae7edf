import type { Span } from '../shapes/review.js';
import type { Grammar, Parsed } from './grammar.js';
import { leavesOf } from './shapes.js';
import { isComment, type Syntax } from './syntax.js';

export function highlight({ text, root, grammar }: Pick<Parsed, 'text'> & Partial<Parsed>): Span[][] {
  const lines: Span[][] = [[]];
  const add = (stretch: string, kind?: Span[1]): void => {
    for (const [index, piece] of stretch.split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (piece !== '') lines.at(-1)?.push(kind ? [piece, kind] : [piece]);
    }
  };
  let at = 0;
  for (const leaf of root && grammar ? leavesOf(root, grammar) : []) {
    const kind = grammar && kindOf(leaf, grammar);
    if (kind === undefined || leaf.start < at) continue;
    add(text.slice(at, leaf.start));
    add(leaf.text, kind);
    at = leaf.end;
  }
  add(text.slice(at).trimEnd());
  return lines;
}

function kindOf(leaf: Syntax, { nodes }: Grammar): Span[1] {
  if (isComment(leaf)) return 'comment';
  if (nodes.string.test(leaf.type)) return 'string';
  if (nodes.number.test(leaf.type)) return 'number';
  if (/_type$|^type_identifier$/.test(leaf.type)) return 'type';
  return leaf.type === leaf.text && /^#?[a-z]{2}/.test(leaf.text) ? 'keyword' : undefined;
}
