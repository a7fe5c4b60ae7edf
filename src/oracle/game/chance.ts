import type { GameScenario } from '../../../reference/game.js';
import { type GameAssignment, takesSeed } from '../../suite/assignment.js';
import type { Chance } from '../capabilities.js';
import { follow, type Trace } from './follow.js';
import type { References } from './reference-run.js';

export function createChance(assignment: GameAssignment, references: References): Chance<GameScenario> {
  const { game } = assignment;
  return {
    reseeded: (scenario, turn) => reseeded(assignment, scenario, turn),
    findBias: game.findBias,
    describeBias({ fault, account }) {
      const { summary = '', hint } = game.faults.find(({ id }) => id === fault) ?? {};
      return { fault, message: `${summary} ${account}`.trim(), hint };
    },
    sourceOfDraws(evidence) {
      const drawing = evidence.filter(({ scenario }) => drawsIn(references.trace(scenario)) !== '');
      if (drawing.length === 0) return 'none';
      const differs = drawing.some(
        ({ scenario, transcripts }) =>
          drawsIn(follow(game, scenario, transcripts)) !== drawsIn(references.trace(scenario)),
      );
      return differs ? 'own' : 'reference';
    },
  };
}

/** Seeds are far apart, as many generators start alike from neighbouring ones. */
export function reseeded(assignment: GameAssignment, scenario: GameScenario, turn: number): GameScenario {
  const seed = String((turn * 1327217885) % 2147483647);
  return scenario.map((run) => (takesSeed(assignment, run.setup) ? { ...run, setup: { ...run.setup, seed } } : run));
}

function drawsIn({ runs }: Trace): string {
  const draws = runs.flat().flatMap(({ randomness }) => randomness.draws);
  return draws.map(({ outcome, place }) => `${outcome} ${place?.chosen}`).join();
}
