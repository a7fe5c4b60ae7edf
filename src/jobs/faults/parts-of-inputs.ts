// Which part a generated input goes to.

import { MAIN } from '../../judge/fairness/owner.js';
import type { Mutants } from '../../oracle/capabilities.js';
import { oracleOf } from '../../oracle/index.js';
import { groupBy } from '../../shared/lists.js';
import { memoised } from '../../shared/memo.js';
import type { Point } from '../../source/mutate/rewrite.js';
import type { Assignment, Part } from '../../suite/assignment.js';
import { partFor } from '../../suite/assignment.js';
import type { Case } from '../../suite/cases.js';
import type { Scenario } from '../../suite/scenario.js';

export type PartOfInput = (scenario: Scenario) => Promise<Part>;

/** The part whose generator made it, or that names its function, or else that of the other cases which call it. */
export function partOf(assignment: Assignment, scenario: Scenario, cases: readonly Case[]): Part {
  const { describe } = oracleOf(assignment);
  const { kind, part } = describe(scenario);
  const own = assignment.parts.find(({ id, inputs }) => id === part && inputs !== undefined);
  const naming = assignment.parts.find(({ functions }) => functions?.includes(kind));
  return own ?? naming ?? cases.find((one) => describe(one.scenario).kind === kind)?.part ?? partFor(assignment, []);
}

/**
 * In stages, a whole program's input from the shared generator goes to the first stage that has all the code which it runs.
 * A stage has its `functions`, and what its `telling` cases run. Code that no stage is known to have is the last one's.
 */
export async function partsOfInputs(
  assignment: Assignment,
  mutants: Mutants,
  cases: readonly Case[],
  telling: readonly Case[],
): Promise<PartOfInput> {
  const { parts, stages } = assignment;
  const { describe } = oracleOf(assignment);
  const statements = mutants.points.filter(({ kind }) => kind === 'statement');
  const reached = await Promise.all(telling.map(({ scenario }) => mutants.reached(scenario)));
  const firstReaching = (points: readonly Point[]): Part | undefined =>
    parts.find((part) => telling.some((one, at) => one.part === part && points.some(({ id }) => reached[at]?.has(id))));
  const byFunction = groupBy(statements, ({ inFunction }) => inFunction);
  const stageOf = memoised((point: Point): number => {
    const { inFunction } = point;
    const isHelper = inFunction !== MAIN && inFunction !== '';
    const part =
      parts.find(({ functions }) => functions?.includes(inFunction)) ??
      firstReaching([point]) ??
      (isHelper ? firstReaching(byFunction.get(inFunction) ?? []) : undefined);
    return part === undefined ? parts.length - 1 : parts.indexOf(part);
  });
  return async (scenario) => {
    const plain = partOf(assignment, scenario, cases);
    const { kind, part } = describe(scenario);
    if (!stages || kind !== 'input' || (part === plain.id && plain.inputs !== undefined)) return plain;
    const ran = await mutants.reached(scenario);
    return parts[Math.max(0, ...statements.filter(({ id }) => ran.has(id)).map(stageOf))] ?? plain;
  };
}

/** What the teacher must say before the shared generator's inputs can be put in stages. */
export function questionOfStages(assignment: Assignment, cases: readonly Case[]): string | undefined {
  const { parts, stages, calls, locate } = assignment;
  if (!stages || calls !== undefined || parts.every(({ inputs }) => inputs !== undefined)) return undefined;
  const index = parts
    .slice(0, -1)
    .findIndex((part) => part.inputs === undefined && !cases.some((testCase) => testCase.part === part));
  return index < 0
    ? undefined
    : `${locate(['parts', index])}: grade cannot tell which inputs belong to this stage. Give it a generator of its own, under "inputs", or write a visible case that uses each of its features.`;
}
