// Nothing is given for nothing: a stage is helped past the earlier ones only if the program has written it.

import type { Part } from '../../suite/assignment.js';
import type { Case } from '../../suite/cases.js';
import type { Scenario } from '../../suite/scenario.js';
import type { JudgeContext } from '../attempt.js';
import type { JudgedCases } from '../judge-part.js';

/** The cases that only a program with this stage in it can pass. Where the stage prints nothing new, that is any. */
export function tellingCases(
  { assignment: { parts }, oracle }: JudgeContext,
  cases: readonly Case[],
  part: Part,
): Case[] {
  const own = cases.filter((testCase) => testCase.part === part);
  const earlier = cases.filter((testCase) => parts.indexOf(testCase.part) < parts.indexOf(part));
  const scenariosOf = (some: readonly Case[]): Scenario[] => some.map(({ scenario }) => scenario);
  const withNewText = oracle.wording?.withNewText(scenariosOf(own), scenariosOf(earlier)) ?? [];
  return withNewText.length === 0 ? own : own.filter(({ scenario }) => withNewText.includes(scenario));
}

/** Whether, with that help, the stage does something of its own. */
export function isWritten(context: JudgeContext, cases: readonly Case[], part: Part, helped: JudgedCases): boolean {
  const right = helped.decisions.filter(({ verdict, reason }) => verdict === 'passed' || reason.rule === 'memory');
  const telling = tellingCases(context, cases, part);
  return right.some(({ testCase }) => telling.includes(testCase)) || 2 * right.length > helped.decisions.length;
}
