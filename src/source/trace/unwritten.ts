import { functionsOf } from '../c-names.js';
import { statementsOf } from '../shapes.js';
import { childOf, descendants, isComment, type Syntax } from '../syntax.js';

/** A place in a function where code is still to be written. */
export interface Gap {
  file: string;
  line: number;
  inFunction: string;
  /** For a gap within a function: the part that the starter's comment there names. */
  part?: string;
}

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
