// C and Java refuse a mutant whose types are wrong, so some changes are made only where a value is known to be a number.

import { childOf, descendants, type Syntax } from '../syntax.js';

export type IsNumber = (node: Syntax | undefined) => boolean;

const NUMBER_TYPE = /^((un)?signed|short|long|int|float|double|size_t|\s)+(\[\])*$/;
export const NUMBER_LITERAL = /^(number_literal|decimal_(integer|floating_point)_literal|integer|float)$/;

export function numbersIn(root: Syntax, language: string): IsNumber {
  if (language === 'python')
    return (node) => node !== undefined && !descendants(node).some(({ type }) => /^(string|list|none)$/.test(type));
  const kinds = new Map<string, 'number' | 'array' | 'other'>();
  for (const node of descendants(root)) {
    const type = childOf(node, 'type')?.text;
    for (const declarator of type === undefined
      ? []
      : node.children.filter(({ field }) => field === 'declarator' || field === 'name')) {
      const head = declarator.text.split(/[=(]/)[0] ?? '';
      const name = /\w+/.exec(head)?.[0] ?? '';
      const kind = !NUMBER_TYPE.test(type ?? '') ? 'other' : /[*[]/.test(type + head) ? 'array' : 'number';
      kinds.set(name, (kinds.get(name) ?? kind) === kind ? kind : 'other');
    }
  }
  const isNumber: IsNumber = (node) => {
    if (node === undefined) return false;
    const firstName = /^\w+/.exec(node.text)?.[0] ?? '';
    if (node.type === 'parenthesized_expression') return isNumber(node.children[1]);
    if (node.type === 'binary_expression') return isNumber(childOf(node, 'left')) && isNumber(childOf(node, 'right'));
    if (/^(subscript_expression|array_access)$/.test(node.type)) return kinds.get(firstName) === 'array';
    if (/^field_(expression|access)$/.test(node.type) && kinds.get(childOf(node, 'field')?.text ?? '') === 'number')
      return true;
    if (/\.(length|length\(\)|size\(\))$|^strlen\(/.test(node.text)) return true;
    return NUMBER_LITERAL.test(node.type) || (/^\w+(\(.*\))?$/.test(node.text) && kinds.get(firstName) === 'number');
  };
  return isNumber;
}

/** The names of whole numbers that are set outside any function, where no mutant can stand. */
export function constantsIn({ text }: Syntax): Set<string> {
  const definitions = text.matchAll(
    /#\s*define\s+(\w+)[ \t]+\(?-?\d+\)?[ \t]*(?:$|\/)|\b(?:const|final)\s+(?:static\s+)?(?:int|long)\s+(\w+)\s*=\s*-?\d+\s*;/gm,
  );
  return new Set([...definitions].map(([, macro, variable]) => macro ?? variable ?? ''));
}
