import { fromDigits, range, sameCells, toDigits } from '../cells.js';
import type { Direction, Random } from '../game.js';
import { type EngineRules, PROTOCOL_RULES } from '../protocol/rules.js';
import { shuffled } from '../random.js';

export const SIDE = 4;
export const SOLVED: readonly number[] = [...range(SIDE * SIDE - 1, 1), 0];

/** Where the tile that moves stands, relative to the gap. */
export const TILE_OFFSET: Readonly<Record<Direction, number>> = { left: 1, right: -1, up: SIDE, down: -SIDE };

export interface PuzzleRules extends EngineRules {
  isFairStart(cells: readonly number[]): boolean;
  shuffle(random: Random): readonly number[];
  /** The cell whose tile moves into the gap. */
  source(gap: number, direction: Direction): number | undefined;
  isSolved(cells: readonly number[]): boolean;
}

export function puzzleRules(undoDepth: number): PuzzleRules {
  return {
    ...PROTOCOL_RULES,
    fields: [],
    undoDepth,
    shape: (size) => (size === undefined ? { columns: SIDE, rows: SIDE } : undefined),
    isValidBoard: holdsEachTileOnce,
    isNeverGiven: (cells) => cells.some((cell) => !SOLVED.includes(cell)),
    isFairStart: (cells) => holdsEachTileOnce(cells) && isSolvable(cells) && !sameCells(cells, SOLVED),
    isDealt: (cells) => new Set(cells).size > 2 && !sameCells(cells, SOLVED),
    shuffle(random) {
      const cells = shuffled(random, SOLVED);
      return this.isFairStart(cells) ? cells : this.shuffle(random);
    },
    freshCells(_, randomness) {
      const cells = randomness.seen === undefined ? this.shuffle(randomness.random) : fromDigits(randomness.seen);
      if (this.isFairStart(cells)) randomness.draws.push({ outcome: toDigits(cells) });
      else randomness.missing = 'a board that holds each tile once, is not solved, and can be solved';
      return cells.length === SOLVED.length ? cells : SOLVED;
    },
    source(gap, direction) {
      const from = gap + TILE_OFFSET[direction];
      const inLine = direction === 'up' || direction === 'down' || Math.floor(from / SIDE) === Math.floor(gap / SIDE);
      return inLine && from >= 0 && from < SOLVED.length ? from : undefined;
    },
    move({ board }, direction) {
      const gap = board.cells.indexOf(0);
      const from = gap < 0 ? undefined : this.source(gap, direction);
      if (from === undefined) return undefined;
      return { cells: board.cells.with(gap, board.cells[from] ?? 0).with(from, 0), score: 0 };
    },
    isSolved: (cells) => sameCells(cells, SOLVED),
    status(state) {
      return this.ends(state) ? 'won' : 'playing';
    },
    ends(state) {
      return this.isSolved(state.board.cells);
    },
  };
}

/** The inversions, plus the gap's row counted from the bottom from 1, must be odd. */
function isSolvable(cells: readonly number[]): boolean {
  const tiles = cells.filter((cell) => cell !== 0);
  const inversions = tiles.reduce((sum, tile, at) => sum + tiles.slice(at).filter((later) => later < tile).length, 0);
  return (inversions + SIDE - Math.floor(cells.indexOf(0) / SIDE)) % 2 === 1;
}

export function holdsEachTileOnce(cells: readonly number[]): boolean {
  return cells.length === SOLVED.length && SOLVED.every((tile) => cells.includes(tile));
}
