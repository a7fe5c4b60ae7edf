import type { Grammar, Parsed } from '../grammar.js';
import { childOf, type Syntax, typesLike } from '../syntax.js';

const STATEMENT = typesLike(/._statement$/);
const NEVER =
  /^\(*\s*(0|false|False|!\s*1|1\s*(==|<)\s*0|0\s*(==|>)\s*1|1\s*(==|>)\s*2)\s*(\)*$|&&[^|]*$|and\b(?!.*\bor\b))/;
const CHANGES_NOTHING = /^(\w+)\s*(=\s*\1\s*([-+]\s*0|[*/]\s*1)?|[-+|^]=\s*0|[*/]=\s*1)$/;

/** What a piece of code needs in order to matter: nothing, or that one of these variables is read by code that does. */
interface Stake {
  always: boolean;
  writes: string[];
  reads: string[];
}

/** Where code stands. `keyOf` tells a function's own variable from others of that name. */
interface Surroundings {
  grammar: Grammar;
  keyOf(name: string): string;
}

/**
 * The statements of a submission that change nothing it does: those that never run, have no effect, or only feed
 * variables that nothing else needs. It goes by names and ignores order, which errs towards keeping code.
 */
export function deadCode(files: readonly Parsed[], calledFromOutside: ReadonlySet<string>): Set<Syntax> {
  const flow = new DataFlow();
  const top = newStake();
  for (const { root, grammar } of files) flow.visit(root, top, { grammar, keyOf: (name) => name });
  const { functions, feeds, doubtful } = flow;
  // Work with no main may be a library that something else calls.
  const live = new Set([...calledFromOutside, ...top.reads, ...(functions.includes('main') ? [] : functions)]);
  // A set's loop also visits what is added on the way.
  for (const name of live) for (const reads of feeds.get(name) ?? []) for (const read of reads) live.add(read);
  return new Set(doubtful.flatMap(([node, writes]) => (writes.some((name) => live.has(name)) ? [] : [node])));
}

class DataFlow {
  readonly functions: string[] = [];
  /** For each variable, what is read by the code that writes it. */
  readonly feeds = new Map<string, string[][]>();
  /** The code that matters only for what it writes. */
  readonly doubtful: [Syntax, string[]][] = [];

  visit(node: Syntax, stake: Stake, place: Surroundings): void {
    const { type } = node;
    const { nodes } = place.grammar;
    if (type === 'identifier' || type === 'field_identifier') stake.reads.push(place.keyOf(node.text));
    if (node.children.length === 0) return;
    if (nodes.function.test(type)) this.#visitFunction(node, stake, place);
    else if (node.field !== 'body' && (STATEMENT.test(type) || nodes.declaration.test(type))) {
      const own = newStake();
      if (!neverRuns(node)) this.#visitParts(node, own, place);
      this.#settle(node, own, stake);
    } else this.#visitParts(node, stake, place);
  }

  #visitFunction(node: Syntax, stake: Stake, { grammar, keyOf }: Surroundings): void {
    const [name, locals, own] = [grammar.nameOf(node) ?? '', localsOf(node, grammar), newStake()];
    const scope = this.functions.push(name);
    const body = childOf(node, 'body');
    if (body) this.visit(body, own, { grammar, keyOf: (one) => (locals.has(one) ? `${scope} ${one}` : keyOf(one)) });
    const always = grammar.similarity.isCalledUnseen(node, name);
    this.#settle(node, { always, writes: [name], reads: own.reads }, stake);
  }

  #visitParts(node: Syntax, stake: Stake, place: Surroundings): void {
    const { type } = node;
    const { nodes } = place.grammar;
    if (nodes.assignment.test(type) || nodes.initialiser.test(type)) noteWrite(node, stake, place);
    // To name a type does nothing, but to define one does.
    else if (nodes.call.test(type) || nodes.effect.test(type))
      stake.always ||= !type.endsWith('_specifier') || childOf(node, 'body') !== undefined;
    for (const child of node.children)
      if (child.field !== 'declarator' || nodes.initialiser.test(child.type)) this.visit(child, stake, place);
  }

  #settle(node: Syntax, { always, writes, reads }: Stake, outer: Stake): void {
    if (always) for (const name of reads) outer.reads.push(name);
    else this.doubtful.push([node, writes]);
    outer.always ||= always;
    for (const name of always ? [] : writes) {
      outer.writes.push(name);
      if (this.feeds.get(name)?.push(reads) === undefined) this.feeds.set(name, [reads]);
    }
  }
}

function newStake(): Stake {
  return { always: false, writes: [], reads: [] };
}

function noteWrite(node: Syntax, stake: Stake, { grammar, keyOf }: Surroundings): void {
  const isInitialiser = grammar.nodes.initialiser.test(node.type);
  if (CHANGES_NOTHING.test(node.text) || (isInitialiser && !childOf(node, 'value'))) return;
  const target = isInitialiser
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

/** The name inside a declarator, under its stars and brackets. */
function declaredBy(declarator: Syntax): Syntax | undefined {
  let node: Syntax | undefined = declarator;
  while (node !== undefined && node.children.length > 0) node = childOf(node, 'declarator') ?? childOf(node, 'name');
  return node;
}

function localsOf(node: Syntax, grammar: Grammar, found: Set<string> = new Set()): Set<string> {
  const { declaration, binding, initialiser } = grammar.nodes;
  const declares = declaration.test(node.type) || binding.test(node.type);
  for (const child of node.children) {
    const { type, field } = child;
    if (declares && (field === 'declarator' || initialiser.test(type) || (type === 'identifier' && field !== 'right')))
      found.add(declaredBy(child)?.text ?? '');
    if (child.children.length > 0) localsOf(child, grammar, found);
  }
  return found;
}
