// The rules of style on numbers that have no name, and on those that stand for characters.
import { memoised } from '../../shared/memo.js';
import type { StyleRules } from '../../source/grammar.js';
import { walk } from '../../source/shapes.js';
import { type DeclaredName, magicNumber, type NumberReading } from '../../source/style/names.js';
import { childOf, descendants, type Syntax } from '../../source/syntax.js';

/** A number in one of these has a name, or is data. */
const NAMING = /^(enumerator|initializer_list|bitfield_clause|preproc_(def|function_def|call))$/;
const CONTROL_CHARACTERS: Readonly<Record<number, string>> = { 9: "'\\t'", 10: "'\\n'", 39: "'\\''", 92: "'\\\\'" };

export interface CDeclared extends DeclaredName {
  /** Such as `char*`. */
  type: string;
  /** The declaration, or the function. */
  node: Syntax;
}

interface NumberHabits extends Omit<NumberReading, 'unnamedIn'> {
  declaredIn(root: Syntax): readonly CDeclared[];
  /** Whether these hold a constant, so that a number in them has a name. */
  isNamedBy(holders: readonly Syntax[]): boolean;
}

export function numberRules({ declaredIn, isNamedBy, ...reading }: NumberHabits): StyleRules {
  const literalsOf = memoised((root: Syntax) => {
    const literals: { node: Syntax; value: number; character?: string }[] = [];
    walk(root, (node, holders) => {
      if (node.type !== 'number_literal' || isData(holders)) return;
      if (holders.at(-1)?.type !== 'array_declarator' && isNamedBy(holders)) return;
      const value = numberIn(node.text);
      literals.push({ node, value, character: characterOf(node, value, holders, declaredIn(root)) });
    });
    return literals;
  });
  return {
    'magic-number': magicNumber({
      ...reading,
      unnamedIn: (root) => literalsOf(root).filter(({ character }) => character === undefined),
    }),
    'ascii-code': {
      advice: 'Write the character itself, in single quotes.',
      check: ({ root }) =>
        literalsOf(root).flatMap(({ node, character }) =>
          character ? [{ line: node.line, reason: `${node.text} is the code of ${character}.` }] : [],
        ),
    },
  };
}

export function macroConstantsIn(root: Syntax): { name: string; value: number }[] {
  return descendants(root)
    .filter(({ type }) => type === 'preproc_def')
    .map((macro) => ({
      name: childOf(macro, 'name')?.text ?? '',
      value: Number.parseFloat(childOf(macro, 'value')?.text ?? ''),
    }));
}

export function numberIn(literal: string): number {
  return Number(literal.replaceAll("'", '').replace(/^(-?0x[\da-f]+|[-\d.e]+).*/i, '$1'));
}

function isData(holders: readonly Syntax[]): boolean {
  const isTestedEarly = ({ field }: Syntax, at: number): boolean =>
    field === 'condition' && holders[at - 1]?.type.startsWith('preproc') === true;
  return (
    holders.at(-1)?.type === 'init_declarator' ||
    holders.some((one, at) => NAMING.test(one.type) || isTestedEarly(one, at))
  );
}

/** What a number stands for, if it is compared with a character or used in a sum with one. */
function characterOf(
  node: Syntax,
  value: number,
  holders: readonly Syntax[],
  declared: readonly CDeclared[],
): string | undefined {
  const holder = holders.at(-1);
  const operator = holder?.type === 'binary_expression' ? (childOf(holder, 'operator')?.text ?? '') : '';
  const other = holder?.children[node.field === 'left' ? 2 : 0];
  if (!other || !/^([=!<>]=|[-+<>])$/.test(operator) || node.text !== String(value)) return undefined;
  const isOffset = /^[-+]$/.test(operator) && ![48, 65, 97].includes(value);
  // In c <= 9, the digit is what was meant, and not a tab.
  const isControl = value in CONTROL_CHARACTERS && /^[=!]=$/.test(operator);
  const isCode = !isOffset && (isControl || (value >= 32 && value < 127));
  if (!isCode || !isCharacter(other, holders, declared)) return undefined;
  return CONTROL_CHARACTERS[value] ?? `'${String.fromCharCode(value)}'`;
}

function isCharacter(node: Syntax, holders: readonly Syntax[], declared: readonly CDeclared[]): boolean {
  const [, name = '', subscripts = ''] = /^(\w+)((?:\[[^\]]*\])*)$/.exec(node.text) ?? [];
  const variable = declared.findLast((one) => one.name === name && holders.includes(one.scope));
  if (variable?.type.replaceAll('[]', '*') === `char${'*'.repeat(subscripts.split('[').length - 1)}`) return true;
  const inFunction = holders.find(({ type }) => type === 'function_definition');
  return (
    /^\(.*=\s*getchar\(\)\s*\)$/.test(node.text) ||
    (name !== '' && new RegExp(`\\b${name}\\s*=\\s*getchar\\(`).test(inFunction?.text ?? ''))
  );
}
