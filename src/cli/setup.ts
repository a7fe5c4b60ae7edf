import type { Setup } from '../../reference/game.js';
import { GradeError } from '../shared/errors.js';
import type { GameAssignment } from '../suite/assignment.js';

/** The setup that --size, --populate and --seed ask for. */
export function setupFrom({ game }: GameAssignment, { size, populate, seed }: Setup): Setup {
  const setup = { size: size ?? game.defaultSetup.size, populate, seed };
  const problem = game.checkSetup(setup);
  if (problem !== undefined) throw new GradeError(`--size ${size}: ${problem}.`);
  return setup;
}
