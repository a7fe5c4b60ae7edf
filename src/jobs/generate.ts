import { GradeError } from '../shared/errors.js';
import type { Assignment } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';
import { type FaultOptions, withFaults } from './faults/open.js';

export interface Generated {
  cases: Case[];
  /** The teacher's error that some inputs were left out for. */
  problem?: string;
}

/** A suite whose visible cases catch every known fault. Its names differ from those of the `kept` cases. */
export function generateCases(
  assignment: Assignment,
  kept: readonly Case[],
  options: FaultOptions,
): Promise<Generated> {
  return withFaults(assignment, kept, options, async ({ sketch, forms, problem, question, isSketchWhole }) => {
    if (question !== undefined) throw new GradeError(question);
    const cases = await sketch(kept);
    for (const form of isSketchWhole ? [] : [...forms.values()].flat()) {
      const visible = cases.filter(({ hidden }) => !hidden);
      const proposal = (await form.isCaught(visible)) ? undefined : await form.propose([...kept, ...cases]);
      if (proposal !== undefined) cases.push(proposal);
    }
    return { cases, problem };
  });
}
