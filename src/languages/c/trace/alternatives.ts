// What an expression may have been meant to be. Each alternative must compile wherever the expression does.

import { hasOrder, operationOf, otherOperators, withOperator } from '../../../source/mutate/operators.js';
import type { Operation } from '../../../source/mutate/placer.js';
import type { VariableScope } from '../../../source/mutate/variables.js';
import type { Syntax } from '../../../source/syntax.js';
import { idiom } from '../idiom.js';
import { isNumber, tokensOf, type Variable } from '../names.js';

const MOST_ALTERNATIVES = 3;
export const WHOLE_NUMBER = /^(int|char|short|bool)$/;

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

export function forMutators(scope: readonly Variable[]): VariableScope {
  return {
    kindOf(name) {
      const variable = variableNamed(name, scope);
      if (variable?.type === 'int') return 'index';
      return variable && (isNumber(variable) ? 'number' : 'other');
    },
    targetsLike(name) {
      const assignable = scope.filter(({ isConstant }) => !isConstant);
      return otherVariables(name, assignable, (type) => type === variableNamed(name, scope)?.type);
    },
    copy: tokensOf,
  };
}

export function withOtherOperator(node: Syntax, scope: readonly Variable[]): string[] {
  const operation = operationOf(node, idiom);
  if (operation === undefined) return [];
  const others = otherOperators(operation, {
    idiom,
    purpose: 'repair',
    canChangeOperator: () => canChangeOperator(operation, scope),
  });
  // A pointer can be added to, and not multiplied.
  const isSum = operation.operator === '+';
  const canMultiply = variableNamed(operation.left.text, scope)?.type.match(/^(int|long|float|double)$/);
  return others
    .filter((other) => other !== '*' || !isSum || canMultiply)
    .map((other) => withOperator(operation, other, tokensOf).to);
}

/** A pointer can be on either side of a sum, and a fraction has no remainder. */
function canChangeOperator({ operator, left, right }: Operation, scope: readonly Variable[]): boolean {
  const is = (side: Syntax | undefined, fits: (variable: Variable) => boolean): boolean => {
    const variable = variableNamed(side?.text, scope);
    return variable === undefined ? /^(\d+|[A-Z_]+)$/.test(side?.text ?? '') : fits(variable);
  };
  if (operator === '/') return [left, right].every((side) => is(side, ({ type }) => WHOLE_NUMBER.test(type)));
  if (operator === '+' || operator === '-') return is(right, isNumber);
  return operator !== '=' || is(left, isNumber);
}

export function withOperandsSwapped(node: Syntax, scope: readonly Variable[]): string[] {
  const { left, operator = '', right } = operationOf(node, idiom) ?? {};
  const isPlain = (side: Syntax): boolean =>
    side.type === 'number_literal' || /^(index|number)$/.test(forMutators(scope).kindOf(side.text) ?? '');
  return left && right && hasOrder(operator) && isPlain(left) && isPlain(right)
    ? [`${right.text}${operator} ${left.text}`]
    : [];
}

/** For a test that assigns. */
export function asComparison(node: Syntax): string[] {
  const operation = operationOf(node, idiom);
  return operation?.operator === '=' ? [withOperator(operation, '==', tokensOf).to] : [];
}

export function asTextComparison(node: Syntax, scope: readonly Variable[]): string[] {
  const { left, operator = '', right } = operationOf(node, idiom) ?? {};
  const mayBeText = ({ type, text }: Syntax): boolean =>
    /^(subscript_expression|string_literal)$/.test(type) || forMutators(scope).kindOf(text) === 'other';
  if (!left || !right || !/^[=!]=$/.test(operator) || !mayBeText(left) || !mayBeText(right)) return [];
  return [`gradeSameText(${tokensOf(left)},${tokensOf(right)})${operator}1`];
}
