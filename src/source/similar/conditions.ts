import type { Grammar } from '../grammar.js';
import { childOf, isComment, type Syntax } from '../syntax.js';

const NOT = ['!', 'not'];
const SAME: Readonly<Record<string, string>> = { and: '&&', or: '||' };
const MIRRORED: Readonly<Record<string, string>> = { '>': '<', '>=': '<=' };
const OPPOSITE: Readonly<Record<string, string>> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
  '&&': '||',
  '||': '&&',
};

/** A condition in one form, however it was turned round: `!(a <= b)`, `a > b` and `b < a` are all `b < a`. */
export type Condition =
  | { kind: 'plain'; node: Syntax; isNegated: boolean }
  | { kind: 'comparison'; left: Syntax; operator: string; right: Syntax }
  | { kind: 'joined'; left: Syntax; operator: string; right: Syntax; isNegated: boolean };

export function conditionOf(node: Syntax, isNegated: boolean, grammar: Grammar): Condition {
  const [first, second, third, fourth] = node.children.filter((child) => !isComment(child));
  if (node.type === 'parenthesized_expression' && second) return conditionOf(second, isNegated, grammar);
  if (NOT.includes(first?.type ?? '') && second) return conditionOf(second, !isNegated, grammar);
  const written = operatorOf(second);
  const opposite = OPPOSITE[written];
  if (!grammar.nodes.binary.test(node.type) || !first || !third || fourth || !opposite)
    return { kind: 'plain', node, isNegated };
  const operator = isNegated ? opposite : written;
  if (operator === '&&' || operator === '||') return { kind: 'joined', left: first, operator, right: third, isNegated };
  return comparisonOf(first, operator, third, grammar);
}

function comparisonOf(left: Syntax, operator: string, right: Syntax, { nodes }: Grammar): Condition {
  const isConstant = ({ type }: Syntax): boolean =>
    nodes.number.test(type) || nodes.string.test(type) || nodes.null.test(type) || type === 'true' || type === 'false';
  const isTurned = operator in MIRRORED || (/^[=!]=$/.test(operator) && isConstant(left) && !isConstant(right));
  return isTurned
    ? { kind: 'comparison', left: right, operator: MIRRORED[operator] ?? operator, right: left }
    : { kind: 'comparison', left, operator, right };
}

function operatorOf(sign: Syntax | undefined): string {
  return SAME[sign?.type ?? ''] ?? sign?.type ?? '';
}

/** Of a condition and its opposite, just one is negative. So `if` and `else` can be put in one order. */
export function isNegative(node: Syntax, grammar: Grammar): boolean {
  const condition = conditionOf(node, false, grammar);
  return condition.kind === 'plain' ? condition.isNegated : /^(!=|<=|\|\|)$/.test(condition.operator);
}

export function isCondition({ type, children }: Syntax, { nodes }: Grammar): boolean {
  if (NOT.includes(children[0]?.type ?? '')) return /_(expression|operator)$/.test(type);
  return nodes.binary.test(type) && children.length === 3 && Object.hasOwn(OPPOSITE, operatorOf(children[1]));
}

/** The two ways of an `if` or a `?:`. Nothing for a chain of clauses. */
export function branchesOf(node: Syntax): { condition: Syntax; yes?: Syntax; no?: Syntax } | undefined {
  const condition = childOf(node, 'condition');
  const alternative = childOf(node, 'alternative');
  if (condition === undefined || /(?<!^else)_clause$/.test(alternative?.type ?? '')) return undefined;
  const no =
    alternative?.type === 'else_clause' ? alternative.children.findLast((child) => !isComment(child)) : alternative;
  return { condition, yes: childOf(node, 'consequence'), no };
}
