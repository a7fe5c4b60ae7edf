import { variablesOf } from '../c-names.js';
import { FUNCTION, nameOfFunction } from '../shapes.js';
import { childOf, descendants, isComment, lastLineOf, type Syntax } from '../syntax.js';
import type { Found, Rule } from './rule.js';

/** A whole statement, or the head of one. Prose seldom ends like this, and has longer runs of words. */
const CODE =
  /^([\w*][\w.>[\]*-]*\s*(\(.*\)|[-+*/]?=[^=].*|\+\+|--);|(if|for|while|switch)\s*\(.*\)\s*(\{|.*;)?|(int|char|float|double|long)\s[\w\s*,=[\]()]+;|return\b\s*\S*;|\}\s*else\b.*|#include\s*[<"].*)$/;

const HOLDS_FUNCTIONS = /^(translation_unit|preproc_(if|el).*|compound_statement|ERROR)$/;

export const headerComment: Rule = {
  advice: 'Start with a comment that says what the program does, and who wrote it.',
  check({ root }) {
    const opening = root.children.slice(
      0,
      root.children.findIndex((node) => !isComment(node) && node.type !== 'preproc_include') + 1,
    );
    return opening.length === 0 || opening.some(isComment)
      ? []
      : [{ line: 1, until: 5, reason: 'The file has no header comment.' }];
  },
};

export const functionComment: Rule = {
  advice: 'Say above it what it does, and what it returns.',
  check({ root, all }) {
    const commented = new Set<string>();
    for (const file of all)
      for (const holder of descendants(file.root).filter(({ type }) => HOLDS_FUNCTIONS.test(type))) {
        for (const [index, node] of holder.children.entries()) {
          if (!FUNCTION.test(node.type) && node.type !== 'declaration') continue;
          const [before, after, earlier] = [
            holder.children[index - 1],
            holder.children[index + 1],
            holder.children[index - 2],
          ];
          const isAbove =
            before &&
            isComment(before) &&
            node.line - lastLineOf(before) <= 2 &&
            !(earlier && lastLineOf(earlier) === before.line);
          const isBeside = after && isComment(after) && after.line === lastLineOf(node);
          const isInside = [...node.children, childOf(node, 'body')?.children[1]].some(
            (inner) => inner && isComment(inner),
          );
          if (isAbove || isBeside || isInside) for (const { name } of variablesOf(node)) commented.add(name);
        }
      }
    const bare = descendants(root).filter(
      (node) =>
        FUNCTION.test(node.type) &&
        !['main', ''].includes(nameOfFunction(node)) &&
        !commented.has(nameOfFunction(node)),
    );
    return bare.map((node) => ({ line: node.line, reason: `${nameOfFunction(node)} has no comment.` }));
  },
};

export const todo: Rule = {
  advice: 'Do it, or take the note out.',
  check: ({ root }) => inComments(root, (text) => /\b(TODO|FIXME|XXX)\b|^to ?do:/.test(text), 'A TODO is left in.'),
};

export const commentedOutCode: Rule = {
  advice: 'Delete it.',
  check: ({ root }) =>
    inComments(root, (text) => CODE.test(text), 'This code is commented out.').filter(
      ({ line }, index, all) => line - (all[index - 1]?.line ?? -9) > 2,
    ),
};

function inComments(root: Syntax, isFound: (text: string) => boolean, reason: string): Found[] {
  return descendants(root)
    .filter(isComment)
    .flatMap(({ text, line }) =>
      text
        .split('\n')
        .flatMap((one, index) =>
          one.length < 300 && isFound(one.replace(/^\s*(\/[/*]+|\* )|\*\/\s*$/g, '').trim())
            ? [{ line: line + index, reason }]
            : [],
        ),
    );
}
