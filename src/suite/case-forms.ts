import type { Assignment } from './assignment.js';
import type { CaseForm } from './case-form.js';
import { gameCaseForm } from './game-cases.js';
import { programCaseForm } from './program-cases.js';

export function caseFormOf(assignment: Assignment): CaseForm {
  return assignment.kind === 'game' ? gameCaseForm(assignment) : programCaseForm(assignment);
}
