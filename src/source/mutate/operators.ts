import { compact, findKey } from 'es-toolkit';
import { isComment, type Syntax } from '../syntax.js';
import type { FileFacts, Idiom, MutantPurpose, Operation, Replacement } from './placer.js';

interface OperatorSwaps extends Record<MutantPurpose, readonly string[]> {
  kind: 'comparison' | 'join' | 'arithmetic' | 'update';
  /** More mistakes. Against a fixed number, a student may also test just one side of it. */
  againstNumber?: readonly string[];
}

const OPERATORS: Readonly<Record<string, OperatorSwaps>> = {
  '<': { kind: 'comparison', mistake: ['<='], repair: ['<=', '>', '>='] },
  '>': { kind: 'comparison', mistake: ['>='], repair: ['>=', '<', '<='] },
  '<=': { kind: 'comparison', mistake: ['<'], againstNumber: ['=='], repair: ['<', '>=', '=='] },
  '>=': { kind: 'comparison', mistake: ['>'], againstNumber: ['=='], repair: ['>', '<=', '=='] },
  '==': { kind: 'comparison', mistake: ['!='], againstNumber: ['<=', '>='], repair: ['!=', '<=', '>='] },
  '!=': { kind: 'comparison', mistake: ['=='], againstNumber: ['>', '<'], repair: ['==', '<', '>'] },
  '&&': { kind: 'join', mistake: ['||'], repair: ['||'] },
  '||': { kind: 'join', mistake: ['&&'], repair: ['&&'] },
  '+': { kind: 'arithmetic', mistake: ['-'], repair: ['-', '*'] },
  '-': { kind: 'arithmetic', mistake: ['+'], repair: ['+'] },
  '*': { kind: 'arithmetic', mistake: ['+'], repair: ['+', '/'] },
  '/': { kind: 'arithmetic', mistake: ['*'], repair: ['%', '*'] },
  '//': { kind: 'arithmetic', mistake: ['/'], repair: ['/', '%'] },
  '%': { kind: 'arithmetic', mistake: ['/'], repair: ['/'] },
  '++': { kind: 'update', mistake: ['--'], repair: ['--'] },
  '--': { kind: 'update', mistake: ['++'], repair: ['++'] },
  '=': { kind: 'update', mistake: [], repair: ['+='] },
  '+=': { kind: 'update', mistake: ['='], repair: ['=', '-='] },
  '-=': { kind: 'update', mistake: ['+='], repair: ['+='] },
  '*=': { kind: 'update', mistake: ['='], repair: ['=', '+='] },
};

export interface OperatorContext extends Pick<FileFacts, 'canChangeOperator'> {
  idiom: Idiom;
  purpose: MutantPurpose;
}

/** Nothing unless the node has an operator of the table. */
export function operationOf(node: Syntax, { spellings = {} }: Idiom): Operation | undefined {
  const operatorOf = ({ type }: Syntax): string => findKey(spellings, (word) => word === type) ?? type;
  const sign = node.children.find((child) => Object.hasOwn(OPERATORS, operatorOf(child)));
  const [left, right] = node.children.filter((child) => child !== sign && !isComment(child));
  return sign && left && { node, sign, operator: operatorOf(sign), left, right };
}

export function kindOf(operation: Operation | undefined): OperatorSwaps['kind'] | undefined {
  return operation && OPERATORS[operation.operator]?.kind;
}

/** The operators to try in this one's place, as the language spells them. */
export function otherOperators(operation: Operation, { idiom, purpose, canChangeOperator }: OperatorContext): string[] {
  const swaps = OPERATORS[operation.operator];
  if (swaps === undefined || !canChangeOperator(operation)) return [];
  const isAgainstNumber = purpose === 'mistake' && idiom.types.number.test(operation.right?.type ?? '');
  const others = [...swaps[purpose], ...((isAgainstNumber && swaps.againstNumber) || [])];
  const divides = purpose === 'repair' && ['/', '%'].includes(operation.operator);
  return compact([...others, divides && idiom.wholeDivision]).map((other) => idiom.spellings?.[other] ?? other);
}

/** `copy` writes each operand. */
export function withOperator({ node, sign }: Operation, other: string, copy: (node: Syntax) => string): Replacement {
  const to = node.children.map((child) => (child === sign ? other : copy(child))).join(' ');
  return { to, summary: `${other} in place of ${sign.text}` };
}

/** Whether it matters which side each value is on. Another operator does the same for a comparison. */
export function hasOrder(operator: string): boolean {
  return ['-', '/', '//', '%'].includes(operator);
}
