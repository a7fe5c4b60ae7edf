import type { Direction, Luck, Spot, State } from '../game.js';
import { type Description, EACH_DIRECTION, type Mistake, strikes } from '../session/mistake.js';
import type { LineRules } from './line.js';
import type { MergeRules } from './rules.js';

export type Vary = Mistake<MergeRules>['vary'];

type Stages = Partial<LineRules>;

export function aboutMoves(id: string, summary: string, hint: string): Description {
  return { id, summary, hint, topics: ['move'], spots: EACH_DIRECTION };
}

/** Replaces stages of the slide, in the directions that the fault strikes. */
export function stages(
  wrong: Stages | ((right: LineRules, direction: Direction, spots: readonly Spot[]) => Stages),
): Vary {
  return (right, spots) => ({
    lineRules(direction) {
      const line = right.lineRules(direction);
      if (!strikes(spots, direction)) return line;
      return { ...line, ...(typeof wrong === 'function' ? wrong(line, direction, spots) : wrong) };
    },
  });
}

/** Treats a blocked move as one that changed the board. */
export function spawnAnyway(rules: MergeRules, state: State, direction: Direction, luck: Luck): State {
  const { cells, score } = state.board;
  return rules.moved(state, { cells: rules.spawn(cells, cells, luck), score }, direction);
}
