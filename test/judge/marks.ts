import { judge } from '../../src/judge/judge.js';
import { scoreParts } from '../../src/judge/score.js';
import { withCandidate } from '../../src/marking/output/open.js';
import { loadSuite } from '../../src/suite/cases.js';

const { assignment, cases } = loadSuite();
export const FULL_MARKS = assignment.parts.map(({ marks }) => marks);

/** The mark of each part of 0x800, or of just one. It leaves out diagnosis, which takes as long as marking. */
export function marksOf(program, id) {
  const isAsked = ({ part }) => id === undefined || part.id === id;
  return withCandidate(program, assignment, {}, async (opened) => {
    if (opened.programs.asWritten.buildFailure) throw new Error(opened.programs.asWritten.buildFailure.log);
    const judgement = await judge(opened, cases.filter(isAsked), { others: cases.filter((one) => !isAsked(one)) });
    return scoreParts(assignment, judgement).map(({ score }) => score);
  });
}
