import { cellCount, fromDigits, linesOf, sameCells, shapeOf, sizeName, toDigits, valuesAt } from '../cells.js';
import type { Direction, Randomness, Shape, State } from '../game.js';
import { type EngineRules, type FrameField, PROTOCOL_RULES, remember } from '../protocol/rules.js';
import { pick } from '../random.js';
import { LINE_RULES, type LineRules } from './line.js';

/** Tiles are exponents throughout: 1 is the tile 2. */
interface MergeOptions {
  /** The winning tile of each size. */
  winning: ReadonlyMap<string, number>;
  /** One entry for each equally likely draw. */
  spawns: readonly number[];
  stopsAtWin: boolean;
  highestTile: number;
  fields: readonly FrameField[];
  undoDepth: number;
}

export interface Slide {
  cells: readonly number[];
  /** The tiles that merges made. */
  merged: readonly number[];
}

export interface MergeRules extends EngineRules, MergeOptions {
  lineRules(direction: Direction): LineRules;
  slide(state: State, direction: Direction): Slide;
  scoreAfter(state: State, slide: Slide): number;
  spawnCount(state: State, slide: Slide, direction: Direction): number;
  spawnPlaces(empty: readonly number[], cellCount: number): readonly number[];
  /** `before` is the board that the move started from. */
  spawn(cells: readonly number[], before: readonly number[], randomness: Randomness): readonly number[];
  hasWon(state: State): boolean;
  isStuck(state: State): boolean;
}

export function mergeRules(options: MergeOptions): MergeRules {
  const [onlySize] = options.winning.size === 1 ? options.winning.keys() : [];
  return {
    ...PROTOCOL_RULES,
    ...options,
    shape: (size = onlySize) => (size !== undefined && options.winning.has(size) ? shapeOf(size) : undefined),
    isValidBoard: (cells) => cells.every((cell) => cell >= 0 && cell <= options.highestTile),
    isNeverGiven: () => true,
    freshCells(shape, randomness) {
      const empty = new Array<number>(cellCount(shape)).fill(0);
      const cells = this.spawn(this.spawn(empty, empty, randomness), empty, randomness);
      if (randomness.missing !== undefined) randomness.missing = 'two new tiles';
      return cells;
    },
    lineRules: () => LINE_RULES,
    slide(state, direction) {
      const { cells, merged } = slideBoard(state.board.cells, state.shape, direction, this.lineRules(direction));
      const isTooHigh = (cell: number): boolean => cell > options.highestTile && cell < NO_TILE;
      return {
        cells: merged.some(isTooHigh) ? cells.map((cell) => (isTooHigh(cell) ? NO_TILE + cell : cell)) : cells,
        merged,
      };
    },
    move(state, direction, randomness) {
      const slide = this.slide(state, direction);
      if (sameCells(slide.cells, state.board.cells)) return undefined;
      let { cells } = slide;
      for (let left = this.spawnCount(state, slide, direction); left > 0; left--) {
        cells = this.spawn(cells, state.board.cells, randomness);
      }
      return { cells, score: this.scoreAfter(state, slide) };
    },
    blocked(state, _, randomness) {
      // A full board hides a move that wrongly reports a change: no tile spawns, but the move is recorded.
      if (randomness.seen === undefined || state.board.cells.includes(0)) return state;
      return { ...remember(this, state, true), undosLeft: state.undosLeft };
    },
    scoreAfter: (state, slide) => state.board.score + sumOfTiles(slide.merged),
    spawnCount: () => 1,
    spawnPlaces: (empty) => empty,
    spawn(cells, before, randomness) {
      return spawnTile(this, cells, before, randomness);
    },
    hasWon(state) {
      const winning = winningTile(this, state.shape);
      return state.board.cells.some((cell) => cell >= winning && cell < NO_TILE);
    },
    isStuck: ({ board: { cells }, shape: { columns } }) =>
      cells.every(
        (cell, index) =>
          cell !== 0 && cell !== cells[index + columns] && ((index + 1) % columns === 0 || cell !== cells[index + 1]),
      ),
    status(state) {
      return this.hasWon(state) ? 'won' : this.isStuck(state) ? 'lost' : 'playing';
    },
    ends(state) {
      return this.isStuck(state) || (this.stopsAtWin && this.hasWon(state));
    },
  };
}

/** From here up, a value stands for a string that is no tile: it fills a cell and prints as empty. */
export const NO_TILE = 100;

export function winningTile(options: MergeOptions, shape: Shape): number {
  return options.winning.get(sizeName(shape)) ?? NO_TILE;
}

export function sumOfTiles(tiles: readonly number[]): number {
  return tiles.reduce((sum, tile) => sum + (tile === 0 ? 0 : 2 ** tile), 0);
}

export function slideBoard(before: readonly number[], shape: Shape, direction: Direction, rules: LineRules): Slide {
  const cells = [...before];
  const merged: number[] = [];
  const combine = (near: number, far: number): number | undefined => {
    const result = rules.combine(near, far);
    if (result !== undefined) merged.push(result);
    return result;
  };
  const lines = linesOf(shape, direction);
  lines.forEach((line, lineIndex) => {
    if (rules.skips(lineIndex, lines.length)) return;
    const slid = rules.settle(rules.merge(rules.gather(valuesAt(before, line)), combine));
    line.forEach((cell, position) => {
      cells[cell] = slid[position] ?? 0;
    });
  });
  return { cells, merged };
}

function spawnTile(
  rules: MergeRules,
  cells: readonly number[],
  before: readonly number[],
  randomness: Randomness,
): readonly number[] {
  const empty: number[] = [];
  for (let index = 0; index < cells.length; index++) if (cells[index] === 0) empty.push(index);
  const places = rules.spawnPlaces(empty, cells.length);
  const spawn =
    randomness.seen === undefined
      ? drawSpawn(rules, places, randomness)
      : findSpawn(rules, places, cells, before, randomness.seen);
  if (spawn === undefined) {
    if (places.length > 0) randomness.missing = 'one new tile';
    return cells;
  }
  randomness.draws.push({
    outcome: toDigits([spawn.tile]),
    place: { chosen: spawn.place, empty, cells: cells.length },
  });
  return cells.with(spawn.place, spawn.tile);
}

interface Spawn {
  place: number;
  tile: number;
}

/** The course's order of draws: the value, the place, and one that is thrown away. */
function drawSpawn(rules: MergeRules, places: readonly number[], { random }: Randomness): Spawn | undefined {
  const tile = pick(random, rules.spawns);
  if (places.length === 0) return undefined;
  const place = pick(random, places);
  random();
  return { place, tile };
}

function findSpawn(
  rules: MergeRules,
  places: readonly number[],
  cells: readonly number[],
  before: readonly number[],
  frame: string,
): Spawn | undefined {
  const seen = fromDigits(frame);
  const legal = places.filter((place) => rules.spawns.includes(seen[place] ?? 0));
  // On a board that is wrong anyway, a tile that failed to move must not be shown to the student as the new one.
  const slidRight = (): boolean => cells.every((cell, index) => cell === 0 || cell >= NO_TILE || cell === seen[index]);
  const place = legal.find((index) => before[index] === 0) ?? (slidRight() ? legal[0] : undefined);
  return place === undefined ? undefined : { place, tile: seen[place] ?? 0 };
}
