import { uniq } from 'es-toolkit';
import { groupBy } from '../../shared/lists.js';
import type { Certainty, LiveFile } from '../grammar.js';
import { namedFunctions } from '../shapes.js';
import { childOf, descendants, type Syntax } from '../syntax.js';

interface CallEdge {
  call: Syntax;
  target: Syntax;
  isSure: boolean;
}

/** The calls that lead back to the function that makes them. */
export function recursiveCalls(file: LiveFile): [Syntax, Certainty][] {
  const edges = callGraphOf(file);
  const leadsTo = (start: Syntax, goal: Syntax, mustBeSure: boolean): boolean => {
    const reached = new Set([start]);
    for (const caller of reached)
      for (const { target, isSure } of edges.get(caller) ?? []) if (isSure || !mustBeSure) reached.add(target);
    return reached.has(goal);
  };
  return [...edges].flatMap(([caller, made]) =>
    made
      .filter(({ target }) => leadsTo(target, caller, false))
      .map(({ call, target, isSure }): [Syntax, Certainty] => [
        call,
        isSure && leadsTo(target, caller, true) ? 'yes' : 'maybe',
      ]),
  );
}

function callGraphOf(file: LiveFile): Map<Syntax, CallEdge[]> {
  const { nodes, bans } = file.grammar;
  const names = namedFunctions(file);
  const definitions = file.nodes.filter((node) => names.has(node));
  const byName = groupBy(definitions, (definition) => names.get(definition));
  const edgesOf = (call: Syntax): CallEdge[] => {
    const words = (childOf(call, 'name') ?? childOf(call, 'function'))?.text.split(/[^\p{ID_Continue}$#]+/u) ?? [];
    const edges = uniq(words)
      .flatMap((word) => byName.get(word) ?? [])
      .flatMap((target) => {
        const certainty = bans.runs(call, target, file);
        return certainty === 'no' ? [] : [{ call, target, isSure: certainty === 'yes' }];
      });
    // A call that fits two functions may be of the other one.
    return edges.length === 1 ? edges : [];
  };
  const callsIn = (definition: Syntax): Syntax[] => descendants(definition).filter(({ type }) => nodes.call.test(type));
  return new Map(definitions.map((definition) => [definition, callsIn(definition).flatMap(edgesOf)]));
}
