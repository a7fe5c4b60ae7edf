// The small mistakes that students make, as changes to one node of C, Java or Python.
import { rewritten } from '../c-names.js';
import { childOf, descendants, type Syntax } from '../syntax.js';
import { type IsNumber, NUMBER_LITERAL } from './numbers.js';

export interface Change {
  /** The code in the node's place. */
  to: string;
  /** In words that give no code away, as they may name a case. */
  summary: string;
  /** It is a truth value that can be worked out beside the node's own, with no effect on the run. */
  isHarmless?: boolean;
}

export interface Setting {
  language: string;
  isNumber: IsNumber;
  constants: ReadonlySet<string>;
}

const ORDERS: Readonly<Record<string, readonly string[]>> = {
  '<': ['<='],
  '<=': ['<'],
  '>': ['>='],
  '>=': ['>'],
  '==': ['!='],
  '!=': ['=='],
};
/** Against a fixed number, a student may also test just one side of it. */
const ONE_SIDED: Readonly<Record<string, readonly string[]>> = {
  '==': ['<=', '>='],
  '!=': ['>', '<'],
  '<=': ['=='],
  '>=': ['=='],
};
const SUMS: Readonly<Record<string, string>> = { '+': '-', '-': '+', '*': '+', '/': '*', '%': '/', '//': '/' };
const JOINS: Readonly<Record<string, string>> = { '&&': '||', '||': '&&', and: 'or', or: 'and' };
const UPDATES: Readonly<Record<string, string>> = { '++': '--', '--': '++', '+=': '=', '-=': '+=', '*=': '=' };
const OPPOSITES: Readonly<Record<string, string>> = { true: 'false', false: 'true', True: 'False', False: 'True' };
const BINARY = /^(binary_expression|binary_operator|boolean_operator|comparison_operator)$/;
const HAS_EFFECT =
  /^(call|call_expression|method_invocation|assignment_expression|update_expression|named_expression)$/;
const ONLY_LOOKS = /^(strlen|strcmp|len|abs|[\w.]+\.(length|size|charAt))\(/;

export function isJoin(node: Syntax): boolean {
  return BINARY.test(node.type) && Object.hasOwn(JOINS, node.children[1]?.text ?? '');
}

export function changesOfExpression(node: Syntax, parent: Syntax, setting: Setting): Change[] {
  const { type, text, field } = node;
  if (BINARY.test(type) && node.children.length === 3) return changesOfBinary(node, setting);
  if (NUMBER_LITERAL.test(type) && /^(0|[1-9]\d{0,8})(\.0)?$/.test(text))
    return [1, -1].map((step) => ({
      to: text.replace(/\d+/, (digits) => String(Number(digits) + step)),
      summary: `a number that is 1 too ${step > 0 ? 'large' : 'small'}`,
    }));
  if (type === 'identifier' && setting.constants.has(text) && !['declarator', 'name', 'field'].includes(field ?? ''))
    return ['+', '-'].map((sign) => ({ to: `${text} ${sign} 1`, summary: 'a constant that is off by one' }));
  if (/^unary_(expression|operator)$/.test(type) && /^-\s*[^\d\s]/.test(text))
    return [{ to: text.slice(1), summary: 'a missing minus sign' }, ...startsOf(node, parent, setting)];
  if (/^(true|false)$/.test(type) && OPPOSITES[text])
    return [{ to: OPPOSITES[text], summary: `${OPPOSITES[text]} in place of ${text}` }];
  const [, name, argument] =
    /^(?:Math\.)?(f?abs|min|max|sorted|reversed)(\(.*\))$/s.exec(HAS_EFFECT.test(type) ? text : '') ?? [];
  if (name === 'min' || name === 'max')
    return setting.language === 'c'
      ? []
      : [{ to: text.replace(name, name === 'min' ? 'max' : 'min'), summary: `min and max mixed up` }];
  if (name !== undefined && argument !== undefined && !argument.includes(','))
    return [{ to: argument, summary: `a missing ${name}` }];
  return startsOf(node, parent, setting);
}

function startsOf(node: Syntax, parent: Syntax, setting: Setting): Change[] {
  const { type, text, field } = node;
  // Such as the start of a search for the largest.
  const isExtreme = /^-?\s*(\w+\.)?(\w+_)?(MAX|MIN)(_VALUE)?$|^-?\s*(float\(.-?inf.\)|math\.inf)$/.test(text);
  const isVariable = /^(identifier|subscript|subscript_expression|array_access)$/.test(type);
  const isAssigned =
    (field === 'right' && /^assignment/.test(parent.type)) || (field === 'value' && /declarator$/.test(parent.type));
  return isAssigned && (isExtreme || (isVariable && setting.isNumber(node)))
    ? [{ to: '0', summary: 'a start from 0' }]
    : [];
}

/** Python's loops count with a range, where the others have a comparison. */
export function changesOfBound({ text, type }: Syntax): Change[] {
  return /^(identifier|call)$/.test(type)
    ? ['-', '+'].map((sign) => ({ to: `${text} ${sign} 1`, summary: 'a range that is off by one' }))
    : [];
}

export function changesOfStatement(node: Syntax, { language, isNumber }: Setting): Change[] {
  const [expression] = node.children;
  if (!/^(expression|break|continue)_statement$/.test(node.type) || expression === undefined || expression.type === ';')
    return [];
  const operator = expression.children.find(({ text }) => Object.hasOwn(UPDATES, text));
  const isSound =
    operator !== undefined &&
    (language === 'python' || isNumber(expression.children.find((child) => child !== operator)));
  const other = isSound ? (UPDATES[operator.text] ?? '') : undefined;
  const updated = other && {
    to: rewritten(node, (child) =>
      child === expression ? rewritten(child, (part) => (part === operator ? other : part.text)) : child.text,
    ),
    summary: `${other} in place of ${operator?.text}`,
  };
  // Java refuses a variable that may not have been set.
  const isNeeded =
    language === 'java' &&
    childOf(expression, 'operator')?.text === '=' &&
    /^(this\.)?\w+$/.test(childOf(expression, 'left')?.text ?? '');
  const missing = node.type === 'expression_statement' ? 'statement' : expression.text;
  return [...(isNeeded ? [] : [{ to: '', summary: `a missing ${missing}` }]), ...(updated ? [updated] : [])];
}

function changesOfBinary(node: Syntax, { language, isNumber }: Setting): Change[] {
  const [left, sign, right] = node.children;
  if (left === undefined || sign === undefined || right === undefined) return [];
  const operator = sign.text;
  const bracketed = (side: Syntax): string => (BINARY.test(side.type) ? `(${side.text})` : side.text);
  const withOperator = (other: string): Change => ({
    to: `${bracketed(left)} ${other} ${bracketed(right)}`,
    summary: `${other} in place of ${operator}`,
  });
  if (Object.hasOwn(ORDERS, operator)) {
    const others = [...(ORDERS[operator] ?? []), ...((NUMBER_LITERAL.test(right.type) && ONE_SIDED[operator]) || [])];
    const isHarmless = descendants(node).every(({ type, text }) => !HAS_EFFECT.test(type) || ONLY_LOOKS.test(text));
    return others.map((other) => ({ ...withOperator(other), isHarmless }));
  }
  if (isJoin(node))
    return [
      withOperator(JOINS[operator] ?? ''),
      ...[left, right].map(({ text }) => ({ to: text, summary: 'half of a condition' })),
    ];
  // Java joins strings with +, and C can take one pointer from another.
  const bothAreNumbers = isNumber(left) && isNumber(right);
  const conditions: Record<string, boolean> = {
    '+': language === 'c' ? isNumber(right) : bothAreNumbers,
    '-': language === 'java' || isNumber(left) || isNumber(right),
  };
  if (!Object.hasOwn(SUMS, operator) || !(conditions[operator] ?? true) || left.type === 'string') return [];
  const isRunningTotal = operator === '+' && node.field === 'right' && bothAreNumbers;
  return [
    withOperator(SUMS[operator] ?? ''),
    ...(isRunningTotal ? [{ to: right.text, summary: 'half of a sum' }] : []),
  ];
}
