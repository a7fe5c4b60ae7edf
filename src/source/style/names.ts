import { memoised } from '../../shared/memo.js';
import { parametersOf, type Variable, variablesOf } from '../c-names.js';
import { FUNCTION, NUMBER, walk } from '../shapes.js';
import { childOf, descendants, type Syntax } from '../syntax.js';
import type { Found, Rule } from './rule.js';

const PLAIN_NUMBERS = [0, 1, 2];
/** A number in one of these has a name, or is data. */
const NAMING = /^(enumerator|initializer_list|bitfield_clause|preproc_(def|function_def|call))$/;
const CUSTOMARY = /^[ijknxyc]$/;
const SHORT_LIFE = 15;
const CONTROL_CHARACTERS: Readonly<Record<number, string>> = { 9: "'\\t'", 10: "'\\n'", 39: "'\\''", 92: "'\\\\'" };

type Declared = Variable & { line: number; scope: Syntax; node: Syntax };

interface Literal {
  node: Syntax;
  value: number;
  /** It is compared with a character, or used in a sum with one. */
  character?: string;
}

export const magicNumber: Rule = {
  advice: 'Give it a name with #define, and use that.',
  check(subject) {
    const macros = subject.all.flatMap(({ root }) => descendants(root)).filter(({ type }) => type === 'preproc_def');
    return literalsOf(subject.root).flatMap(({ node, value, character }) => {
      if (character !== undefined || PLAIN_NUMBERS.includes(Math.abs(value))) return [];
      const same = macros.find((macro) => Number.parseFloat(childOf(macro, 'value')?.text ?? '') === value);
      return [
        {
          line: node.line,
          reason: `The number ${node.text} has no name here${same ? `; is it ${childOf(same, 'name')?.text}?` : '.'}`,
        },
      ];
    });
  },
};

export const asciiCode: Rule = {
  advice: 'Write the character itself, in single quotes.',
  check: ({ root }) =>
    literalsOf(root).flatMap(({ node, character }) =>
      character ? [{ line: node.line, reason: `${node.text} is the code of ${character}.` }] : [],
    ),
};

export const constantName: Rule = {
  advice: 'Write it in capitals, so that it cannot be taken for a variable.',
  check: ({ root }) =>
    descendants(root).flatMap((node) => {
      const name = childOf(node, 'name')?.text ?? '';
      const isConstant = node.type === 'preproc_def' && /^[-('"\d]/.test(childOf(node, 'value')?.text.trim() ?? '');
      return isConstant && /[a-z]/.test(name) && !/^(true|false)$/.test(name)
        ? [{ line: node.line, reason: `The constant ${name} has small letters.` }]
        : [];
    }),
};

export const shortName: Rule = {
  advice: 'Name it for what it holds or does.',
  check: ({ root }) =>
    declaredIn(root).flatMap(({ name, line, scope }) => {
      if (name.length > 1 || CUSTOMARY.test(name.toLowerCase())) return [];
      const span =
        (descendants(scope).findLast(({ text, type }) => type === 'identifier' && text === name)?.line ?? line) - line;
      return span > SHORT_LIFE
        ? [{ line, reason: `The name ${name} is one letter, and is in use for ${span} lines.` }]
        : [];
    }),
};

export const mixedNaming: Rule = {
  advice: 'Keep to one of them.',
  check({ root }) {
    const names = [
      ...new Map(
        declaredIn(root)
          .toReversed()
          .map((one) => [one.name, one]),
      ).values(),
    ];
    const styles = [
      { title: 'snake_case', used: names.filter(({ name }) => /^[a-z][a-z\d]*(_[a-z\d]+)*_[a-z][a-z\d]*$/.test(name)) },
      { title: 'camelCase', used: names.filter(({ name }) => /^[a-z][a-z\d]*([A-Z][a-z\d]+)+$/.test(name)) },
    ];
    const [rare, usual] = styles.sort((left, right) => left.used.length - right.used.length);
    return (
      rare?.used.map(
        ({ name, line }): Found => ({
          line,
          reason: `${name} is in ${rare.title}, and ${usual?.used.at(-1)?.name} is in ${usual?.title}.`,
        }),
      ) ?? []
    );
  },
};

/** Variables, parameters and defined functions, each with the code in which it can be used. */
export const declaredIn: (root: Syntax) => readonly Declared[] = memoised((root) => {
  const found: Declared[] = [];
  walk(root, (node, holders) => {
    if (node.type !== 'declaration' && node.type !== 'function_definition') return;
    const add = (variables: readonly Variable[], scope: Syntax): number =>
      found.push(...variables.map((variable) => ({ ...variable, line: node.line, scope, node })));
    if (node.type === 'declaration')
      add(
        variablesOf(node).filter(({ type }) => !type.includes('()')),
        holders.at(-1) ?? root,
      );
    if (node.type === 'declaration') return;
    add(variablesOf(node), root);
    add(parametersOf(node), node);
  });
  return found;
});

const literalsOf: (root: Syntax) => readonly Literal[] = memoised((root) => {
  const literals: Literal[] = [];
  const declared = declaredIn(root);
  walk(root, (node, holders) => {
    if (!NUMBER.test(node.type) || holders.some(({ type }) => NAMING.test(type))) return;
    const holder = holders.at(-1);
    const declaration = holders.findLast(({ type }) => type === 'declaration');
    const isNamed =
      holder?.type === 'init_declarator' ||
      (/\bconst\b/.test(declaration?.text ?? '') && holder?.type !== 'array_declarator');
    if (
      isNamed ||
      holders.some(({ field }, at) => field === 'condition' && holders[at - 1]?.type.startsWith('preproc'))
    )
      return;
    const value = Number(node.text.replace(/^(-?0x[\da-f]+|[-\d.e]+).*/i, '$1'));
    const other =
      holder?.type === 'binary_expression' && /^([=!<>]=|[-+<>])$/.test(childOf(holder, 'operator')?.text ?? '')
        ? holder.children[node.field === 'left' ? 2 : 0]
        : undefined;
    const own = holders.find(({ type }) => FUNCTION.test(type));
    const inScope = declared.filter(({ scope }) => holders.includes(scope));
    const isOffset = /^[-+]$/.test(childOf(holder, 'operator')?.text ?? '') && ![48, 65, 97].includes(value);
    // In c <= 9, the digit is what was meant, and not a tab.
    const isControl = value in CONTROL_CHARACTERS && /^[=!]=$/.test(childOf(holder, 'operator')?.text ?? '');
    const isCode = !isOffset && node.text === String(value) && (isControl || (value >= 32 && value < 127));
    literals.push({
      node,
      value,
      character:
        isCode && other && isCharacter(other, inScope, own)
          ? (CONTROL_CHARACTERS[value] ?? `'${String.fromCharCode(value)}'`)
          : undefined,
    });
  });
  return literals;
});

function isCharacter(node: Syntax, inScope: readonly Variable[], inFunction: Syntax | undefined): boolean {
  const [, name = '', subscripts = ''] = /^(\w+)((?:\[[^\]]*\])*)$/.exec(node.text) ?? [];
  const type = inScope.findLast((variable) => variable.name === name)?.type.replaceAll('[]', '*');
  if (type === `char${'*'.repeat(subscripts.split('[').length - 1)}`) return true;
  return (
    /^\(.*=\s*getchar\(\)\s*\)$/.test(node.text) ||
    (name !== '' && new RegExp(`\\b${name}\\s*=\\s*getchar\\(`).test(inFunction?.text ?? ''))
  );
}
