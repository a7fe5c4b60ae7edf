import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { memoised } from '../shared/memo.js';
import { type Assignment, asGame } from '../suite/assignment.js';
import { createGameOracle } from './game/oracle.js';
import type { Oracle } from './oracle.js';
import { createProgramOracle } from './program/oracle.js';

// An oracle remembers the reference's runs, and a class is hundreds of programs against the same ones.
export const oracleOf: (assignment: Assignment) => Oracle = memoised((assignment) =>
  assignment.kind === 'program' ? createProgramOracle(assignment) : createGameOracle(asGame(assignment)),
);

/** The program that says what is right, for an assignment that has one. */
export function referenceOf(assignment: Assignment): Oracle['reference'] {
  return assignment.kind === 'program' ? oracleOf(assignment).reference : undefined;
}

/** Throws, with what to do about it, if the assignment cannot make up scenarios. */
export function generatorOf(assignment: Assignment): NonNullable<Oracle['generator']> {
  const { generator } = oracleOf(assignment);
  if (generator !== undefined) return generator;
  const { inputs, reference = '' } = assignment.kind === 'program' ? assignment.program : {};
  if (statOf(reference) === undefined)
    throw new GradeError(
      `This needs the teacher's solution and generator, and this copy of ${assignment.name} has no solution.`,
    );
  const remedy =
    inputs === undefined
      ? `Write one, and name it as inputs under the rules, or in a part, in ${assignment.path}`
      : `${statOf(inputs) ? 'Edit' : 'Write'} ${inputs}`;
  throw new GradeError(
    `This needs a generator: a program that is given a seed and a size from 1 to 100, and prints one input. ${remedy}.`,
  );
}
