// The mutators that mix up variables. They need to know which are in scope, so only a search for a repair uses them.
import { uniq } from 'es-toolkit';
import { childOf, isComment, type Syntax } from '../syntax.js';

/** The variables that an expression can see. */
export interface VariableScope {
  /** An `index` is a whole number of the usual type. Nothing for a name that is no variable. */
  kindOf(name: string): 'index' | 'number' | 'other' | undefined;
  /** The nearest few that could be assigned to in its place. */
  targetsLike(name: string): string[];
  /** The code alone, with a space between its tokens. */
  copy(node: Syntax): string;
}

/** The same assignment, to another number of the same type. */
export function withOtherTarget(node: Syntax, target: Syntax, scope: VariableScope): string[] {
  const kind = scope.kindOf(target.text);
  if (kind === undefined || kind === 'other') return [];
  return scope
    .targetsLike(target.text)
    .map((other) => node.children.map((child) => (child === target ? other : scope.copy(child))).join(' '));
}

/** Such as the row and the column, when it holds just two indexes, and no member or string. */
export function withNamesSwapped(node: Syntax, scope: VariableScope): string[] {
  const words = scope.copy(node).split(' ');
  const [one = '', other, third] = uniq(words.filter((word) => scope.kindOf(word) === 'index'));
  if (other === undefined || third !== undefined || words.some((word) => /^(\.|->)$|"/.test(word))) return [];
  const partners = new Map([
    [one, other],
    [other, one],
  ]);
  return [words.map((word) => partners.get(word) ?? word).join(' ')];
}

/** A call with two neighbouring arguments the other way round, such as `i / SIZE` and `i % SIZE`. */
export function withSumsSwapped(call: Syntax, binary: RegExp, scope: VariableScope): string[] {
  const given = argumentsOf(call);
  const isArithmetic = (node: Syntax | undefined): boolean =>
    node !== undefined &&
    binary.test(node.type) &&
    !/[[(."]|->/.test(node.text) &&
    !node.text.split(/\W+/).some((word) => scope.kindOf(word) === 'other');
  const at = given.findIndex((node, order) => isArithmetic(node) && isArithmetic(given[order + 1]));
  if (at < 0) return [];
  const swapped = given.toSpliced(at, 2, ...given.slice(at, at + 2).reverse());
  const callee = call.children.filter(({ field }) => field !== 'arguments');
  return [`${callee.map(scope.copy).join('')}(${swapped.map(scope.copy)})`];
}

export function argumentsOf(call: Syntax | undefined): Syntax[] {
  const list = childOf(call, 'arguments')?.children ?? [];
  return list.filter((child) => /^[a-z]/.test(child.type) && !isComment(child));
}
