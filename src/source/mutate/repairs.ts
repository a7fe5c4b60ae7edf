// The changes that undo a mistake, beside those that make one.

import { uniq } from 'es-toolkit';
import type { Syntax } from '../syntax.js';
import { hasOrder, operationOf } from './operators.js';
import type { Idiom, Mutator, MutatorContext, Replacement } from './placer.js';

const MOST_OTHER_VARIABLES = 4;
const NAMING_FIELD = /^(name|left|declarator)$/;
const PARAMETERS = /^(formal_)?parameters$/;

export const REPAIRS: readonly Mutator[] = [
  ['off-by-one', valueOffByOne],
  ['other-variable', otherVariable],
  ['swapped-names', swappedIndexes],
  ['swapped-names', swappedOperands],
  ['negated', withoutNot],
];

function valueOffByOne(node: Syntax, context: MutatorContext): Replacement[] {
  const { types } = context.idiom;
  const isValue =
    types.variable.test(node.type) ||
    /^(call|call_expression|method_invocation|field_access|member_expression)$/.test(node.type);
  if (!isValue || !isRead(node, context) || !context.isNumber(node) || context.constants?.has(node.text)) return [];
  return ['+', '-'].map((sign) => ({ to: `${node.text} ${sign} 1`, summary: 'a value that is off by one' }));
}

function otherVariable(node: Syntax, context: MutatorContext): Replacement[] {
  const isHolder = context.idiom.types.variable.test(context.parent.type) && context.parent.children[0] === node;
  if (node.type !== 'identifier' || !(isHolder || isRead(node, context)) || !context.isNumber(node)) return [];
  const others = context.holders.flatMap((holder) => namedBefore(node, holder, context.idiom).reverse());
  return uniq(others.filter(context.isNumber).map(({ text }) => text))
    .filter((name) => name !== node.text)
    .slice(0, MOST_OTHER_VARIABLES)
    .map((to) => ({ to, summary: 'another variable' }));
}

/** `table[row][column]` the other way round. */
function swappedIndexes(node: Syntax, context: MutatorContext): Replacement[] {
  const [row, , column] = node.children;
  const [table, , first] = row?.children ?? [];
  const isIndexed = (one: Syntax): boolean => context.idiom.types.variable.test(one.type) && one.children.length === 4;
  if (!row || !column || !table || !first || !isIndexed(node) || !isIndexed(row) || !isRead(node, context)) return [];
  return [{ to: `${table.text}[${column.text}][${first.text}]`, summary: 'swapped indexes' }];
}

function swappedOperands(node: Syntax, { idiom, isNumber }: MutatorContext): Replacement[] {
  const { operator = '', left, right, sign } = (idiom.types.binary.test(node.type) && operationOf(node, idiom)) || {};
  if (!hasOrder(operator) || !isNumber(left) || !isNumber(right)) return [];
  return [{ to: `(${right?.text}) ${sign?.text} (${left?.text})`, summary: 'two values the other way round' }];
}

function withoutNot({ children: [sign, operand, more] }: Syntax): Replacement[] {
  const isNegation = operand !== undefined && more === undefined && /^(!|not)$/.test(sign?.type ?? '');
  return isNegation ? [{ to: operand.text, summary: 'the opposite test' }] : [];
}

/** Whether any other value could stand in its place. */
function isRead({ field }: Syntax, { parent, idiom: { types } }: MutatorContext): boolean {
  if (types.binary.test(parent.type) || /^(argument_list|arguments|return_statement|slice)$/.test(parent.type))
    return true;
  if (/^(index|subscript)$/.test(field ?? '')) return true;
  return (
    /^(right|value)$/.test(field ?? '') && (types.assignment.test(parent.type) || parent.type.startsWith('augmented'))
  );
}

/** The variables that the earlier pieces of `holder` bring into the scope of `node`. */
function namedBefore(node: Syntax, holder: Syntax, { types, variablesOutliveBlocks }: Idiom): Syntax[] {
  const namesIn = (one: Syntax, parent: Syntax): Syntax[] => {
    if (one.type === 'identifier') {
      const names =
        NAMING_FIELD.test(one.field ?? '') && !types.binary.test(parent.type) && !types.function.test(parent.type);
      return PARAMETERS.test(parent.type) ||
        (names && !types.effect.test(parent.type) && parent.type !== 'keyword_argument')
        ? [one]
        : [];
    }
    const hasOwnScope = /_statement$|block$|comprehension$/.test(one.type) && !variablesOutliveBlocks;
    if (hasOwnScope || /function|lambda|^(class|method|constructor)_d/.test(one.type)) return [];
    return one.children.flatMap((child) => namesIn(child, one));
  };
  // A variable has no value yet in its own first assignment.
  if (types.assignment.test(holder.type)) return [];
  return holder.children.filter(({ end }) => end <= node.start).flatMap((child) => namesIn(child, holder));
}
