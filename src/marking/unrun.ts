import type { CaseMark } from '../judge/score.js';
import type { Assignment } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';
import type { Explanation, Marks } from './marker.js';

/** No marks, as no case could be run. `reason` follows "Not run:". */
export function unrun({ parts }: Assignment, cases: readonly Case[], reason: string, explanation: Explanation): Marks {
  const inOrder = parts.flatMap((part) => cases.filter((testCase) => testCase.part === part));
  const marks = inOrder.map((testCase): CaseMark => ({ testCase, verdict: 'blocked', rule: 'not-built' }));
  const details = new Map(marks.map((mark) => [mark, { message: `Not run: ${reason}.` }]));
  return { cases: marks, explain: async () => ({ ...explanation, details }) };
}
