import { DIRECTIONS, directionOf, KEY_OF } from '../../../reference/cells.js';
import type { Demand, Game, Random, Run, Scenario } from '../../../reference/game.js';
import { shuffled } from '../../../reference/random.js';
import type { TwinMaker } from '../capabilities.js';
import type { References } from './reference-run.js';
import type { Frame } from './steps.js';

const TRIES = 24;
/** Following the reference through longer games, many times over, would cost more than they could tell. */
const LONGEST = 30;

export function twinMaker(references: References, proven: readonly Scenario[] | undefined): TwinMaker<Scenario> {
  const known = new Set<string>();
  const unread = proven?.filter(isShort) ?? [];
  // Most demands are met by the first few scenarios, so the rest are read only when one is not.
  const isProven = (demand: string): boolean => {
    while (!known.has(demand) && unread.length > 0)
      for (const one of demandsOf(references, unread.pop() ?? [])) known.add(one);
    return known.has(demand);
  };
  const asksNoMore = (twin: Scenario): boolean => !proven || demandsOf(references, twin).every(isProven);
  return { twinOf: (scenario, random) => findLike(references, scenario, random, asksNoMore) };
}

/** Another scenario that the reference takes through the same kinds of step, and that `suits`. */
export function findLike(
  references: References,
  scenario: Scenario,
  random: Random,
  suits: (like: Scenario) => boolean,
): Scenario | undefined {
  const { game } = references;
  if (!isShort(scenario)) return undefined;
  const outline = outlineOf(references, scenario);
  for (let tried = 0; tried < TRIES; tried++) {
    const like = scenario.map((run) =>
      run.setup.populate === undefined ? rekeyed(game, run, random) : game.revalued(run, random),
    );
    const differs = like.some(
      (run, at) => run.keys !== scenario[at]?.keys || run.setup.populate !== scenario[at]?.setup.populate,
    );
    if (differs && suits(like) && outlineOf(references, like) === outline) return like;
  }
  return undefined;
}

function isShort(scenario: Scenario): boolean {
  return scenario.every(({ keys }) => keys.length <= LONGEST);
}

export function demandsOfMove(game: Game, { step: { before, command } }: Frame): Demand[] {
  const direction = directionOf(command);
  return before === undefined || direction === undefined ? [] : game.typedDemands(before, direction);
}

const demands = new WeakMap<Scenario, string[]>();

function demandsOf(references: References, scenario: Scenario): string[] {
  const ofFrame = (frame: Frame): string[] => [
    ...demandsOfMove(references.game, frame).map(({ id }) => id),
    ...new Set(frame.step.after.board.cells.map((tile) => `tile ${tile}`)),
  ];
  const found = demands.get(scenario) ?? [...new Set(references.trace(scenario).runs.flat().flatMap(ofFrame))];
  demands.set(scenario, found);
  return found;
}

/** For each run: how long it lasts, what it puts to the test, and whether it starts with a move that is blocked. */
function outlineOf(references: References, scenario: Scenario): string {
  const tested = (frames: readonly Frame[]): string[] =>
    [...new Set(frames.flatMap(({ step }) => references.game.exercises(step)))].sort();
  return JSON.stringify(
    references.trace(scenario).runs.map((frames) => [frames.length, tested(frames), tested(frames.slice(1, 2))]),
  );
}

/** A random start has no board to vary, so its moves go other ways. */
function rekeyed(game: Game, run: Run, random: Random): Run {
  const ways = shuffled(random, DIRECTIONS);
  const turn = (command: string): string => {
    const way = ways[DIRECTIONS.findIndex((direction) => KEY_OF[direction] === command)];
    return way === undefined ? command : KEY_OF[way];
  };
  return { ...run, keys: game.commands(run.keys).map(turn).join('') };
}
