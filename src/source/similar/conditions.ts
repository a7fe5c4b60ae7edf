import { NUMBER, STRING } from '../shapes.js';
import { childOf, isComment, type Syntax, typesLike } from '../syntax.js';

const BINARY = typesLike(/^(binary_expression|comparison_operator|boolean_operator)$/);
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

export function conditionOf(node: Syntax, isNegated: boolean): Condition {
  const [first, second, third, fourth] = node.children.filter((child) => !isComment(child));
  if (node.type === 'parenthesized_expression' && second) return conditionOf(second, isNegated);
  if ((first?.type === '!' || node.type === 'not_operator') && second) return conditionOf(second, !isNegated);
  const written = SAME[second?.type ?? ''] ?? second?.type ?? '';
  const opposite = OPPOSITE[written];
  if (!BINARY.test(node.type) || !first || !third || fourth || !opposite) return { kind: 'plain', node, isNegated };
  const operator = isNegated ? opposite : written;
  if (operator === '&&' || operator === '||') return { kind: 'joined', left: first, operator, right: third, isNegated };
  const mirrored =
    MIRRORED[operator] ?? (/^[=!]=$/.test(operator) && isConstant(first) && !isConstant(third) ? operator : undefined);
  return mirrored === undefined
    ? { kind: 'comparison', left: first, operator, right: third }
    : { kind: 'comparison', left: third, operator: mirrored, right: first };
}

/** Of a condition and its opposite, just one is negative. So `if` and `else` can be put in one order. */
export function isNegative(node: Syntax): boolean {
  const condition = conditionOf(node, false);
  return condition.kind === 'plain' ? condition.isNegated : /^(!=|<=|\|\|)$/.test(condition.operator);
}

export function isCondition({ type, children }: Syntax): boolean {
  if (type === 'not_operator' || (type === 'unary_expression' && children[0]?.type === '!')) return true;
  return (
    BINARY.test(type) &&
    children.length === 3 &&
    Object.hasOwn(OPPOSITE, SAME[children[1]?.type ?? ''] ?? children[1]?.type ?? '')
  );
}

/** The two ways of an `if` or a `?:`. Nothing for Python's chain of `elif`. */
export function branchesOf(node: Syntax): { condition: Syntax; yes?: Syntax; no?: Syntax } | undefined {
  const condition = childOf(node, 'condition');
  const alternative = childOf(node, 'alternative');
  if (condition === undefined || alternative?.type === 'elif_clause') return undefined;
  const no =
    alternative?.type === 'else_clause' ? alternative.children.findLast((child) => !isComment(child)) : alternative;
  return { condition, yes: childOf(node, 'consequence'), no };
}

function isConstant({ type }: Syntax): boolean {
  return NUMBER.test(type) || STRING.test(type) || /^(null|null_literal|none|true|false)$/.test(type);
}
