import { sameCells } from '../cells.js';
import type { Direction, Randomness, Spot, State, Topic } from '../game.js';
import { EACH_DIRECTION, type Mistake, type MistakeDescription, strikes, type Variation } from '../protocol/mistake.js';
import type { LineRules } from './line.js';
import type { MergeRules } from './rules.js';

/** A fault that spoils most moves keeps the cases about points, endings and odds from running. */
export const MOST_MOVES = ['move', 'score', 'ending', 'best', 'chance'] as const;

export type Vary = Mistake<MergeRules>['vary'];

type Stages = Partial<LineRules>;

export function aboutMoves(
  id: string,
  summary: string,
  hint: string,
  topics: readonly Topic[] = ['move'],
): MistakeDescription {
  return { id, summary, hint, topics, spots: EACH_DIRECTION };
}

/** Replaces stages of the slide, in the directions that the fault strikes. */
export function stages(
  wrong: Stages | ((right: LineRules, direction: Direction, spots: readonly Spot[]) => Stages),
): Vary {
  return (right, spots) => ({
    ...spawningEitherWay(right),
    lineRules(direction) {
      const line = right.lineRules(direction);
      if (!strikes(spots, direction)) return line;
      return { ...line, ...(typeof wrong === 'function' ? wrong(line, direction, spots) : wrong) };
    },
  });
}

/** A program whose slide goes wrong may or may not notice that the board changed, so its new tile is optional there. */
export function spawningEitherWay(right: MergeRules): Variation<MergeRules> {
  return {
    move(state, direction, randomness) {
      const board = right.move.call(this, state, direction, randomness);
      if (randomness.seen === undefined) return board;
      if (sameCells(this.slide(state, direction).cells, right.slide(state, direction).cells)) return board;
      const cells = board?.cells ?? this.spawn(state.board.cells, state.board.cells, randomness);
      randomness.missing = undefined;
      return cells === state.board.cells ? undefined : { ...(board ?? state.board), cells };
    },
  };
}

/** Treats a blocked move as one that changed the board. */
export function spawnAnyway(rules: MergeRules, state: State, direction: Direction, randomness: Randomness): State {
  const { cells, score } = state.board;
  return rules.moved(state, { cells: rules.spawn(cells, cells, randomness), score }, direction);
}
