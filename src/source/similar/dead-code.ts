import type { Parsed } from '../grammar.js';
import { FUNCTION, nameOfFunction } from '../shapes.js';
import { childOf, type Syntax, typesLike } from '../syntax.js';

const STATEMENT = typesLike(/^(\w+_statement|declaration|local_variable_declaration|field_declaration)$/);
const DECLARATION = typesLike(
  /^(declaration|local_variable_declaration|field_declaration|parameter_declaration|formal_parameter|parameters)$/,
);
const WRITE = typesLike(
  /^(assignment_expression|update_expression|assignment|augmented_assignment|init_declarator|variable_declarator)$/,
);
const ACTS = typesLike(
  /^(call(_expression)?|method_invocation|object_creation_expression|explicit_constructor_invocation|yield|await|named_expression|(return|break|continue|goto|throw|raise|assert|delete|yield|case|labeled)_statement|(struct|enum|union)_specifier|ERROR)$/,
);
const NEVER =
  /^\(*\s*(0|false|False|!\s*1|1\s*(==|<)\s*0|0\s*(==|>)\s*1|1\s*(==|>)\s*2)\s*(\)*$|&&[^|]*$|and\b(?!.*\bor\b))/;
const CHANGES_NOTHING = /^(\w+)\s*(=\s*\1\s*([-+]\s*0|[*/]\s*1)?|[-+|^]=\s*0|[*/]=\s*1)$/;

/** What a piece of code needs in order to matter: nothing, or that one of these variables is read by code that does. */
interface Stake {
  always: boolean;
  writes: string[];
  reads: string[];
}

/**
 * The statements of a submission that change nothing it does: those that never run, have no effect, or only feed
 * variables that nothing else needs. It goes by names and ignores order, which errs towards keeping code.
 */
export function deadCode(files: readonly Parsed[], calledFromOutside: ReadonlySet<string>): Set<Syntax> {
  const live = new Set(calledFromOutside);
  const functions: string[] = [];
  const feeds = new Map<string, string[][]>();
  const doubtful: [Syntax, string[]][] = [];
  let scopes = 0;

  const settle = (node: Syntax, { always, writes, reads }: Stake, outer: Stake): void => {
    if (always) for (const name of reads) outer.reads.push(name);
    else doubtful.push([node, writes]);
    outer.always ||= always;
    for (const name of always ? [] : writes) {
      outer.writes.push(name);
      if (feeds.get(name)?.push(reads) === undefined) feeds.set(name, [reads]);
    }
  };
  const visit = (node: Syntax, stake: Stake, keyOf: (name: string) => string): void => {
    const { type, children } = node;
    if (type === 'identifier' || type === 'field_identifier') stake.reads.push(keyOf(node.text));
    if (children.length === 0) return;
    if (FUNCTION.test(type)) {
      const [locals, scope] = [localsOf(node), scopes++];
      const own = newStake();
      functions.push(nameOfFunction(node));
      for (const child of children)
        if (child.field === 'body') visit(child, own, (name) => (locals.has(name) ? `${scope} ${name}` : keyOf(name)));
      settle(node, { always: !mayBeUnused(node), writes: [nameOfFunction(node)], reads: own.reads }, stake);
      return;
    }
    const isStatement = STATEMENT.test(type) && node.field !== 'body';
    const own = isStatement ? newStake() : stake;
    if (!isStatement || !neverRuns(node)) {
      if (WRITE.test(type)) noteWrite(node, own, keyOf);
      else if (ACTS.test(type)) own.always ||= !type.endsWith('_specifier') || childOf(node, 'body') !== undefined;
      for (const child of children)
        if (child.field !== 'declarator' || child.type === 'init_declarator' || child.type === 'variable_declarator')
          visit(child, own, keyOf);
    }
    if (isStatement) settle(node, own, stake);
  };

  const top = newStake();
  for (const { root } of files) visit(root, top, (name) => name);
  // Work with no main, as most Python is, may be a library that something else calls.
  for (const name of [...top.reads, ...(functions.includes('main') ? [] : functions)]) live.add(name);
  // A set's loop also visits what is added on the way.
  for (const name of live) for (const reads of feeds.get(name) ?? []) for (const read of reads) live.add(read);
  return new Set(doubtful.flatMap(([node, writes]) => (writes.some((name) => live.has(name)) ? [] : [node])));
}

function newStake(): Stake {
  return { always: false, writes: [], reads: [] };
}

function noteWrite(node: Syntax, stake: Stake, keyOf: (name: string) => string): void {
  if (CHANGES_NOTHING.test(node.text) || (node.type === 'variable_declarator' && !childOf(node, 'value'))) return;
  const target = node.type.endsWith('declarator')
    ? declaredBy(node)
    : (childOf(node, 'left') ?? node.children.find(({ type }) => type !== '++' && type !== '--'));
  if (target?.type === 'identifier') stake.writes.push(keyOf(target.text));
  else stake.always = true;
}

function neverRuns(statement: Syntax): boolean {
  return (
    /^(if|while)_/.test(statement.type) &&
    NEVER.test(childOf(statement, 'condition')?.text ?? '') &&
    !childOf(statement, 'alternative')
  );
}

/** Some are called by the language or a library, and no line of the submission names them. */
function mayBeUnused(definition: Syntax): boolean {
  if (definition.type === 'function_definition') return !/^__|^main$/.test(nameOfFunction(definition));
  return (
    definition.type === 'method_declaration' &&
    nameOfFunction(definition) !== 'main' &&
    !/@Override/.test(definition.children[0]?.text ?? '')
  );
}

/** The name inside a declarator, under its stars and brackets. */
function declaredBy(declarator: Syntax): Syntax | undefined {
  let node: Syntax | undefined = declarator;
  while (node !== undefined && node.children.length > 0) node = childOf(node, 'declarator') ?? childOf(node, 'name');
  return node;
}

function localsOf(node: Syntax, found: Set<string> = new Set()): Set<string> {
  for (const child of node.children) {
    const declares = DECLARATION.test(node.type) && (child.field === 'declarator' || child.type === 'identifier');
    if (declares || (node.type === 'assignment' && child.field === 'left' && child.type === 'identifier'))
      found.add(declaredBy(child)?.text ?? '');
    if (child.children.length > 0) localsOf(child, found);
  }
  return found;
}
