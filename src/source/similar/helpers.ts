import { groupBy } from '../../shared/lists.js';
import type { Parsed } from '../grammar.js';
import { FUNCTION, nameOfFunction, statementsOf } from '../shapes.js';
import { childOf, isComment, type Syntax, typesLike } from '../syntax.js';

export const CALL = typesLike(/^(call|call_expression|method_invocation)$/);

/** A function that may only have been cut out of its caller. */
export interface Helper {
  definition: Syntax;
  parameters: string[];
  statements: Syntax[];
}

/** By name: the functions that are called once, or that are a single statement. */
export type Helpers = ReadonlyMap<string, Helper>;

/** `given` names the starter's functions, which no student cut out. */
export function helpersOf(files: readonly Parsed[], dead: ReadonlySet<Syntax>, given: ReadonlySet<string>): Helpers {
  const definitions: Syntax[] = [];
  const calls = new Map<string, number>();
  const visit = (node: Syntax): void => {
    if (node.children.length === 0 || dead.has(node)) return;
    if (FUNCTION.test(node.type)) definitions.push(node);
    const name = CALL.test(node.type) ? calleeOf(node)?.text : undefined;
    if (name !== undefined) calls.set(name, (calls.get(name) ?? 0) + 1);
    for (const child of node.children) visit(child);
  };
  for (const { root } of files) visit(root);

  const helpers = new Map<string, Helper>();
  for (const [name, [definition, overload]] of groupBy(definitions, nameOfFunction)) {
    const body = childOf(definition, 'body');
    if (!definition || overload || !body || given.has(name) || !calls.has(name)) continue;
    const statements = statementsOf(body).filter((statement) => !dead.has(statement));
    const isOneLine = statements.length === 1 && /^(return|expression)_statement$/.test(statements[0]?.type ?? '');
    if (calls.get(name) === 1 || isOneLine)
      helpers.set(name, { definition, parameters: parametersOf(definition), statements });
  }
  return helpers;
}

/** The name that is called, without the object that it is called on. */
export function calleeOf(call: Syntax): Syntax | undefined {
  const target = childOf(call, 'name') ?? childOf(call, 'function');
  return target?.type === 'attribute' ? childOf(target, 'attribute') : target;
}

export function argumentsOf(call: Syntax): Syntax[] {
  return childOf(call, 'arguments')?.children.filter((child) => !/^[(),]$/.test(child.type) && !isComment(child)) ?? [];
}

function parametersOf(definition: Syntax): string[] {
  let head: Syntax | undefined = definition;
  while (head !== undefined && !childOf(head, 'parameters')) head = childOf(head, 'declarator');
  const names = childOf(head, 'parameters')?.children.flatMap((parameter) => firstName(parameter) ?? []) ?? [];
  return names.filter((name) => name !== 'self');
}

function firstName({ type, text, children }: Syntax): string | undefined {
  return type === 'identifier' ? text : children.map(firstName).find((name) => name !== undefined);
}
