// The small mistakes that students make, each as a change to one node.

import { descendants, rewritten, type Syntax } from '../syntax.js';
import { kindOf, operationOf, otherOperators, withOperator } from './operators.js';
import type { Idiom, MutantPurpose, Mutator, MutatorContext, Operation, Replacement } from './placer.js';
import { REPAIRS } from './repairs.js';

const WHOLE_NUMBER = /^(0|[1-9]\d{0,8})(\.0)?$/;
const NAMED_EXTREME = /^-?\s*(\w+\.)?(\w+_)?(MAX|MIN)(_VALUE)?$/;
const SIMPLE_STATEMENT = /^(expression|break|continue)_statement$/;

const MISTAKES: readonly Mutator[] = [
  ['other-operator', otherOperator],
  ['half-removed', halfOfCondition],
  ['half-removed', halfOfSum],
  ['off-by-one', numberOffByOne],
  ['off-by-one', constantOffByOne],
  ['other-operator', missingMinus],
  ['off-by-one', oppositeTruth],
  ['other-operator', missingCall],
  ['other-variable', startFromZero],
];

/** The mutants of a node are numbered in this order. */
export const EXPRESSION_MUTATORS: Readonly<Record<MutantPurpose, readonly Mutator[]>> = {
  mistake: [...MISTAKES, ['off-by-one', boundOffByOne]],
  repair: [...MISTAKES, ...REPAIRS],
};

export const STATEMENT_MUTATORS: readonly Mutator[] = [
  ['removed', missingStatement],
  ['other-operator', otherUpdate],
];

/** Nothing for a chain such as `a < b < c`. */
function binaryOperationOf(node: Syntax, idiom: Idiom): Operation | undefined {
  return idiom.types.binary.test(node.type) && node.children.length === 3 ? operationOf(node, idiom) : undefined;
}

function otherOperator(node: Syntax, context: MutatorContext): Replacement[] {
  const { types, pureCall } = context.idiom;
  const operation = binaryOperationOf(node, context.idiom);
  if (operation === undefined) return [];
  const bracketed = ({ type, text }: Syntax): string => (types.binary.test(type) ? `(${text})` : text);
  const isHarmless =
    kindOf(operation) === 'comparison' &&
    descendants(node).every(({ type, text }) => !types.effect.test(type) || pureCall.test(text));
  // What can be compared for equality may have no order, and a language may refuse it or throw.
  const needsOrder = (other: string): boolean => /^[<>]/.test(other) && !/^[<>]/.test(operation.operator);
  const isRisky = (other: string): boolean => context.purpose === 'repair' && needsOrder(other);
  const areNumbers = context.isNumber(operation.left) && context.isNumber(operation.right);
  return otherOperators(operation, context)
    .filter((other) => areNumbers || !isRisky(other))
    .map((other) => ({ ...withOperator(operation, other, bracketed), isHarmless: isHarmless && !isRisky(other) }));
}

function halfOfCondition(node: Syntax, { idiom }: MutatorContext): Replacement[] {
  const operation = binaryOperationOf(node, idiom);
  if (!operation?.right || kindOf(operation) !== 'join') return [];
  return [operation.left, operation.right].map(({ text }) => ({ to: text, summary: 'half of a condition' }));
}

/** Such as a running total that is only ever the last number. */
function halfOfSum(node: Syntax, { idiom, isNumber }: MutatorContext): Replacement[] {
  const { operator, left, right } = binaryOperationOf(node, idiom) ?? {};
  const isTotal = operator === '+' && node.field === 'right' && isNumber(left) && isNumber(right);
  return isTotal && right ? [{ to: right.text, summary: 'half of a sum' }] : [];
}

function numberOffByOne({ type, text }: Syntax, { idiom }: MutatorContext): Replacement[] {
  if (!idiom.types.number.test(type) || !WHOLE_NUMBER.test(text)) return [];
  return [1, -1].map((step) => ({
    to: text.replace(/\d+/, (digits) => String(Number(digits) + step)),
    summary: `a number that is 1 too ${step > 0 ? 'large' : 'small'}`,
  }));
}

function constantOffByOne({ type, text, field }: Syntax, { constants }: MutatorContext): Replacement[] {
  if (type !== 'identifier' || !constants?.has(text) || /^(declarator|name|field)$/.test(field ?? '')) return [];
  return ['+', '-'].map((sign) => ({ to: `${text} ${sign} 1`, summary: 'a constant that is off by one' }));
}

function boundOffByOne(node: Syntax, { parent, isBound }: MutatorContext): Replacement[] {
  if (!isBound?.(node, parent)) return [];
  return ['-', '+'].map((sign) => ({ to: `${node.text} ${sign} 1`, summary: 'a range that is off by one' }));
}

function missingMinus({ type, text }: Syntax, { idiom }: MutatorContext): Replacement[] {
  const isNegation = idiom.types.unary.test(type) && /^-\s*[^\d\s]/.test(text);
  return isNegation ? [{ to: text.slice(1), summary: 'a missing minus sign' }] : [];
}

function oppositeTruth({ type, text }: Syntax, { idiom: { truths } }: MutatorContext): Replacement[] {
  if (!/^(true|false)$/.test(type) || !truths.includes(text)) return [];
  return truths.filter((to) => to !== text).map((to) => ({ to, summary: `${to} in place of ${text}` }));
}

/** With `min` or `max`, it is the other one that is called. */
function missingCall({ type, text }: Syntax, { idiom }: MutatorContext): Replacement[] {
  const [callee] = (idiom.types.effect.test(type) && idiom.forgettableCall.exec(text)) || [];
  if (callee === undefined || !text.endsWith(')')) return [];
  const [name = ''] = /\w+$/.exec(callee) ?? [];
  if (name === 'min' || name === 'max')
    return [{ to: text.replace(name, name === 'min' ? 'max' : 'min'), summary: 'min and max mixed up' }];
  const argument = text.slice(callee.length);
  return argument.includes(',') ? [] : [{ to: argument, summary: `a missing ${name}` }];
}

/** Such as the start of a search for the largest. */
function startFromZero(node: Syntax, { idiom, parent, isNumber, constants }: MutatorContext): Replacement[] {
  const { type, text, field } = node;
  const isAssigned = (field === 'right' || field === 'value') && idiom.types.assignment.test(parent.type);
  if (!isAssigned || constants?.has(text)) return [];
  const isExtreme = NAMED_EXTREME.test(text) || idiom.infinity?.test(text);
  return isExtreme || (idiom.types.variable.test(type) && isNumber(node))
    ? [{ to: '0', summary: 'a start from 0' }]
    : [];
}

function missingStatement({ type, children: [first] }: Syntax): Replacement[] {
  if (!SIMPLE_STATEMENT.test(type) || first === undefined || first.type === ';') return [];
  return [{ to: '', summary: `a missing ${type === 'expression_statement' ? 'statement' : first.text}` }];
}

function otherUpdate(node: Syntax, context: MutatorContext): Replacement[] {
  const [expression] = node.type === 'expression_statement' ? node.children : [];
  const operation = expression && operationOf(expression, context.idiom);
  if (operation === undefined || kindOf(operation) !== 'update') return [];
  const { sign, left, right } = operation;
  const { variable, assignment } = context.idiom.types;
  const setsOne =
    operation.node.children.length === 3 && variable.test(left.type) && !assignment.test(right?.type ?? '');
  if (sign.text === '=' && !setsOne) return [];
  const withSign = (other: string): string => rewritten(operation.node, (part) => (part === sign ? other : part.text));
  return otherOperators(operation, context).map((other) => ({
    to: rewritten(node, (child) => (child === expression ? withSign(other) : child.text)),
    summary: `${other} in place of ${sign.text}`,
  }));
}
