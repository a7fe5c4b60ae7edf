import { uniq } from 'es-toolkit';
import { argumentsOf } from '../../../source/mutate/variables.js';
import { childOf, descendants, type Syntax } from '../../../source/syntax.js';
import { type Flow, MOST_RECORDED, type ValueSources } from '../../../source/trace/flow.js';
import { callsIn, isNumber, type Variable, variablesOf } from '../names.js';

export const NO_FLOW: Flow = { variables: [], calls: [], declares: [], writes: [], before: [] };

/** `pieces` are the parts of a statement that run as the statement itself, and `scope` is what stands before it. */
export function flowOf(pieces: readonly Syntax[], scope: readonly Variable[]): Flow {
  const nodes = pieces.flatMap(descendants);
  const declared = nodes.filter(({ type }) => type === 'declaration').flatMap(variablesOf);
  const targets = nodes.flatMap(targetsOf);
  const updated = nodes.filter(isUpdate).flatMap(targetsOf);
  const read = nodes.filter(
    (node) => node.type === 'identifier' && (!targets.includes(node) || updated.includes(node)),
  );
  const variables = distinct(read).filter((name) => scope.some((variable) => variable.name === name));
  const writes = distinct(targets);
  const numbersAmong = (names: readonly string[], known: readonly Variable[]): Variable[] =>
    names.flatMap((name) => known.findLast((variable) => variable.name === name) ?? []).filter(isNumber);
  return {
    variables,
    calls: pieces.flatMap(callsIn),
    declares: declared.map(({ name }) => name),
    writes,
    before: numbersAmong(variables, scope).slice(0, MOST_RECORDED),
    after: writes.length === 1 ? numbersAmong(writes, [...scope, ...declared])[0] : undefined,
    printf: printfIn(nodes),
  };
}

/** The names that a node gives a value, or some part of which it does. */
function targetsOf(node: Syntax): Syntax[] {
  if (node.type === 'assignment_expression') return baseOf(childOf(node, 'left'));
  if (node.type === 'init_declarator') return baseOf(childOf(node, 'declarator'));
  const isAddress = node.type === 'pointer_expression' && node.text.startsWith('&');
  return node.type === 'update_expression' || isAddress ? baseOf(childOf(node, 'argument')) : [];
}

function isUpdate(node: Syntax): boolean {
  return node.type === 'update_expression' || /^.=$/.test(childOf(node, 'operator')?.text ?? '');
}

/** Of `list->items[i]`, that is `list`. */
function baseOf(place: Syntax | undefined): Syntax[] {
  const first = place && descendants(place).find(({ type }) => type === 'identifier');
  return first === undefined ? [] : [first];
}

function printfIn(nodes: readonly Syntax[]): Flow['printf'] {
  const call = nodes.find((node) => childOf(node, 'function')?.text === 'printf');
  const [format, ...values] = argumentsOf(call);
  if (format?.type !== 'string_literal') return undefined;
  const sourcesOf = (value: Syntax): ValueSources => ({
    variables: distinct(descendants(value).filter(({ type, field }) => type === 'identifier' && field !== 'function')),
    calls: callsIn(value),
  });
  return { format: format.text.slice(1, -1), values: values.map(sourcesOf) };
}

function distinct(names: readonly Syntax[]): string[] {
  return uniq(names.map(({ text }) => text));
}
