import type { Parsed } from '../grammar.js';
import { FUNCTION, NUMBER, STRING } from '../shapes.js';
import { childOf, isComment, type Syntax, typesLike } from '../syntax.js';
import { branchesOf, conditionOf, isCondition, isNegative } from './conditions.js';
import { argumentsOf, CALL, calleeOf, type Helper, type Helpers } from './helpers.js';

const SKIPPED = typesLike(
  /^([{};()]|preproc_include|import(_from)?_(declaration|statement)|package_declaration|modifiers|throws|storage_class_specifier|type_qualifier|type_arguments|line_continuation|preproc_(function_)?def)$/,
);
const TYPE = typesLike(/^(primitive_type|sized_type_specifier|integral_type|floating_point_type)$/);
const STATEMENT = typesLike(/_(statement|declaration)$|^declaration$/);
const NOTHING = /^(0|0\.0|""|null|NULL)$/;
/** Helpers that call helpers could grow without end. */
const INLINING = { deepest: 8, mostNodes: 500000 };

export interface Token {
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
  runs: Token[][];
  /** Those that its variables are declared with. */
  types: Set<string>;
}

/** The function whose code is being read. */
interface Scope {
  home: number;
  linesBefore: number;
  /** For an inlined helper: the call's arguments by the names of its parameters, and where the call stands. */
  arguments?: Map<string, Syntax>;
  caller?: Scope;
  helpers: readonly Helper[];
}

/**
 * A run of tokens for each function, so that their order means nothing. Code that does the same in another way gets the
 * same tokens: a helper is read in the place of its call, each loop as a `while`, and each condition in one form.
 */
export function tokensOf(files: readonly Parsed[], dead: ReadonlySet<Syntax>, helpers: Helpers): Tokens {
  return new Tokeniser(files, dead, helpers).tokens();
}

class Tokeniser {
  readonly #runs: Token[][] = [];
  #run: Token[] = [];
  /** Where the statement that is being read starts in the run. */
  #statementStart = 0;
  #nodesLeft = INLINING.mostNodes;
  readonly #types = new Set<string>();
  readonly #scopes = new Map<Syntax, Scope>();
  readonly #inlined = new Set<Syntax>();

  constructor(
    readonly files: readonly Parsed[],
    readonly dead: ReadonlySet<Syntax>,
    readonly helpers: Helpers,
  ) {}

  tokens(): Tokens {
    let linesBefore = 0;
    const tops = this.files.map(({ root, text }) => {
      const scope = { home: -1 - linesBefore, linesBefore, helpers: [] };
      this.#findFunctions(root, linesBefore);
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

  #findFunctions(node: Syntax, linesBefore: number): void {
    if (node.children.length === 0 || this.dead.has(node)) return;
    if (FUNCTION.test(node.type)) this.#scopes.set(node, { home: this.#scopes.size, linesBefore, helpers: [] });
    for (const child of node.children) this.#findFunctions(child, linesBefore);
  }

  #readRun(node: Syntax | undefined, scope: Scope): void {
    this.#run = [];
    this.#runs.push(this.#run);
    this.#read(node, scope);
  }

  #add(kind: string, { line }: Syntax, { home, linesBefore }: Scope, more?: Partial<Token>): void {
    this.#run.push({ kind, name: more?.name, value: more?.value, line: linesBefore + line, home });
  }

  #read(node: Syntax | undefined, scope: Scope): void {
    if (node === undefined) return;
    const { type, text, children } = node;
    if (scope.caller !== undefined && this.#nodesLeft-- <= 0) return;
    if (SKIPPED.test(type) || text === '' || isComment(node) || this.dead.has(node) || this.#scopes.has(node)) return;
    if (STRING.test(type)) this.#add('text', node, scope, { value: text.replace(/^'(.*)'$/s, '"$1"') });
    else if (NUMBER.test(type)) this.#add('number', node, scope, { value: text });
    else if (TYPE.test(type)) this.#add('type', node, scope);
    else if (children.length === 0) this.#readLeaf(node, scope);
    else {
      if (STATEMENT.test(type)) this.#statementStart = this.#run.length;
      if (this.#readInOneForm(node, scope)) return;
      // Whether a variable is declared where it is first set, or above, is a matter of layout.
      const isDeclaration = type.endsWith('declaration');
      if (isDeclaration) this.#types.add(childOf(node, 'type')?.text ?? '');
      for (const child of children)
        if (!isDeclaration || (child.field !== 'type' && child.type !== ',')) this.#read(child, scope);
    }
  }

  #readLeaf(node: Syntax, scope: Scope): void {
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
  #readInOneForm(node: Syntax, scope: Scope): boolean {
    switch (node.type) {
      case 'for_statement':
      case 'while_statement':
      case 'do_statement':
        return this.#readLoop(node, scope);
      case 'if_statement':
      case 'conditional_expression':
      case 'ternary_expression':
        return this.#readChoice(node, scope);
      case 'update_expression':
      case 'assignment_expression':
      case 'assignment':
        return this.#readUpdate(node, scope);
      case 'init_declarator':
      case 'variable_declarator':
        // Declaring a variable, or giving it a value that says nothing, can be done anywhere or not at all.
        return NOTHING.test(childOf(node, 'value')?.text ?? '0');
      default:
        if (CALL.test(node.type)) return this.#readCall(node, scope);
        if (!isCondition(node)) return false;
        this.#readCondition(node, false, scope);
        return true;
    }
  }

  #readLoop(loop: Syntax, scope: Scope): boolean {
    if (childOf(loop, 'left')) return false;
    const read = (fields: RegExp): void => {
      for (const child of loop.children) if (fields.test(child.field ?? '')) this.#read(child, scope);
    };
    read(/^init/);
    this.#add('while', loop, scope);
    for (const fields of [/^condition/, /^body/, /^update/]) read(fields);
    return true;
  }

  #readChoice(node: Syntax, scope: Scope): boolean {
    const { condition, yes, no } = branchesOf(node) ?? {};
    if (condition === undefined) return false;
    const isTurned = no !== undefined && isNegative(condition);
    this.#add('if', node, scope);
    this.#readCondition(condition, isTurned, scope);
    this.#read(isTurned ? no : yes, scope);
    if (no !== undefined) this.#add('else', no, scope);
    this.#read(isTurned ? yes : no, scope);
    return true;
  }

  #readCondition(node: Syntax, isNegated: boolean, scope: Scope): void {
    const condition = conditionOf(node, isNegated);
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
  #readUpdate(node: Syntax, scope: Scope): boolean {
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

  #readCall(call: Syntax, scope: Scope): boolean {
    const helper = this.helpers.get(calleeOf(call)?.text ?? '');
    if (!helper || scope.helpers.includes(helper) || scope.helpers.length >= INLINING.deepest) return false;
    if (this.#nodesLeft <= 0) return false;
    this.#inline(helper, call, scope);
    return true;
  }

  /** Its statements go before the one that calls it, and what it returns stands for the call. */
  #inline(helper: Helper, call: Syntax, caller: Scope): void {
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
