// What an expression may have been meant to be. Each alternative must compile wherever the expression does.
import { isNumber, tokensOf, type Variable } from '../c-names.js';
import { childOf, type Syntax } from '../syntax.js';
import { argumentsOf } from './flow.js';

const MOST_ALTERNATIVES = 3;
export const WHOLE_NUMBER = /^(int|char|short|bool)$/;
const OTHER_OPERATORS: Readonly<Record<string, readonly string[]>> = {
  '+': ['-'],
  '-': ['+'],
  '*': ['+'],
  '/': ['%'],
  '%': ['/'],
  '&&': ['||'],
  '||': ['&&'],
  '++': ['--'],
  '--': ['++'],
  '=': ['+='],
  '+=': ['=', '-='],
  '-=': ['+='],
  '<': ['<=', '>', '!='],
  '>': ['>=', '<', '!='],
  '<=': ['<', '>=', '=='],
  '>=': ['>', '<=', '=='],
  '==': ['<=', '>='],
  '!=': ['<', '>'],
};

export function variableNamed(name: string | undefined, scope: readonly Variable[]): Variable | undefined {
  return scope.findLast((variable) => variable.name === name);
}

/** The nearest few of a fitting type. */
export function otherVariables(name: string, scope: readonly Variable[], fits: (type: string) => boolean): string[] {
  return scope
    .filter((one) => one.name !== name && fits(one.type) && variableNamed(one.name, scope) === one)
    .slice(-MOST_ALTERNATIVES)
    .map((one) => one.name);
}

/** A pointer can be on either side of a sum, and a fraction has no remainder. */
export function withOtherOperator(node: Syntax, scope: readonly Variable[]): string[] {
  const operator = childOf(node, 'operator')?.text ?? '';
  const sideIs = (side: string, fits: (variable: Variable) => boolean): boolean => {
    const text = childOf(node, side)?.text ?? '';
    const variable = variableNamed(text, scope);
    return variable === undefined ? /^(\d+|[A-Z_]+)$/.test(text) : fits(variable);
  };
  const isWhole = (side: string): boolean => sideIs(side, ({ type }) => WHOLE_NUMBER.test(type));
  const conditions: Record<string, boolean> = {
    '/': isWhole('left') && isWhole('right'),
    '+': sideIs('right', isNumber),
    '-': sideIs('right', isNumber),
    '=': sideIs('left', isNumber),
  };
  return (conditions[operator] ?? true) ? withOperator(node, OTHER_OPERATORS[operator] ?? []) : [];
}

function isNonNumber(variable: Variable | undefined): boolean {
  return variable !== undefined && !isNumber(variable);
}

export function asTextComparison(node: Syntax, scope: readonly Variable[]): string[] {
  const [left, operator, right] = ['left', 'operator', 'right'].map((field) => childOf(node, field));
  const mayBeText = (side: Syntax): boolean =>
    /^(subscript_expression|string_literal)$/.test(side.type) || isNonNumber(variableNamed(side.text, scope));
  if (!left || !right || !/^[=!]=$/.test(operator?.text ?? '') || !mayBeText(left) || !mayBeText(right)) return [];
  return [`gradeSameText(${tokensOf(left)},${tokensOf(right)})${operator?.text}1`];
}

/** The same assignment, to another variable of the same type. */
export function withOtherTarget(node: Syntax, scope: readonly Variable[]): string[] {
  const target = node.type === 'binary_expression' ? undefined : (childOf(node, 'left') ?? childOf(node, 'argument'));
  const own = variableNamed(target?.text, scope);
  if (own === undefined || !isNumber(own)) return [];
  const others = otherVariables(
    own.name,
    scope.filter(({ isConstant }) => !isConstant),
    (type) => type === own.type,
  );
  return others.map((other) => node.children.map((child) => (child === target ? other : tokensOf(child))).join(' '));
}

/** Such as the row and the column, when it holds just two numbers that have names. */
export function withNamesSwapped(node: Syntax, scope: readonly Variable[]): string[] {
  const words = tokensOf(node).split(' ');
  const [one, other, third] = new Set(words.filter((word) => variableNamed(word, scope)?.type === 'int'));
  if (one === undefined || other === undefined || third !== undefined || words.some((word) => /^(\.|->)$|"/.test(word)))
    return [];
  return [words.map((word) => (word === one ? other : word === other ? one : word)).join(' ')];
}

/** A call with two neighbouring arguments the other way round, such as `i / SIZE` and `i % SIZE`. */
export function withSumsSwapped(call: Syntax, scope: readonly Variable[]): string[] {
  const given = argumentsOf(call);
  const isArithmetic = (node: Syntax | undefined): boolean =>
    node?.type === 'binary_expression' &&
    !/[[(."]|->/.test(node.text) &&
    !node.text.split(/\W+/).some((word) => isNonNumber(variableNamed(word, scope)));
  const at = given.findIndex((node, order) => isArithmetic(node) && isArithmetic(given[order + 1]));
  if (at < 0) return [];
  const swapped = given.toSpliced(at, 2, ...given.slice(at, at + 2).reverse());
  return [`${childOf(call, 'function')?.text}(${swapped.map(tokensOf)})`];
}

export function withOperator(node: Syntax, operators: readonly string[]): string[] {
  return operators.map((operator) =>
    node.children.map((child) => (child.field === 'operator' ? operator : tokensOf(child))).join(' '),
  );
}
