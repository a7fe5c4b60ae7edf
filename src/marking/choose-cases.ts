import { GradeError } from '../shared/errors.js';
import { caseLabel } from '../shared/text.js';
import { refuseUnknownPart } from '../suite/assignment.js';
import type { Case, Suite } from '../suite/cases.js';

/** The cases of these parts that have these names. An empty list leaves none out. */
export function chooseCases(
  { assignment, cases }: Suite,
  ids: readonly string[] = [],
  names: readonly string[] = [],
): readonly Case[] {
  for (const id of ids) {
    refuseUnknownPart(assignment, id);
    if (!cases.some(({ part }) => part.id === id))
      throw new GradeError(`There is no case for part ${id}. Check --part and --cases.`);
  }
  const inParts = ids.length === 0 ? cases : cases.filter(({ part }) => ids.includes(part.id));
  const isCalled = ({ name, part }: Case, wanted: string): boolean => [name, caseLabel(part.id, name)].includes(wanted);
  const unknown = names.find((name) => !inParts.some((testCase) => isCalled(testCase, name)));
  if (unknown !== undefined)
    throw new GradeError(`There is no case called "${unknown}". Copy its name from the report.`);
  return names.length === 0 ? inParts : inParts.filter((testCase) => names.some((name) => isCalled(testCase, name)));
}
