import { OPPOSITE, sameCells } from '../cells.js';
import { EACH_DIRECTION, type Mistake, type MistakeDescription, mistake, strikes } from '../protocol/mistake.js';
import { glibcRandom, pick } from '../random.js';
import { holdsEachTileOnce, type PuzzleRules, SOLVED, TILE_OFFSET } from './rules.js';

const EVERY_MOVE = ['move', 'ending', 'restart', 'undo'] as const;

export function puzzleMistakes(): Mistake<PuzzleRules>[] {
  const aboutMoves = (id: string, summary: string, hint: string): MistakeDescription => ({
    id,
    summary,
    hint,
    topics: ['move'],
    spots: EACH_DIRECTION,
  });
  return [
    ...mistake<PuzzleRules>(
      {
        id: 'unsolvable-start',
        topics: ['start'],
        summary: 'Some shuffles cannot be solved.',
        hint: 'Half of all the orders of the tiles cannot be reached by sliding.',
      },
      () => ({ isFairStart: (cells) => holdsEachTileOnce(cells) && !sameCells(cells, SOLVED) }),
    ),
    ...mistake<PuzzleRules>(
      {
        id: 'duplicate-tile',
        topics: ['start'],
        summary: 'A shuffle holds a tile twice.',
        hint: 'A shuffle puts the same sixteen values in another order. It does not draw each cell afresh.',
      },
      (right) => ({
        isFairStart: (cells) => right.isFairStart(cells) || new Set(cells).size < cells.length,
        shuffle: (random) => SOLVED.map(() => pick(random, SOLVED)),
      }),
    ),
    ...mistake<PuzzleRules>(
      {
        id: 'same-shuffle',
        topics: ['chance'],
        summary: 'Shuffles repeat.',
        hint: 'Seed the random numbers once, when the program starts, and shuffle again at each restart.',
      },
      (right) => ({ shuffle: () => right.shuffle(glibcRandom(1)) }),
    ),
    ...mistake<PuzzleRules>(
      {
        id: 'duplicate-accepted',
        topics: ['populate'],
        summary: 'A populate string that holds a digit twice is accepted.',
        hint: 'The right length is not enough: each digit must be there once.',
      },
      () => ({ isValidBoard: (cells) => cells.every((cell) => SOLVED.includes(cell)) }),
    ),
    ...mistake<PuzzleRules>(
      {
        ...aboutMoves('nothing-moves', 'The tiles do not move.', 'Find the gap first, then its neighbour.'),
        topics: EVERY_MOVE,
      },
      (right, spots) => ({ source: (gap, to) => (strikes(spots, to) ? undefined : right.source(gap, to)) }),
    ),
    ...mistake<PuzzleRules>(
      {
        ...aboutMoves(
          'keys-inverted',
          'The keys move the gap instead of the tile.',
          'A key names the way that the tile goes.',
        ),
        topics: ['move', 'ending'],
      },
      (right, spots) => ({ source: (gap, to) => right.source(gap, strikes(spots, to) ? OPPOSITE[to] : to) }),
    ),
    ...mistake<PuzzleRules>(
      {
        ...aboutMoves(
          'wraps-round-row',
          'A tile wraps round from the end of another row.',
          'Cells that are neighbours in the array are not always neighbours on the board.',
        ),
        spots: [{ direction: 'left' }, { direction: 'right' }],
      },
      (right, spots) => ({
        source(gap, to) {
          const from = gap + TILE_OFFSET[to];
          return strikes(spots, to) && from in SOLVED ? from : right.source(gap, to);
        },
      }),
    ),
    ...mistake<PuzzleRules>(
      aboutMoves(
        'no-edge-check',
        'A move at the edge reaches outside the board.',
        'Check that the neighbour exists before you use it.',
      ),
      (right, spots) => ({
        blocked(state, to, randomness) {
          return strikes(spots, to) ? { ...state, halt: 'crash' } : right.blocked.call(this, state, to, randomness);
        },
      }),
    ),
    ...mistake<PuzzleRules>(
      {
        id: 'win-check-gap',
        topics: ['ending'],
        summary: 'The win check is wrong about the gap.',
        hint: 'In the solved board the gap is in the last cell, and nowhere else.',
      },
      () => ({ isSolved: (cells) => sameCells([...cells.filter((cell) => cell !== 0), 0], SOLVED) }),
      () => ({ isSolved: (cells) => cells.every((cell, index) => cell === index) }),
    ),
    ...mistake<PuzzleRules>(
      {
        id: 'win-missed',
        topics: ['ending'],
        summary: 'The game goes on after it is solved.',
        hint: 'Compare the board with the solved one after every key.',
      },
      () => ({ isSolved: () => false }),
    ),
  ];
}
