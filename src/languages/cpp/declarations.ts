// What a file declares, and where each name can be used.
import { memoised } from '../../shared/memo.js';
import { walk } from '../../source/shapes.js';
import { childOf, descendants, type Syntax } from '../../source/syntax.js';

const NAME = /^((field_|type_|namespace_)?identifier|(operator|destructor)_name|operator_cast)$/;
const CLASS = /^(class|struct|union)_specifier$/;
const DECLARES = /^(declaration|field_declaration|function_definition|for_range_loop)$|parameter_declaration$/;
const HAS_PARAMETERS = /^(function_definition|lambda_expression|catch_clause|(field_|template_)?declaration)$/;
/** What is declared in one of these can be used outside it. */
const NO_SCOPE =
  /^(init_statement|condition_clause|(template|friend)_declaration|(case|labeled)_statement|preproc_\w+)$/;
const OUTSIDE_FUNCTIONS = /^(translation_unit|declaration_list|field_declaration_list|ERROR)$/;

export interface CppDeclaration {
  name: string;
  token: Syntax;
  /** The whole declaration, parameter, loop or function. */
  node: Syntax;
  declarator: Syntax;
  scope: Syntax;
  /** The class that it is in, or the class or namespace before its `::`. */
  owner?: string;
  /** Only a function has these. */
  parameters?: readonly Syntax[];
}

export const declarationsIn = memoised((root: Syntax): readonly CppDeclaration[] => {
  const found: CppDeclaration[] = [];
  walk(root, (node, holders) => {
    if (!DECLARES.test(node.type)) return;
    const scope = scopeOf(node, holders) ?? root;
    const isInClass = scope.type === 'field_declaration_list' && holders.at(-1)?.type !== 'friend_declaration';
    const around = isInClass ? classAround(holders) : undefined;
    for (const declarator of node.children.filter(({ field }) => field === 'declarator')) {
      const owner = qualifierOf(declarator) ?? around;
      // In a function, `vector<int> row(width)` is a variable, though it has the form of a prototype.
      const parameters = OUTSIDE_FUNCTIONS.test(scope.type) ? parametersOf(declarator) : undefined;
      for (const token of namesIn(declarator))
        found.push({ name: token.text, token, node, declarator, scope, owner, parameters });
    }
  });
  return found;
});

function scopeOf(node: Syntax, holders: readonly Syntax[]): Syntax | undefined {
  if (node.type === 'for_range_loop') return node;
  const isParameter = node.type.endsWith('parameter_declaration');
  return holders.findLast(({ type }) => (isParameter ? HAS_PARAMETERS.test(type) : !NO_SCOPE.test(type)));
}

/** From a declarator down to its name, through its stars, brackets and qualifiers. A type is read in the same way. */
export function pathTo(node: Syntax | undefined): Syntax[] {
  if (node === undefined) return [];
  if (NAME.test(node.type)) return [node];
  const inner =
    childOf(node, 'declarator') ??
    childOf(node, 'name') ??
    node.children.find(({ type }) => /(identifier|declarator|_name|_method)$/.test(type));
  return [node, ...pathTo(inner)];
}

export function nameIn(node: Syntax | undefined): string | undefined {
  const last = pathTo(node).at(-1);
  return last && NAME.test(last.type) ? last.text : undefined;
}

export function namesIn(declarator: Syntax): Syntax[] {
  const path = pathTo(declarator);
  const binding = path.find(({ type }) => type === 'structured_binding_declarator');
  return (binding?.children ?? path.slice(-1)).filter(({ type }) => NAME.test(type));
}

/** `std` and `ranges`, for `std::ranges::sort`. */
export function qualifiersOf(node: Syntax | undefined): string[] {
  return pathTo(node).flatMap((step) => nameIn(childOf(step, 'scope')) ?? []);
}

function qualifierOf(declarator: Syntax | undefined): string | undefined {
  return qualifiersOf(declarator).at(-1);
}

function parametersOf(declarator: Syntax): Syntax[] | undefined {
  const head = pathTo(declarator).findLast(({ type }) =>
    /^(function_declarator|parenthesized_declarator|operator_cast)$/.test(type),
  );
  if (head === undefined || head.type === 'parenthesized_declarator') return undefined;
  const list = childOf(head, 'parameters')?.children ?? [];
  return list.filter(({ type, text }) => (type.endsWith('declaration') && text !== 'void') || text === '...');
}

/** The class whose body or whose method holds some code. */
export function classAround(holders: readonly Syntax[]): string | undefined {
  const classOf = (holder: Syntax): string | undefined => {
    if (CLASS.test(holder.type)) return nameIn(childOf(holder, 'name')) ?? '';
    return holder.type === 'function_definition' ? qualifierOf(childOf(holder, 'declarator')) : undefined;
  };
  return holders.map(classOf).findLast((name) => name !== undefined);
}

export interface CppTypes {
  classes: { name: string; bases: string[] }[];
  namespaces: string[];
  /** Names that stand for some other type. */
  aliases: string[];
}

export function typesIn(root: Syntax): CppTypes {
  const ofType = (types: RegExp): Syntax[] => descendants(root).filter(({ type }) => types.test(type));
  const bodied = ofType(/^(class|struct|union|enum)_specifier$/).filter((node) => childOf(node, 'body'));
  const spaces = ofType(/^namespace_(alias_)?definition$/).filter(
    ({ text }) => !/^namespace\s+(\w+\s*=\s*)?std\b/.test(text),
  );
  const renamed = ofType(/^type_definition$/).flatMap(({ children }) =>
    children.filter(({ field }) => field === 'declarator'),
  );
  const others = ofType(/^(alias_declaration|concept_definition)$|type_parameter_declaration$/);
  return {
    classes: bodied.map((node) => ({
      name: nameIn(childOf(node, 'name')) ?? '',
      bases: (node.children.find(({ type }) => type === 'base_class_clause')?.children ?? []).flatMap(
        (base) => nameIn(base) ?? [],
      ),
    })),
    namespaces: spaces.flatMap((node) => childOf(node, 'name')?.text.split('::') ?? []),
    aliases: [...renamed, ...others].flatMap((node) => nameIn(node) ?? []),
  };
}
