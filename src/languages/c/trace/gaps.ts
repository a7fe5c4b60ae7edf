import { statementsOf } from '../../../source/shapes.js';
import { childOf, descendants, isComment, type Syntax } from '../../../source/syntax.js';
import type { Gap } from '../../../source/trace/sites.js';
import { functionsOf } from '../names.js';

const DOES_NOTHING = /^(return\s*\(?\s*-?\w*\s*\)?|\(\s*void\s*\)\s*\w+|)\s*;$/;
const PART_COMMENT = /^\W*Part (\w+):/;

/** The functions that do nothing but return, and the comments such as `// Part 3:` that have no code beside them. */
export function gapsIn(root: Syntax, file: string): Gap[] {
  return functionsOf(root).flatMap(({ name, node }): Gap[] => {
    const body = childOf(node, 'body');
    if (body === undefined || node.isBroken) return [];
    if (statementsOf(body).every(({ text }) => DOES_NOTHING.test(text)))
      return [{ file, line: node.line, inFunction: name }];
    return descendants(body).flatMap((block) =>
      block.children.filter(isComment).flatMap(({ text, line }) => {
        const part = PART_COMMENT.exec(text)?.[1];
        return part === undefined || doesWork(block) ? [] : [{ file, line, inFunction: name, part }];
      }),
    );
  });
}

function doesWork(block: Syntax): boolean {
  return descendants(block).some(({ type }) => type === 'expression_statement' || type === 'declaration');
}
