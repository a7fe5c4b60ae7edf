// What a file declares, and where each name can be used.
import { memoised } from '../../shared/memo.js';
import { argumentsOf, holdersOf, holds, walk } from '../../source/shapes.js';
import { childOf, descendants, type Syntax } from '../../source/syntax.js';

export const LAMBDA = /^(arrow_function|function_expression|generator_function)$/;
export const ANY_FUNCTION =
  /^(arrow_function|function_expression|(generator_)?function(_declaration)?|method_definition)$/;
const BLOCK_SCOPE = /^(statement_block|for_(in_)?statement|switch_body)$/;

export interface Binding {
  name: string;
  line: number;
  token: Syntax;
  scope: Syntax;
  /** The statement, function or class that declares it. */
  node: Syntax;
  /** What it is first set to, or is taken out of. For an import, a class or a function, that is `node`. */
  value?: Syntax;
}

export const bindingsIn = memoised((root: Syntax): readonly Binding[] => {
  const found: Binding[] = [];
  walk(root, (node, holders) => {
    const add = (pattern: Syntax | undefined, scope: Syntax, value?: Syntax): void => {
      for (const token of namesIn(pattern))
        found.push({ name: token.text, line: token.line, token, scope, node, value });
    };
    const around = (): Syntax => {
      const ends = node.type === 'variable_declaration' ? ANY_FUNCTION : BLOCK_SCOPE;
      return holders.findLast(({ type }) => ends.test(type)) ?? root;
    };
    if (/^(lexical|variable)_declaration$/.test(node.type))
      for (const declarator of node.children) add(childOf(declarator, 'name'), around(), childOf(declarator, 'value'));
    else if (node.type === 'import_statement') add(node.children[1], root, node);
    else if (node.type === 'for_in_statement' && childOf(node, 'kind')) add(childOf(node, 'left'), node);
    else if (/^(class|(generator_)?function)_declaration$/.test(node.type)) add(childOf(node, 'name'), around(), node);
    else if (LAMBDA.test(node.type)) add(childOf(node, 'name'), node, node);
    add(childOf(node, 'parameters') ?? childOf(node, 'parameter'), node);
  });
  return found;
});

/** The names that a pattern binds, without its keys and its default values. */
export function namesIn(pattern: Syntax | undefined): Syntax[] {
  if (pattern === undefined) return [];
  if (/^(identifier|shorthand_property_identifier_pattern)$/.test(pattern.type)) return [pattern];
  if (/^(member|subscript)_expression$/.test(pattern.type)) return [];
  const bound = childOf(pattern, 'alias') ?? childOf(pattern, 'left') ?? childOf(pattern, 'value');
  return (bound ? [bound] : pattern.children).flatMap(namesIn);
}

/** What a name means where it stands. Nothing for a global one. */
export function bindingOf(token: Syntax, root: Syntax): Binding | undefined {
  const visible = bindingsIn(root).filter(({ name, scope }) => name === token.text && holds(scope, token));
  return visible.find(({ scope }) => visible.every((other) => holds(other.scope, scope)));
}

/** What an `import`, an `export ... from` or a `require` names. */
export function moduleIn(node: Syntax | undefined): string | undefined {
  if (node?.type === 'await_expression') return moduleIn(node.children[1]);
  const isLoading = node && /^(require|import)$/.test(childOf(node, 'function')?.text ?? '');
  const source = isLoading ? argumentsOf(node)[0] : childOf(node, 'source');
  return source?.type.endsWith('string') ? source.text.slice(1, -1) : undefined;
}

export function nameOf(definition: Syntax, holder?: Syntax): string | undefined {
  const own = childOf(definition, 'name');
  const given =
    definition.field === 'value' || definition.field === 'right'
      ? holder?.children.find(({ field }) => /^(name|key|property|left)$/.test(field ?? ''))
      : undefined;
  const name = childOf(given, 'property') ?? given;
  return (name?.type.endsWith('identifier') ? name : own)?.text;
}

/**
 * A script keeps its own working values outside any function, and its callbacks change them. So a variable is global only if
 * a named function sets it.
 */
export function globalsIn(root: Syntax): Binding[] {
  const isInNamedFunction = (node: Syntax): boolean =>
    holdersOf(node, root).some(
      (holder, at, all) => ANY_FUNCTION.test(holder.type) && nameOf(holder, all[at - 1]) !== undefined,
    );
  const set = descendants(root)
    .filter(({ type }) => /^((augmented_)?assignment|update)_expression$/.test(type))
    .filter(isInNamedFunction)
    .flatMap((node) => namesIn(childOf(node, 'left') ?? childOf(node, 'argument')))
    .map((token) => bindingOf(token, root));
  return bindingsIn(root).filter((binding) => binding.scope === root && set.includes(binding));
}
