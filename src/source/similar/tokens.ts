import type { Grammar, Parsed } from '../grammar.js';
import { argumentsOf } from '../shapes.js';
import { childOf, isComment, type Syntax, typesLike } from '../syntax.js';
import { branchesOf, conditionOf, isCondition, isNegative } from './conditions.js';
import type { Helper, Helpers } from './helpers.js';

const PUNCTUATION = typesLike(/^[{};()]$/);
const STATEMENT = typesLike(/_(statement|declaration)$|^declaration$/);
const LOOP = typesLike(/^(for|while|do)_statement$/);
const NOTHING = ['0', '0.0', '""'];
/** Helpers that call helpers could grow without end. */
const INLINING = { deepest: 8, mostNodes: 500000 };

export interface SourceToken {
  /** What is left of it when names and values are changed. */
  kind: string;
  name?: string;
  /** A number or a string. */
  value?: string;
  /** Counted through the files one after another. */
  line: number;
  /** Tells the function that it was written in from the others. */
  home: number;
}

export interface Tokens {
  runs: SourceToken[][];
  /** Those that its variables are declared with. */
  types: Set<string>;
}

/** The function whose code is being read. */
interface ReadingScope {
  grammar: Grammar;
  home: number;
  linesBefore: number;
  /** For an inlined helper: the call's arguments by the names of its parameters, and where the call stands. */
  arguments?: Map<string, Syntax>;
  caller?: ReadingScope;
  helpers: readonly Helper[];
}

/**
 * A run of tokens for each function, so that their order means nothing. Code that does the same in another way gets the
 * same tokens: a helper is read in the place of its call, each loop as a `while`, and each condition in one form.
 */
export function tokensOf(files: readonly Parsed[], dead: ReadonlySet<Syntax>, helpers: Helpers): Tokens {
  return new Tokeniser(files, dead, helpers).tokens();
}

function isSkipped(node: Syntax, { nodes }: Grammar): boolean {
  const { type, text } = node;
  return PUNCTUATION.test(type) || nodes.noise.test(type) || nodes.import.test(type) || text === '' || isComment(node);
}

class Tokeniser {
  readonly #runs: SourceToken[][] = [];
  #run: SourceToken[] = [];
  /** Where the statement that is being read starts in the run. */
  #statementStart = 0;
  #nodesLeft = INLINING.mostNodes;
  readonly #types = new Set<string>();
  readonly #scopes = new Map<Syntax, ReadingScope>();
  readonly #inlined = new Set<Syntax>();

  constructor(
    readonly files: readonly Parsed[],
    readonly dead: ReadonlySet<Syntax>,
    readonly helpers: Helpers,
  ) {}

  tokens(): Tokens {
    let linesBefore = 0;
    const tops = this.files.map(({ root, text, grammar }) => {
      const scope = { grammar, home: -1 - linesBefore, linesBefore, helpers: [] };
      this.#findFunctions(root, scope);
      linesBefore += text.split('\n').length;
      return { root, scope };
    });
    for (const { root, scope } of tops) this.#readRun(root, scope);
    const helpers = new Set([...this.helpers.values()].map(({ definition }) => definition));
    // A helper that no call has reached, as when two only call each other, is read on its own.
    const definitions = [...this.#scopes].sort(
      ([left], [right]) => Number(helpers.has(left)) - Number(helpers.has(right)),
    );
    for (const [definition, scope] of definitions)
      if (!this.#inlined.has(definition)) this.#readRun(childOf(definition, 'body'), scope);
    return { runs: this.#runs, types: this.#types };
  }

  #findFunctions(node: Syntax, file: ReadingScope): void {
    if (node.children.length === 0 || this.dead.has(node)) return;
    if (file.grammar.nodes.function.test(node.type)) this.#scopes.set(node, { ...file, home: this.#scopes.size });
    for (const child of node.children) this.#findFunctions(child, file);
  }

  #readRun(node: Syntax | undefined, scope: ReadingScope): void {
    this.#run = [];
    this.#runs.push(this.#run);
    this.#read(node, scope);
  }

  #add(kind: string, { line }: Syntax, { home, linesBefore }: ReadingScope, more?: Partial<SourceToken>): void {
    this.#run.push({ kind, name: more?.name, value: more?.value, line: linesBefore + line, home });
  }

  #read(node: Syntax | undefined, scope: ReadingScope): void {
    if (node === undefined) return;
    const { type, text } = node;
    const { nodes } = scope.grammar;
    if (scope.caller !== undefined && this.#nodesLeft-- <= 0) return;
    if (isSkipped(node, scope.grammar) || this.dead.has(node) || this.#scopes.has(node)) return;
    if (nodes.string.test(type)) this.#add('text', node, scope, { value: text.replace(/^'(.*)'$/s, '"$1"') });
    else if (nodes.number.test(type)) this.#add('number', node, scope, { value: text });
    else if (nodes.type.test(type)) this.#add('type', node, scope);
    else if (node.children.length === 0) this.#readLeaf(node, scope);
    else this.#readParts(node, scope);
  }

  #readParts(node: Syntax, scope: ReadingScope): void {
    if (STATEMENT.test(node.type)) this.#statementStart = this.#run.length;
    if (this.#readInOneForm(node, scope)) return;
    // Whether a variable is declared where it is first set, or above, is a matter of layout.
    const isDeclaration = node.type.endsWith('declaration');
    if (isDeclaration) this.#types.add(childOf(node, 'type')?.text ?? '');
    for (const child of node.children)
      if (!isDeclaration || (child.field !== 'type' && child.type !== ',')) this.#read(child, scope);
  }

  #readLeaf(node: Syntax, scope: ReadingScope): void {
    const argument = node.type === 'identifier' ? scope.arguments?.get(node.text) : undefined;
    if (argument === undefined || scope.caller === undefined) {
      const isName = node.type.endsWith('identifier');
      this.#add(isName ? 'name' : node.type, node, scope, isName ? { name: node.text } : undefined);
      return;
    }
    const start = this.#run.length;
    this.#read(argument, scope.caller);
    for (const token of this.#run.slice(start))
      Object.assign(token, { line: scope.linesBefore + node.line, home: scope.home });
  }

  /** False for code that has no other form. */
  #readInOneForm(node: Syntax, scope: ReadingScope): boolean {
    const { type } = node;
    const { nodes } = scope.grammar;
    if (LOOP.test(type)) return this.#readLoop(node, scope);
    if (type === 'if_statement' || nodes.ternary.test(type)) return this.#readChoice(node, scope);
    if (nodes.assignment.test(type)) return this.#readUpdate(node, scope);
    if (nodes.call.test(type)) return this.#readCall(node, scope);
    if (nodes.initialiser.test(type)) {
      // Declaring a variable, or giving it a value that says nothing, can be done anywhere or not at all.
      const value = childOf(node, 'value');
      return value === undefined || NOTHING.includes(value.text) || nodes.null.test(value.type);
    }
    if (!isCondition(node, scope.grammar)) return false;
    this.#readCondition(node, false, scope);
    return true;
  }

  #readLoop(loop: Syntax, scope: ReadingScope): boolean {
    if (childOf(loop, 'left')) return false;
    const read = (fields: RegExp): void => {
      for (const child of loop.children) if (fields.test(child.field ?? '')) this.#read(child, scope);
    };
    read(/^init/);
    this.#add('while', loop, scope);
    for (const fields of [/^condition/, /^body/, /^(update|increment)/]) read(fields);
    return true;
  }

  #readChoice(node: Syntax, scope: ReadingScope): boolean {
    const { condition, yes, no } = branchesOf(node) ?? {};
    if (condition === undefined) return false;
    const isTurned = no !== undefined && isNegative(condition, scope.grammar);
    this.#add('if', node, scope);
    this.#readCondition(condition, isTurned, scope);
    this.#read(isTurned ? no : yes, scope);
    if (no !== undefined) this.#add('else', no, scope);
    this.#read(isTurned ? yes : no, scope);
    return true;
  }

  #readCondition(node: Syntax, isNegated: boolean, scope: ReadingScope): void {
    const condition = conditionOf(node, isNegated, scope.grammar);
    if (condition.kind === 'plain') {
      if (condition.isNegated) this.#add('!', node, scope);
      this.#read(condition.node, scope);
      return;
    }
    const read = (side: Syntax): void =>
      condition.kind === 'joined' ? this.#readCondition(side, condition.isNegated, scope) : this.#read(side, scope);
    read(condition.left);
    this.#add(condition.operator, node, scope);
    read(condition.right);
  }

  /** `i++` and `i = i + 1` are `i += 1`. */
  #readUpdate(node: Syntax, scope: ReadingScope): boolean {
    const step = node.children.find(({ type }) => type === '++' || type === '--');
    const target = step ? node.children.find((child) => child !== step) : childOf(node, 'left');
    const value = childOf(node, 'right');
    const isOwnOperand = node.children[1]?.type === '=' && childOf(value, 'left')?.text === target?.text;
    const operator = step?.type[0] ?? (isOwnOperand ? childOf(value, 'operator')?.type : undefined);
    if (operator === undefined) return false;
    this.#read(target, scope);
    this.#add(`${operator}=`, node, scope);
    if (step) this.#add('number', node, scope, { value: '1' });
    else this.#read(childOf(value, 'right'), scope);
    return true;
  }

  #readCall(call: Syntax, scope: ReadingScope): boolean {
    const helper = this.helpers.get(scope.grammar.similarity.calleeOf(call)?.text ?? '');
    if (!helper || scope.helpers.includes(helper) || scope.helpers.length >= INLINING.deepest) return false;
    if (this.#nodesLeft <= 0) return false;
    this.#inline(helper, call, scope);
    return true;
  }

  /** Its statements go before the one that calls it, and what it returns stands for the call. */
  #inline(helper: Helper, call: Syntax, caller: ReadingScope): void {
    const { definition, parameters, statements } = helper;
    const values = argumentsOf(call).flatMap((value, at): [string, Syntax][] =>
      parameters[at] ? [[parameters[at], value]] : [],
    );
    const scope = {
      ...caller,
      ...this.#scopes.get(definition),
      arguments: new Map(values),
      caller,
      helpers: [...caller.helpers, helper],
    };
    const last = statements.at(-1);
    const result = last?.type === 'return_statement' ? last : undefined;
    this.#inlined.add(definition);
    const begun = this.#run.splice(this.#statementStart);
    for (const statement of statements) if (statement !== result) this.#read(statement, scope);
    this.#statementStart = this.#run.length;
    for (const token of begun) this.#run.push(token);
    for (const child of result?.children.slice(1) ?? []) this.#read(child, scope);
  }
}
