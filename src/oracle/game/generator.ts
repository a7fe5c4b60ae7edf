import { range } from '../../../reference/cells.js';
import type { Game, GameScenario, Topic } from '../../../reference/game.js';
import { type GameAssignment, takesSeed } from '../../suite/assignment.js';
import type { Generator } from '../capabilities.js';
import { differs } from './twins.js';

export function createGenerator(assignment: GameAssignment): Generator<GameScenario> {
  const { game } = assignment;
  const invent: Generator<GameScenario>['invent'] = (random, count) =>
    range(count).map(() => passable(assignment, game.invent(random)));
  return {
    clearer({ scenario, slip }) {
      const run = scenario[slip.run];
      return run?.setup.populate === undefined
        ? []
        : game.clarified(run).map((other) => scenario.with(slip.run, other));
    },
    alike: (scenario) =>
      scenario.flatMap((run) => [...game.turned(run), ...game.clarified(run).slice(0, 3)].map((like) => [like])),
    without: (scenario, topics) => without(game, scenario, topics),
    invent,
    fresh: async (random, count) => invent(random, count),
    secretsOf: (scenario) => scenario.map(({ setup, keys }) => setup.populate ?? `keys ${keys}`),
  };
}

function without(game: Game, scenario: GameScenario, topics: readonly Topic[]): GameScenario | undefined {
  const left = scenario.map(({ setup, keys }) => ({
    setup: topics.includes('populate') ? { size: setup.size } : setup,
    keys: game
      .commands(keys)
      .filter((command) => !topics.includes(game.topicOf(command)))
      .join(''),
  }));
  return differs(left, scenario) ? left : undefined;
}

/** Without the seeds that the order of the arguments has no place for. */
export function passable(assignment: GameAssignment, scenario: GameScenario): GameScenario {
  return scenario.map((run) =>
    takesSeed(assignment, run.setup) ? run : { ...run, setup: { ...run.setup, seed: undefined } },
  );
}
