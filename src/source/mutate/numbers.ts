// A compiler refuses a mutant whose types are wrong, so some changes are made only where a value is known to be a number.
import { childOf, descendants, type Syntax } from '../syntax.js';
import type { FileFacts, Idiom } from './placer.js';

/** How a language with declared types writes its numbers. */
export interface NumberIdiom {
  /** The text of a type that is a number, or an array of them. */
  type: RegExp;
  /** The text of the length of a string or a list. */
  length: RegExp;
}

type DeclaredKind = 'number' | 'array' | 'other';

export function declaredNumbers(root: Syntax, { types }: Idiom, numbers: NumberIdiom): FileFacts['isNumber'] {
  const kinds = kindsOfNames(root, numbers);
  const isNumber = (node: Syntax | undefined): boolean => {
    if (node === undefined) return false;
    const { type, text } = node;
    const kindOfFirstName = kinds.get(/^\w+/.exec(text)?.[0]);
    if (type === 'parenthesized_expression') return isNumber(node.children[1]);
    if (types.binary.test(type)) return isNumber(childOf(node, 'left')) && isNumber(childOf(node, 'right'));
    if (types.variable.test(type) && type !== 'identifier') return kindOfFirstName === 'array';
    return (
      types.number.test(type) ||
      numbers.length.test(text) ||
      kinds.get(childOf(node, 'field')?.text) === 'number' ||
      (/^\w+(\(.*\))?$/.test(text) && kindOfFirstName === 'number')
    );
  };
  return isNumber;
}

/** For a language that declares no types, where a mutant always builds. `others` are the types of nodes that are no number. */
export function presumedNumbers(others: RegExp): FileFacts['isNumber'] {
  return (node) => node !== undefined && !descendants(node).some(({ type }) => others.test(type));
}

/** A name that is declared in two ways is `other`. */
function kindsOfNames(root: Syntax, numbers: NumberIdiom): Map<string | undefined, DeclaredKind> {
  const kinds = new Map<string | undefined, DeclaredKind>();
  for (const { name, kind } of descendants(root).flatMap((node) => declaredBy(node, numbers)))
    kinds.set(name, (kinds.get(name) ?? kind) === kind ? kind : 'other');
  return kinds;
}

function declaredBy(node: Syntax, numbers: NumberIdiom): { name: string; kind: DeclaredKind }[] {
  const type = childOf(node, 'type')?.text;
  if (type === undefined) return [];
  const declarators = node.children.filter(({ field }) => field === 'declarator' || field === 'name');
  return declarators.map(({ text }) => {
    const [head = ''] = text.split(/[=(]/);
    const kind = /[*[]/.test(type + head) ? 'array' : 'number';
    return { name: /\w+/.exec(head)?.[0] ?? '', kind: numbers.type.test(type) ? kind : 'other' };
  });
}
