import { groupBy } from '../../shared/lists.js';
import type { Grammar, Parsed } from '../grammar.js';
import { statementsOf } from '../shapes.js';
import { childOf, type Syntax } from '../syntax.js';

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
  const definitions: { name: string; definition: Syntax }[] = [];
  const calls = new Map<string, number>();
  const visit = (node: Syntax, grammar: Grammar): void => {
    if (node.children.length === 0 || dead.has(node)) return;
    if (grammar.nodes.function.test(node.type))
      definitions.push({ name: grammar.nameOf(node) ?? '', definition: node });
    const name = grammar.nodes.call.test(node.type) ? grammar.similarity.calleeOf(node)?.text : undefined;
    if (name !== undefined) calls.set(name, (calls.get(name) ?? 0) + 1);
    for (const child of node.children) visit(child, grammar);
  };
  for (const { root, grammar } of files) visit(root, grammar);

  const helpers = new Map<string, Helper>();
  for (const [name, [only, overload]] of groupBy(definitions, (one) => one.name)) {
    const definition = only?.definition;
    const body = childOf(definition, 'body');
    if (!definition || overload || !body || given.has(name) || !calls.has(name)) continue;
    const statements = statementsOf(body).filter((statement) => !dead.has(statement));
    const isOneLine = statements.length === 1 && /^(return|expression)_statement$/.test(statements[0]?.type ?? '');
    if (calls.get(name) === 1 || isOneLine)
      helpers.set(name, { definition, parameters: parametersOf(definition), statements });
  }
  return helpers;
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
