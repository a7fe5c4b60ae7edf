import type { Assignment } from '../suite/assignment.js';
import { createGameOracle } from './game/oracle.js';
import type { Oracle } from './oracle.js';
import { createProgramOracle } from './program/oracle.js';

// An oracle remembers the reference's runs, and a class is hundreds of programs against the same ones.
const oracles = new WeakMap<Assignment, Oracle>();

export function oracleOf(assignment: Assignment): Oracle {
  const oracle = oracles.get(assignment) ?? createOracle(assignment);
  oracles.set(assignment, oracle);
  return oracle;
}

/** The program that says what is right, for an assignment that has one. */
export function referenceOf(assignment: Assignment): Oracle['reference'] {
  return assignment.kind === 'program' ? oracleOf(assignment).reference : undefined;
}

function createOracle(assignment: Assignment): Oracle {
  if (assignment.kind === 'by hand') throw new RangeError('An assignment that is marked by hand has no oracle.');
  return assignment.kind === 'game' ? createGameOracle(assignment) : createProgramOracle(assignment);
}
