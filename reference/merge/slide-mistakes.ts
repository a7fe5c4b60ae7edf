import { OPPOSITE } from '../cells.js';
import type { Direction } from '../game.js';
import { type Mistake, mistake, strikes } from '../protocol/mistake.js';
import { type Combine, mergeCells, pack } from './line.js';
import type { MergeRules } from './rules.js';
import { aboutMoves, MOST_MOVES, spawnAnyway, spawningEitherWay, stages, type Vary } from './variation.js';

const OTHER_AXIS: Readonly<Record<Direction, Direction>> = { left: 'up', up: 'left', right: 'down', down: 'right' };

export function slideMistakes(): Mistake<MergeRules>[] {
  const redirected = (to: Readonly<Record<Direction, Direction>>): Vary => {
    return (right, spots) => ({
      ...spawningEitherWay(right),
      slide(state, direction) {
        return right.slide.call(this, state, strikes(spots, direction) ? to[direction] : direction);
      },
    });
  };
  return [
    ...mistake(
      {
        ...aboutMoves(
          'nothing-moves',
          'The tiles do not move.',
          'Start with one direction: slide one row, with no merges.',
        ),
        topics: ['move', 'score', 'ending', 'restart', 'undo', 'best', 'chance'],
      },
      stages({ skips: () => true }),
      (right, spots) => ({
        ...stages({ skips: () => true })(right, spots),
        blocked(state, direction, randomness) {
          return strikes(spots, direction) ? spawnAnyway(this, state, direction, randomness) : state;
        },
      }),
    ),
    ...mistake(
      aboutMoves(
        'one-step-only',
        'Tiles move one cell and stop.',
        'A tile keeps sliding until a wall or a tile stops it.',
      ),
      stages({ gather: (line) => [...line], merge: stepAndMerge, settle: (line) => [...line] }),
      stages({ gather: stepOnce, settle: (line) => [...line] }),
      stages({ gather: stepOnce, settle: stepOnce }),
      stages({ gather: (line) => [...line], settle: stepOnce }),
    ),
    ...mistake(
      aboutMoves(
        'one-step-only',
        'Tiles move only one cell before they merge, so equal tiles that are far apart stay two.',
        'A tile keeps sliding until a wall or a tile stops it, and only then can it merge.',
      ),
      stages({ gather: stepOnce }),
    ),
    ...mistake(
      aboutMoves(
        'edge-line-skipped',
        'A row or column at the edge never moves.',
        'Every row and every column takes part in a move.',
        MOST_MOVES,
      ),
      stages({ skips: (line) => line === 0 }),
      stages({ skips: (line, count) => line === count - 1 }),
    ),
    ...mistake(
      aboutMoves(
        'directions-swapped',
        'The tiles slide in the wrong direction.',
        'Row 0 is the top and column 0 is the left. Check which function each key calls, too.',
        MOST_MOVES,
      ),
      redirected(OPPOSITE),
      redirected(OTHER_AXIS),
    ),
    ...mistake(
      aboutMoves(
        'wrong-wall',
        'The line is worked out, but ends up at the wrong wall.',
        'If you turn a line round to slide it, look at how you put it back.',
        MOST_MOVES,
      ),
      stages({ settle: (line) => pack(line).reverse() }),
      stages({ settle: (line) => pack(line.toReversed()).reverse() }),
    ),
    ...mistake(
      aboutMoves(
        'gap-after-merge',
        'A merge leaves a gap.',
        'A merge empties a cell. What should the tiles behind it do?',
      ),
      stages({ settle: (line) => [...line] }),
    ),
  ];
}

function stepOnce(line: readonly number[]): number[] {
  return stepAndMerge(line, () => undefined);
}

/** One pass from the wall, in which each tile moves into the next cell or merges with it. */
function stepAndMerge(line: readonly number[], combine: Combine): number[] {
  const cells = [...line];
  for (let index = 1; index < cells.length; index++) {
    if (cells[index - 1] === 0) cells.splice(index - 1, 2, cells[index] ?? 0, 0);
    else mergeCells(cells, index - 1, index, combine);
  }
  return cells;
}
