// Finds the uses of what an assignment bans. It looks at the parser's tokens, so a comment or a string is no use of anything.
import { basename } from 'node:path';
import { childOf, descendants, isComment, type Parse, type Syntax, typesLike } from './syntax.js';

/** A file of the program. C++ is read by the grammar of C, which still tells its tokens apart. */
export interface Unit {
  file: string;
  language: string;
  root: Syntax;
  parse: Parse;
}

export interface Use {
  banned: string;
  file: string;
  line: number;
  /** It may be a call of the student's own method of that name. */
  isUnsure: boolean;
}

/** The nodes of a file that count, and what the whole program defines for itself. */
interface Scope {
  unit: Unit;
  nodes: readonly Syntax[];
  tokens: readonly Syntax[];
  functions: ReadonlySet<string>;
  /** Its own classes and modules. */
  owners: ReadonlySet<string>;
}

const FUNCTION = typesLike(/^(function_definition|method_declaration)$/);
const CLASS = typesLike(/^class_(definition|declaration)$/);
const MACRO = typesLike(/^preproc_(function_)?def$/);
const IMPORT = typesLike(/^(preproc_include|import_statement|import_from_statement|import_declaration)$/);
const TEXT = typesLike(/^(string_literal|char_literal|character_literal|string_content|system_lib_string)$/);
const NAME = typesLike(/identifier$/);
const QUALIFIES = ['.', '->', '::', ':'];

const ofTypes =
  (types: RegExp) =>
  ({ nodes }: Scope) =>
    nodes.filter(({ type }) => types.test(type));

/** Any other word is a keyword, a header, a module or a name. */
const CONSTRUCTS: Readonly<Record<string, (scope: Scope) => Syntax[]>> = {
  arrays: (scope) =>
    besideArguments(
      scope,
      ofTypes(
        /^(array_declarator|subscript_expression|array_creation_expression|array_access|array_type|list|list_comprehension)$/,
      )(scope),
    ),
  pointers: (scope) => besideArguments(scope, ofTypes(/^pointer_declarator$/)(scope)),
  loops: ({ tokens }) => tokens.filter(({ type }) => ['for', 'while', 'do'].includes(type)),
  ternary: ofTypes(/^(conditional|ternary)_expression$/),
  recursion: findRecursion,
  globals: findGlobals,
};

/** `skipsMain` leaves out a main that is only the student's own test. */
export function findUses(units: readonly Unit[], banned: readonly string[], skipsMain: boolean): Use[] {
  const functions = new Set(
    units.flatMap(({ root }) => descendants(root).flatMap((node) => callableDefinedBy(node) ?? [])),
  );
  const owners = new Set(units.flatMap(ownersIn));
  for (const name of units.flatMap((unit) => membersDefinedIn(unit, owners))) functions.add(name);
  return units.flatMap((unit) => {
    const nodes = liveNodes(unit.root, unit, skipsMain);
    const scope = { unit, nodes, functions, owners, tokens: nodes.filter(({ children }) => children.length === 0) };
    return banned.flatMap((word) => {
      const found = Object.hasOwn(CONSTRUCTS, word)
        ? CONSTRUCTS[word]?.(scope)
        : [...findImports(scope, word), ...findWord(scope, word)];
      const usesAt = (some: readonly Syntax[], isUnsure: boolean): Use[] =>
        [...new Set(some.map(({ line }) => line))].map((line) => ({ banned: word, file: unit.file, line, isUnsure }));
      return [
        ...usesAt(found ?? [], false),
        ...usesAt(
          findPassedOn(scope, word).filter((call) => !found?.includes(call)),
          true,
        ),
      ];
    });
  });
}

/** The name of a function, a macro, a class or a lambda of the student's own. */
function callableDefinedBy(node: Syntax): string | undefined {
  if (FUNCTION.test(node.type) || CLASS.test(node.type)) return nameOf(node);
  if (node.type === 'assignment')
    return childOf(node, 'right')?.type === 'lambda' ? childOf(node, 'left')?.text : undefined;
  if (!MACRO.test(node.type)) return undefined;
  // Inside its own body, a macro's name means the library's.
  return childOf(node, 'value')?.text.split(/\W+/).includes(nameOf(node)) ? undefined : nameOf(node);
}

function ownersIn({ file, language, root }: Unit): string[] {
  const tokens = tokensOf(root);
  const declared = tokens.filter((_, index) =>
    /^(class|struct|namespace|enum|record|interface)$/.test(tokens[index - 1]?.text ?? ''),
  );
  const modules = language === 'python' ? [basename(file, '.py')] : [];
  return [...declared.map(({ text }) => text).filter((name) => name !== 'std'), ...modules];
}

/** C++ can define a method outside its class, as in `Stack::sort`. */
function membersDefinedIn({ root }: Unit, owners: ReadonlySet<string>): string[] {
  const text = tokensOf(root)
    .map((token) => token.text)
    .join(' ');
  return [...text.matchAll(/(\w+) : ?: (\w+) \(/g)].flatMap(([, owner = '', name = '']) =>
    owners.has(owner) ? [name] : [],
  );
}

function tokensOf(root: Syntax): Syntax[] {
  return descendants(root).filter((node) => node.children.length === 0 && !isComment(node) && !TEXT.test(node.type));
}

/** In a student's own `sort`, `self.items.sort()` is the library's if the items are a list, and theirs if they are a tree. */
function findPassedOn({ nodes, owners }: Scope, name: string): Syntax[] {
  return nodes
    .filter((node) => FUNCTION.test(node.type) && nameOf(node) === name)
    .flatMap((definition) => {
      const tokens = tokensOf(definition);
      return tokens.filter(({ text }, index) => {
        const [receiver = '', dot, , next] = tokens.slice(Math.max(0, index - 2), index + 2).map((token) => token.text);
        return (
          text === name &&
          dot === '.' &&
          next === '(' &&
          !['self', 'this', 'super'].includes(receiver) &&
          !owners.has(receiver)
        );
      });
    });
}

function liveNodes(node: Syntax, unit: Unit, skipsMain: boolean): Syntax[] {
  const below = (one: Syntax | undefined): Syntax[] => (one === undefined ? [] : liveNodes(one, unit, skipsMain));
  if (isComment(node) || TEXT.test(node.type) || (skipsMain && isMain(node))) return [];
  if (node.type === 'preproc_if' && childOf(node, 'condition')?.text === '0')
    return below(childOf(node, 'alternative'));
  // The grammar leaves the body of a macro unread.
  if (node.type === 'preproc_arg') {
    const body = unit.parse(`int main() { ${node.text}\n; }`);
    const block = body && descendants(body).find(({ type }) => type === 'compound_statement');
    return below(block ?? body).map((one) => ({ ...one, line: node.line }));
  }
  return [node, ...node.children.flatMap(below)];
}

function isMain(node: Syntax): boolean {
  if (FUNCTION.test(node.type)) return nameOf(node) === 'main';
  return node.type === 'if_statement' && childOf(node, 'condition')?.text.includes('__main__') === true;
}

function nameOf(definition: Syntax): string {
  const head = childOf(definition, 'name') ?? childOf(definition, 'declarator');
  return (head && descendants(head).find(({ type }) => NAME.test(type))?.text) ?? '';
}

/** `string.h`, `<vector>`, `math` and `java.util.Arrays` are all named as the source names them. */
function findImports({ nodes, owners, unit }: Scope, word: string): Syntax[] {
  const wanted = word.replace(/^<|>$/g, '');
  if (unit.language === 'python' && owners.has(wanted)) return [];
  return nodes.filter((node) => {
    if (!IMPORT.test(node.type)) return false;
    const paths = node.children.filter(({ type }) => /string|name|identifier|import$/.test(type) && type !== 'import');
    return paths.some(({ text }) => {
      const path = text.replace(/^["<]|[">]$| as .*/g, '');
      const isHeader = node.type === 'preproc_include';
      return isHeader ? [wanted, `c${wanted.replace(/\.h$/, '')}`].includes(path) : `${path}.`.startsWith(`${wanted}.`);
    });
  });
}

/** A function or a variable of the student's own may have a banned name. */
function findWord(scope: Scope, word: string): Syntax[] {
  const { tokens, functions, owners, unit } = scope;
  const [name = '', owner] = word.replace(/\(\)$/, '').split(/\.|::/).reverse();
  if (/\.h(pp)?>?$|^</.test(word)) return [];
  const isVariable = declaredNames(scope).has(name);
  return tokens.filter((token, index) => {
    if (token.text !== name) return false;
    if (!NAME.test(token.type)) return true;
    const before = tokens.slice(Math.max(0, index - 3), index).map(({ text }) => text);
    const isQualified = before.at(-1) === ':' ? before.at(-2) === ':' : QUALIFIES.includes(before.at(-1) ?? '');
    const qualifier = isQualified ? before.findLast((text) => !QUALIFIES.includes(text)) : undefined;
    const isCalled = tokens[index + 1]?.text === '(';
    if (qualifier === undefined) {
      // In C++, `: sorted(true)` gives a member its first value.
      const isSetUp = unit.language === 'c' && isVariable && /^\)[:,]$/.test(before.slice(-2).join(''));
      const isOwn = functions.has(name) || isSetUp || (!isCalled && (isVariable || owners.has(name)));
      return !isOwn && (!owner || unit.root.text.includes(owner));
    }
    // In a.py, `a.sort()` is said of a variable: a module does not name itself.
    const isOwner = owners.has(qualifier) && (unit.language !== 'python' || qualifier !== basename(unit.file, '.py'));
    if (isOwner && functions.has(name)) return false;
    if (owner) return qualifier === owner;
    // `items.sort()` inside the student's own `sort` is still the library's.
    const isLibrarys =
      qualifier === 'std' || (unit.language === 'python' ? !isMethod(scope, name) : /^[A-Z]/.test(qualifier));
    return qualifier === 'std' || (isCalled && (isLibrarys || !functions.has(name)));
  });
}

function isMethod({ nodes }: Scope, name: string): boolean {
  return nodes.some(
    (node) =>
      node.type === 'class_definition' &&
      descendants(node).some((one) => FUNCTION.test(one.type) && nameOf(one) === name),
  );
}

function declaredNames({ nodes }: Scope): Set<string> {
  const declarations = nodes.flatMap((node) => {
    if (/^(parameters|lambda_parameters|pattern_list|typed_parameter|as_pattern_target)$/.test(node.type))
      return node.children;
    const assigns = /^(assignment|for_statement|for_in_clause)$/.test(node.type);
    return node.children.filter(
      ({ field }) =>
        field === 'declarator' ||
        (field === 'name' && node.type !== 'method_invocation' && !IMPORT.test(node.type)) ||
        (assigns && field === 'left'),
    );
  });
  return new Set(declarations.filter(({ type }) => NAME.test(type)).map(({ text }) => text));
}

/** The arguments of main are an array of pointers whether the student likes it or not. */
function besideArguments({ nodes }: Scope, found: Syntax[]): Syntax[] {
  const main = nodes.find((node) => FUNCTION.test(node.type) && nameOf(node) === 'main');
  const list = main && descendants(main).find(({ type }) => /^(parameter_list|formal_parameters)$/.test(type));
  if (list === undefined) return found;
  const name = descendants(list).findLast(({ type }) => type === 'identifier')?.text;
  return found.filter((node) => !descendants(list).includes(node) && node.text.split('[')[0]?.trim() !== name);
}

function findRecursion({ nodes }: Scope): Syntax[] {
  const callsIn = (definition: Syntax): { name: string; node: Syntax }[] =>
    descendants(definition).flatMap((node) => {
      const object = childOf(node, 'object')?.text ?? 'this';
      const callee =
        node.type === 'method_invocation'
          ? object === 'this' && childOf(node, 'name')
          : /^call/.test(node.type) && childOf(node, 'function');
      return callee ? [{ name: callee.text.replace(/^self\./, ''), node }] : [];
    });
  const definitions = nodes.filter(({ type }) => FUNCTION.test(type));
  // A call of a name that is defined twice may be to the other one.
  const single = definitions.filter((one) =>
    definitions.every((other) => other === one || nameOf(other) !== nameOf(one)),
  );
  const calls = new Map(single.map((definition) => [nameOf(definition), callsIn(definition)]));
  const leadsTo = (start: string, goal: string): boolean => {
    const reached = new Set([start]);
    for (const name of reached) for (const call of calls.get(name) ?? []) reached.add(call.name);
    return reached.has(goal);
  };
  return [...calls].flatMap(([caller, made]) =>
    made.filter(({ name }) => leadsTo(name, caller)).map(({ node }) => node),
  );
}

function findGlobals({ unit: { language, root }, nodes, tokens }: Scope): Syntax[] {
  const has = (node: Syntax, word: string): boolean => descendants(node).some(({ text }) => text === word);
  if (language === 'python') return tokens.filter(({ type }) => type === 'global');
  if (language === 'java')
    return nodes.filter((node) => node.type === 'field_declaration' && has(node, 'static') && !has(node, 'final'));
  const isVariable = (node: Syntax): boolean =>
    node.type === 'declaration' &&
    !node.isBroken &&
    !has(node, 'const') &&
    !has(node, 'constexpr') &&
    !has(node, 'using') &&
    !descendants(node).some(({ type }) => type === 'function_declarator');
  return root.children.filter(isVariable);
}
