import { argumentsOf } from '../../../source/mutate/variables.js';
import { childOf, descendants, type Syntax } from '../../../source/syntax.js';
import type { MutationKind } from '../../../source/trace/sites.js';
import { isNumber, parametersOf, tokensOf, type Variable, variablesOf } from '../names.js';

/** More at one place would only slow the compiler down. */
const MOST_ADDITIONS = 16;
const PLACE = /^(identifier|(subscript|field|pointer)_expression)$/;
const CONSTANT = /^(\d+|TRUE|FALSE|true|false|NULL)$/;

/** A statement that may be the one that a student left out. */
export interface Addition {
  change: MutationKind;
  code: string;
  /** The variables that must be in scope. */
  needs: readonly string[];
}

/** What a function may have left out anywhere: what it does elsewhere, and a reset or a free of what it handles. */
export function additionsIn(definition: Syntax): Addition[] {
  const nodes = descendants(definition);
  const declared = nodes.filter(({ type }) => type === 'declaration').flatMap(variablesOf);
  const locals = new Set([...parametersOf(definition), ...declared].map(({ name }) => name));
  const addition = (change: MutationKind, code: string): Addition => ({
    change,
    code,
    needs: code.split(/\W+/).filter((word) => locals.has(word)),
  });
  const statements = nodes.flatMap(({ type, children }) =>
    type === 'expression_statement' ? children.slice(0, 1) : [],
  );
  const echo = (node: Syntax): Addition => addition('added-statement', `${tokensOf(node)};`);
  const changed = statements.flatMap((node) => childOf(node, 'left') ?? childOf(node, 'argument') ?? []);
  const initialised = nodes.flatMap(({ type, children }) => (type === 'init_declarator' ? children.slice(0, 1) : []));
  const flags = declared.filter(
    (one) => isNumber(one) && !one.isConstant && initialised.some(({ text }) => text === one.name),
  );
  const counters = new Set(nodes.flatMap((node) => childOf(node, 'update')?.text.match(/\w+/) ?? []));
  const freed = nodes.filter((node) => calls(node, 'free')).flatMap((call) => argumentsOf(call).filter(isPlace));
  return distinct([
    ...statements.filter(isStep).map(echo),
    ...changed
      .filter((node) => isPlace(node) && !node.text.includes('['))
      .map((node) => addition('added-reset', resetOf(node))),
    ...flags
      .filter(({ name }) => !counters.has(name))
      .flatMap(({ name }) => [
        addition('added-statement', `${name}++;`),
        addition('added-reset', `gradeReset(${name});`),
      ]),
    ...freed.flatMap(holdersOf).map((node) => addition('added-free', `gradeRelease(${tokensOf(node)});`)),
    ...nodes.filter(isPlainCall).map(echo),
  ]);
}

/** The additions that fit after a statement. Those that the statement itself suggests come first. */
export function additionsAfter(statement: Syntax, others: readonly Addition[], scope: readonly Variable[]): Addition[] {
  const isInScope = (name: string): boolean => scope.some((variable) => variable.name === name);
  const fitting = others.filter(({ needs }) => needs.every(isInScope));
  return distinct([...followUpsOf(statement), ...fitting]).slice(0, MOST_ADDITIONS);
}

/** A free of the element at the innermost loop's counter, which belongs before the free of the array. */
export function freesBefore(statement: Syntax, scope: readonly Variable[]): Addition[] {
  const [call] = statement.children;
  const [array] = calls(call, 'free') ? argumentsOf(call).filter(isPlace) : [];
  const counter = scope.findLast(({ type }) => type === 'int')?.name;
  if (array === undefined) return [];
  const code = `if(${tokensOf(array)})gradeRelease(((void**)${tokensOf(array)})[${counter ?? 0}]);`;
  return [{ change: 'added-free', code, needs: [] }];
}

/** Calls of the file's own procedures, with the nearest variables that fit their parameters. */
export function callsOf(functions: readonly Syntax[], scope: readonly Variable[]): Addition[] {
  const nearest = (type: string): string | undefined => scope.findLast((variable) => variable.type === type)?.name;
  const procedures = functions.filter((head) => variablesOf(head)[0]?.type === 'void()');
  return procedures.flatMap((procedure) => {
    const given = parametersOf(procedure).map(({ type }) => {
      const pointedAt = type.endsWith('*') ? nearest(type.slice(0, -1)) : undefined;
      return nearest(type) ?? (pointedAt && `&${pointedAt}`);
    });
    const code = `${variablesOf(procedure)[0]?.name}(${given});`;
    return given.includes(undefined) ? [] : [{ change: 'added-statement', code, needs: [] }];
  });
}

/** A call whose result is thrown away, as an assignment to each argument of the result's type. */
export function withResultKept(statement: Syntax, functions: readonly Syntax[], scope: readonly Variable[]): string[] {
  const [call] = statement.type === 'expression_statement' ? statement.children : [];
  const head = functions.flatMap(variablesOf).find(({ name }) => calls(call, name));
  const fits = ({ text }: Syntax): boolean => {
    const variable = scope.findLast(({ name }) => name === text);
    return variable?.isConstant === false && `${variable.type}()` === head?.type;
  };
  return argumentsOf(call)
    .filter(fits)
    .map(({ text }) => `${text}=${tokensOf(statement)}`);
}

function followUpsOf(statement: Syntax): Addition[] {
  const [node] = statement.type === 'expression_statement' ? statement.children : [];
  if (node === undefined) return [];
  const followUp = (change: MutationKind, code: string): Addition => ({ change, code, needs: [] });
  if (calls(node, 'printf') || calls(node, 'puts'))
    return [0, 1].map((code) => followUp('added-exit', `exit(${code});`));
  // What was freed, or moved elsewhere, is often left in its old place too.
  const [left, right] = [childOf(node, 'left'), childOf(node, 'right')];
  const handed = node.type === 'call_expression' ? argumentsOf(node) : right?.text.includes('[') ? [right] : [];
  const copied = left && right && isPlace(left) && isPlace(right) ? [left] : [];
  return [
    ...handed
      .filter(isPlace)
      .slice(0, 2)
      .map((place) => followUp('added-reset', resetOf(place))),
    ...copied.map((place) => followUp('unshared', `gradeUnshare(${tokensOf(place)});`)),
  ];
}

/** Of `table[row][column]`, these are `table[row]` and `table`. */
function holdersOf(place: Syntax): Syntax[] {
  const holder = childOf(place, 'argument');
  return holder === undefined || !isPlace(holder) ? [] : [holder, ...holdersOf(holder)];
}

function resetOf(place: Syntax): string {
  return `gradeReset(${tokensOf(place)});`;
}

/** Something with an address, that can be read again without doing anything. A name in capitals is a macro's. */
export function isPlace(node: Syntax): boolean {
  return PLACE.test(node.type) && !/^&|^[A-Z_\d]+$|\+\+|--|\w\s*\(|"|=/.test(node.text);
}

/** Such as `count++` or `moved = TRUE`. */
function isStep(node: Syntax): boolean {
  const isSet = node.type === 'assignment_expression' && CONSTANT.test(childOf(node, 'right')?.text ?? '');
  return (isSet || node.type === 'update_expression') && !node.text.includes('[');
}

function isPlainCall(node: Syntax): boolean {
  if (node.type !== 'call_expression') return false;
  return /^\w+ \([^"(]*\)$/.test(tokensOf(node)) && !/^(str|ato|[cm]alloc|realloc|exit|free\b)/.test(node.text);
}

function calls(node: Syntax | undefined, name: string): boolean {
  return childOf(node, 'function')?.text === name;
}

function distinct(additions: readonly Addition[]): Addition[] {
  return [...new Map(additions.map((addition) => [addition.code, addition])).values()];
}
