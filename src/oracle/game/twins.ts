import { DIRECTIONS, directionOf, KEY_OF } from '../../../reference/cells.js';
import type { Game, GameScenario, MoveFeature, Random, Run } from '../../../reference/game.js';
import { shuffled } from '../../../reference/random.js';
import type { TwinMaker } from '../capabilities.js';
import type { References } from './reference-run.js';
import type { GameFrame } from './steps.js';

const TRIES = 24;
/** Following the reference through longer games, many times over, would cost more than they could tell. */
const LONGEST = 30;

export function twinMaker(
  references: References,
  proven: readonly GameScenario[] | undefined,
): TwinMaker<GameScenario> {
  const known = new Set<string>();
  const unread = proven?.filter(isShort) ?? [];
  // Most features are met by the first few scenarios, so the rest are read only when one is not.
  const isProven = (feature: string): boolean => {
    while (!known.has(feature) && unread.length > 0)
      for (const one of featuresOf(references, unread.pop() ?? [])) known.add(one);
    return known.has(feature);
  };
  const asksNoMore = (twin: GameScenario): boolean => !proven || featuresOf(references, twin).every(isProven);
  return { twinOf: (scenario, random) => findLike(references, scenario, random, asksNoMore) };
}

/** Another scenario that the reference takes through the same kinds of step, and that `suits`. */
export function findLike(
  references: References,
  scenario: GameScenario,
  random: Random,
  suits: (like: GameScenario) => boolean,
): GameScenario | undefined {
  const { game } = references;
  if (!isShort(scenario)) return undefined;
  const outline = outlineOf(references, scenario);
  for (let tried = 0; tried < TRIES; tried++) {
    const like = scenario.map((run) =>
      run.setup.populate === undefined ? rekeyed(game, run, random) : game.revalued(run, random),
    );
    if (differs(like, scenario) && suits(like) && outlineOf(references, like) === outline) return like;
  }
  return undefined;
}

/** In its keys or its boards. */
export function differs(one: GameScenario, other: GameScenario): boolean {
  return one.some(({ keys, setup }, at) => keys !== other[at]?.keys || setup.populate !== other[at]?.setup.populate);
}

function isShort(scenario: GameScenario): boolean {
  return scenario.every(({ keys }) => keys.length <= LONGEST);
}

export function featuresOfFrame(game: Game, { step: { before, command } }: GameFrame): MoveFeature[] {
  const direction = directionOf(command);
  return before === undefined || direction === undefined ? [] : game.featuresOfMove(before, direction);
}

const features = new WeakMap<GameScenario, string[]>();

function featuresOf(references: References, scenario: GameScenario): string[] {
  const ofFrame = (frame: GameFrame): string[] => [
    ...featuresOfFrame(references.game, frame).map(({ id }) => id),
    ...new Set(frame.step.after.board.cells.map((tile) => `tile ${tile}`)),
  ];
  const found = features.get(scenario) ?? [...new Set(references.trace(scenario).runs.flat().flatMap(ofFrame))];
  features.set(scenario, found);
  return found;
}

/** For each run: how long it lasts, what it puts to the test, and whether it starts with a move that is blocked. */
function outlineOf(references: References, scenario: GameScenario): string {
  const tested = (frames: readonly GameFrame[]): string[] =>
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
