import { memoised } from '../shared/memo.js';
import { variablesOf } from './c-names.js';
import { childOf, isComment, type Syntax, typesLike } from './syntax.js';

// What the three grammars have in common, under their several names.
export const FUNCTION = typesLike(/^(function_definition|method_declaration|constructor_declaration)$/);
export const BLOCK = typesLike(/^(compound_statement|block|constructor_body|class_body)$/);
export const CONTROL = typesLike(/^((if|for|enhanced_for|while|do|switch|match)_statement|switch_expression)$/);
export const NUMBER = typesLike(/^(number_literal|integer|float|\w+_(integer|floating_point)_literal)$/);
export const STRING = typesLike(
  /^(string_literal|string|char_literal|character_literal|system_lib_string|text_block)$/,
);

export function nameOfFunction(node: Syntax): string {
  return childOf(node, 'name')?.text ?? variablesOf(node)[0]?.name ?? '';
}

export function statementsOf(block: Syntax): Syntax[] {
  return block.children.filter((child) => !isComment(child) && child.type !== '{' && child.type !== '}');
}

/** The tokens below a node. A string is one token. */
export const leavesOf: (node: Syntax) => readonly Syntax[] = memoised((node) => gatherLeaves(node, []));

function gatherLeaves(node: Syntax, found: Syntax[]): Syntax[] {
  if (node.children.length === 0 || STRING.test(node.type)) found.push(node);
  else for (const child of node.children) gatherLeaves(child, found);
  return found;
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
