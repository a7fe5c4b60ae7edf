import { memoised } from '../shared/memo.js';
import type { Grammar, Parsed } from './grammar.js';
import { childOf, descendants, isComment, type Syntax } from './syntax.js';

/** Each function that has a name, with that name. */
export function namedFunctions({ root, grammar }: Parsed): ReadonlyMap<Syntax, string> {
  return namedFunctionsBy(grammar)(root);
}

const namedFunctionsBy = memoised(({ nodes, nameOf }: Grammar) =>
  memoised((root: Syntax) => {
    const names = new Map<Syntax, string>();
    walk(root, (node, holders) => {
      const isFunction = nodes.function.test(node.type) || nodes.lambda.test(node.type);
      const name = isFunction ? nameOf(node, holders.at(-1)) : undefined;
      if (name !== undefined) names.set(node, name);
    });
    return names;
  }),
);

export function firstNameIn(node: Syntax | undefined): string | undefined {
  return node && descendants(node).find(({ type }) => type.endsWith('identifier'))?.text;
}

export function statementsOf(block: Syntax): Syntax[] {
  return block.children.filter((child) => !isComment(child) && child.type !== '{' && child.type !== '}');
}

export function argumentsOf(call: Syntax): Syntax[] {
  return childOf(call, 'arguments')?.children.filter((child) => !/^[(),]$/.test(child.type) && !isComment(child)) ?? [];
}

/** The tokens below a node. A string is one token. */
export function leavesOf(node: Syntax, grammar: Grammar): readonly Syntax[] {
  return leavesBy(grammar)(node);
}

const leavesBy = memoised(({ nodes }: Grammar) => {
  const gather = (node: Syntax, found: Syntax[]): Syntax[] => {
    if (node.children.length === 0 || nodes.string.test(node.type)) found.push(node);
    else for (const child of node.children) gather(child, found);
    return found;
  };
  return memoised((node: Syntax) => gather(node, []));
});

/** A node that stands where another did, for `simplify`. With no children it is a sign or a keyword. */
export function standIn(old: Syntax, type: string, children: readonly Syntax[] = []): Syntax {
  return { ...old, type, children, text: children.length === 0 ? type : old.text };
}

/** A function's definition in the usual form. */
export function asFunction(old: Syntax, parts: Record<'name' | 'parameters' | 'body', Syntax | undefined>): Syntax {
  const children = Object.entries(parts).flatMap(([field, part]) => (part ? [{ ...part, field }] : []));
  return standIn(old, 'function_definition', children);
}

/** The nodes that hold this one, the nearest last. */
export function holdersOf(node: Syntax, root: Syntax): Syntax[] {
  const holders: Syntax[] = [];
  let holder: Syntax | undefined = root;
  for (; holder && holder !== node; holder = holder.children.find((child) => holds(child, node))) holders.push(holder);
  return holders;
}

export function holds(outer: Syntax, inner: Syntax): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Visits each node with those that hold it, the nearest last. */
export function walk(
  node: Syntax,
  visit: (node: Syntax, holders: readonly Syntax[]) => void,
  holders: Syntax[] = [],
): void {
  visit(node, holders);
  if (node.children.length === 0) return;
  holders.push(node);
  for (const child of node.children) walk(child, visit, holders);
  holders.pop();
}
