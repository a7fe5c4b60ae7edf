import { range } from '../../../reference/cells.js';
import type { Game, Scenario, Topic } from '../../../reference/game.js';
import type { Generator } from '../capabilities.js';

export function createGenerator(game: Game): Generator<Scenario> {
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
    invent: (random, count) => range(count).map(() => game.invent(random)),
    secretsOf: (scenario) => scenario.map(({ setup, keys }) => setup.populate ?? `keys ${keys}`),
  };
}

function without(game: Game, scenario: Scenario, topics: readonly Topic[]): Scenario | undefined {
  const left = scenario.map(({ setup, keys }) => ({
    setup: topics.includes('populate') ? { size: setup.size } : setup,
    keys: game
      .commands(keys)
      .filter((command) => !topics.includes(game.topicOf(command)))
      .join(''),
  }));
  return left.some(
    (run, order) => run.keys !== scenario[order]?.keys || run.setup.populate !== scenario[order]?.setup.populate,
  )
    ? left
    : undefined;
}
