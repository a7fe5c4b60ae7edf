import { uniq } from 'es-toolkit';
import type { Syntax } from '../../../source/syntax.js';
import { childOf, descendants } from '../../../source/syntax.js';
import type { Macros, Variable } from '../names.js';
import { tokensOf, variablesOf } from '../names.js';
import { isPlace } from './additions.js';
import { otherVariables, variableNamed } from './alternatives.js';

const MOST_PLACES = 3;
const MOST_NUMBERS = 2;

/** The tests that a condition may have lost: whether an element is empty, or whether an index is in range. */
export function guardsFor(statement: Syntax, scope: readonly Variable[], macros: Macros): string[] {
  const condition = childOf(statement, 'condition');
  const body = childOf(statement, 'consequence') ?? childOf(statement, 'body');
  if (condition === undefined || body === undefined || statement.type === 'do_statement') return [];
  const nodes = [...descendants(condition), ...descendants(body)];
  const declaredInside = nodes.filter(({ type }) => type === 'declaration').flatMap(variablesOf);
  const isKnown = ({ type, text }: Syntax): boolean =>
    type !== 'identifier' ||
    ((macros.numbers.has(text) || variableNamed(text, scope) !== undefined) &&
      variableNamed(text, declaredInside) === undefined);
  const elements = nodes.filter(
    (node) =>
      node.type === 'subscript_expression' &&
      node.field !== 'argument' &&
      isPlace(node) &&
      descendants(node).every(isKnown),
  );
  const isIndex = (name: string): boolean => variableNamed(name, scope)?.type === 'int';
  const indexes = uniq(
    [...descendants(condition), ...elements.flatMap(descendants)].map(({ text }) => text).filter(isIndex),
  );
  return [
    ...uniq(elements.map(tokensOf))
      .slice(0, MOST_PLACES)
      .flatMap((place) => [`gradeIsEmpty(${place})`, `!gradeIsEmpty(${place})`]),
    ...indexes
      .slice(-MOST_NUMBERS)
      .flatMap((name) => [
        `${name}>0`,
        ...otherVariables(name, scope, (type) => type === 'int').map((other) => `${name}<${other}`),
      ]),
  ];
}
