import { childOf, descendants, type Syntax } from '../../source/syntax.js';

export interface Variable {
  name: string;
  /** As it was declared, such as `char*`. An array's ends in `[]`. */
  type: string;
  isConstant: boolean;
}

export interface Macros {
  /** Names that stand for a whole number. */
  numbers: ReadonlySet<string>;
  /** Those that take arguments, and may do anything with them. */
  calls: ReadonlySet<string>;
}

const DECLARATOR_MARKS: Readonly<Record<string, string>> = {
  pointer_declarator: '*',
  array_declarator: '[]',
  function_declarator: '()',
};

export function functionsOf(root: Syntax): { name: string; node: Syntax }[] {
  return descendants(root).flatMap((node) =>
    node.type === 'function_definition' ? variablesOf(node).map(({ name }) => ({ name, node })) : [],
  );
}

/** What a declaration, a parameter or a function's head names. */
export function variablesOf(declaration: Syntax): Variable[] {
  const base = childOf(declaration, 'type')?.text ?? 'int';
  const isConstant = declaration.children.some(({ text }) => text === 'const');
  return declaration.children.flatMap((child) => {
    let type = base;
    let node = child.field === 'declarator' ? child : undefined;
    for (; node !== undefined && node.type !== 'identifier'; node = childOf(node, 'declarator'))
      type += DECLARATOR_MARKS[node.type] ?? '';
    return node === undefined ? [] : [{ name: node.text, type, isConstant }];
  });
}

export function parametersOf(definition: Syntax): Variable[] {
  const head = childOf(definition, 'declarator');
  const list = head && descendants(head).find(({ type }) => type === 'parameter_list');
  return list?.children.flatMap(variablesOf) ?? [];
}

export function isNumber({ type }: Variable): boolean {
  return /^((un)?signed|short|long|int|char|float|double|bool|size_t|\s)+$/.test(type);
}

export function callsIn(node: Syntax): string[] {
  return descendants(node).flatMap((one) =>
    one.type === 'call_expression' ? (childOf(one, 'function')?.text ?? []) : [],
  );
}

export function macrosIn(code: string): Macros {
  const named = (form: RegExp): Set<string> => new Set([...code.matchAll(form)].map(([, name = '']) => name));
  return {
    numbers: named(/^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+-?\d{1,9}[ \t]*(?:$|\/[/*])/gm),
    calls: named(/^[ \t]*#[ \t]*define[ \t]+(\w+)\(/gm),
  };
}

/** The code alone, on one line. */
export function tokensOf(node: Syntax): string {
  if (node.type === 'comment') return '';
  if (node.children.length === 0 || node.type.endsWith('_literal')) return node.text;
  return node.children.map(tokensOf).join(' ');
}
