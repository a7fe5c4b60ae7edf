import { diffArrays } from 'diff';
import { functionsIn, lineOf, parse } from './syntax.mjs';

/** Statements and heads of statements, so that a line of the starter is still known when it has been split up. */
function piecesOf(node) {
  return node.text
    .replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, (comment) => comment.replace(/[^\n]/g, ''))
    .split('\n')
    .flatMap((text, index) =>
      (text.replace(/\s/g, '').match(/[^;:{}]+/g) ?? []).map((piece) => ({ piece, line: lineOf(node) + index })),
    );
}

/** The lines of a C solution that the starter gave. A function that it left nothing to do in counts whole. */
export function givenLines(source, starter) {
  const given = new Map(functionsIn(parse(starter, 'c')).map(({ name, node }) => [name, node]));
  const lines = functionsIn(parse(source, 'c')).flatMap(({ name, node }) => {
    if (!given.has(name)) return [];
    const own = piecesOf(node);
    if (!/\/\/ (Write your code|Part \d)/.test(given.get(name).text)) return own;
    const texts = (pieces) => pieces.map(({ piece }) => piece);
    return diffArrays(texts(piecesOf(given.get(name))), texts(own))
      .filter(({ removed }) => !removed)
      .flatMap(({ added, count }) => own.splice(0, count).filter(() => !added));
  });
  return new Set(lines.map(({ line }) => line));
}
