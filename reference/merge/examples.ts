import {
  cellCount,
  DIRECTIONS,
  directionOf,
  fromDigits,
  KEY_OF,
  linesOf,
  range,
  shapeOf,
  toDigits,
  valuesAt,
} from '../cells.js';
import type { Direction, Game, GameScenario, Random, Run, Setup, Shape, Spot } from '../game.js';
import {
  randomCommands,
  randomMoves,
  sometimesSeeded,
  undoChain,
  withPopulate,
  wrongLength,
} from '../protocol/invent.js';
import { pick } from '../random.js';
import { type MergeRules, winningTile } from './rules.js';

const CLOCKWISE = 'awds';
const OTHER_SEEDS = 6;

/** Biased to merges, high tiles, full boards and undo chains, which plain random play seldom reaches. */
export function invent(rules: MergeRules, random: Random, spot?: Spot): GameScenario {
  const fitting = [...rules.winning].filter(([, winning]) => winning > (spot?.value ?? 0)).map(([size]) => size);
  const size = pick(random, fitting);
  const shape = shapeOf(size);
  const sized: Setup = rules.winning.size > 1 ? { size } : {};
  const highest = Math.max(1, winningTile(rules, shape) - 1);
  const main = spot?.value ?? (random() % 3 === 0 ? highest : 1 + (random() % highest));
  const near = [main, main, main, Math.max(1, main - 1), Math.min(highest, main + 1)];
  const run = (cells: readonly number[], keys: string): Run => ({
    setup: sometimesSeeded(random, { ...sized, populate: toDigits(cells) }),
    keys,
  });
  const filled = (palette: readonly number[]): number[] => range(cellCount(shape)).map(() => pick(random, palette));
  const oneLine = (): GameScenario => {
    const direction = spot?.direction ?? pick(random, DIRECTIONS);
    const line = pick(random, linesOf(shape, direction));
    const cells = filled([0, 0, ...near]).map((cell, index) => (line.includes(index) ? cell : 0));
    return [run(cells, KEY_OF[direction])];
  };
  if (spot?.direction !== undefined) return oneLine();

  const sparse = (): number[] => filled([0, 0, 0, 0, 0, 1, 2]);
  const moves = (most: number): string => randomMoves(random, 1 + (random() % most));
  return pick(random, [
    oneLine,
    () => [run(filled([0, 0, ...near]), moves(3))],
    () => [run(filled([0, ...near]), moves(3))],
    () => [run(nearlyStuck(shape, highest, random), moves(4))],
    () => [run(sparse(), randomCommands(random, 2 + (random() % 7)))],
    () => [run(filled([0, 0, 0, 0, 0, ...near]), randomCommands(random, 2 + (random() % 7)))],
    () => [run(sparse(), undoChain(random))],
    () => [{ setup: sized, keys: randomCommands(random, spot === undefined ? 30 : 4) }],
    () => [withPopulate(run([], ''), wrongLength(random, toDigits(sparse())))],
    () => [run(filled([0, 1, 1]), moves(2)), ...(rules.fields.includes('best') ? invent(rules, random, {}) : [])],
  ])();
}

/** Long games on the largest board, which lasts longest. */
export function sampling(rules: MergeRules): Game['sampling'] {
  const cells = (size: string): number => cellCount(shapeOf(size));
  const [size = ''] = [...rules.winning.keys()].sort((left, right) => cells(right) - cells(left));
  const setup = { ...(rules.winning.size > 1 ? { size } : {}), populate: '1'.padEnd(cells(size), '0') };
  return { run: { setup, keys: 'sdwa'.repeat(100) }, repeat: 20 };
}

export function simplify(rules: MergeRules, run: Run): Run[] {
  const shape = rules.shape(run.setup.size);
  const cells = fromDigits(run.setup.populate ?? '');
  if (shape === undefined || run.setup.populate === undefined) return [];
  if (cells.length !== cellCount(shape) || !rules.isValidBoard(cells)) {
    return [withPopulate(run, '0'.repeat(cells.length))];
  }
  const direction = directionOf(run.keys.charAt(0)) ?? 'left';
  const lines = linesOf(shape, direction);
  const tiles = [...new Set(cells)].filter((cell) => cell !== 0).sort((low, high) => low - high);
  const boards = [
    ...lines.map((line) => cells.map((cell, index) => (line.includes(index) ? cell : 0))),
    ...cells.flatMap((cell, index) => (cell === 0 ? [] : [cells.with(index, 0)])),
    cells.map((cell) => tiles.indexOf(cell) + 1),
    cells.map((cell) => (cell === 0 ? 0 : cell - (tiles[0] ?? 1) + 1)),
    ...tiles.map((tile) => cells.map((cell) => (cell === tile && tile > 1 ? tile - 1 : cell))),
    ...lines.flatMap((line) => towardsTheWall(cells, line)),
    placed(cells, shape, direction, direction),
  ];
  const leftwards = { ...withPopulate(run, toDigits(placed(cells, shape, direction, 'left'))), keys: 'a' };
  // An empty board would be smaller still, but shows a student nothing.
  const occupied = boards.filter((board) => board.some((cell) => cell !== 0));
  return [
    ...occupied.map((board) => withPopulate(run, toDigits(board))),
    ...(run.keys.length === 1 ? [leftwards] : []),
  ];
}

/** First with tiles that are too high to be new ones, and then with other new ones. */
export function clarified(rules: MergeRules, run: Run): Run[] {
  const cells = fromDigits(run.setup.populate ?? '');
  const lift = Math.max(...rules.spawns) + 1 - Math.min(...cells.filter((cell) => cell > 0));
  const lifted = cells.map((cell) => (cell > 0 ? cell + lift : cell));
  const seeded = range(OTHER_SEEDS, 2).map((seed) => ({ ...run, setup: { ...run.setup, seed: String(seed) } }));
  return [...(lift > 0 && rules.isValidBoard(lifted) ? [withPopulate(run, toDigits(lifted))] : []), ...seeded];
}

/** A board that is not square keeps its shape only in a half turn. */
export function turned(rules: MergeRules, run: Run): Run[] {
  const shape = rules.shape(run.setup.size);
  const { populate } = run.setup;
  if (shape === undefined || populate?.length !== cellCount(shape)) return [];
  const keysAfter = (quarters: number): string =>
    run.keys.replace(/[awds]/g, (key) => CLOCKWISE.charAt((CLOCKWISE.indexOf(key) + quarters) % 4));
  const reversed = (digits: string): string => [...digits].reverse().join('');
  const turn = (quarters: number, digits: string): Run => ({ ...withPopulate(run, digits), keys: keysAfter(quarters) });
  if (shape.columns !== shape.rows) return [turn(2, reversed(populate))];
  const quarter = linesOf(shape, 'down')
    .flatMap((line) => line.map((index) => populate.charAt(index)))
    .join('');
  return [turn(1, quarter), turn(2, reversed(populate)), turn(3, reversed(quarter))];
}

/** A full board with few merges left, and sometimes a gap. */
function nearlyStuck(shape: Shape, highest: number, random: Random): number[] {
  const cells = range(cellCount(shape)).map((index) => {
    const dark = (Math.floor(index / shape.columns) + (index % shape.columns)) % 2;
    return Math.max(1, highest - dark - 2 * (random() % 2));
  });
  const index = 1 + (random() % (cells.length - 1));
  return cells.with(index, pick(random, [0, cells[index - 1] ?? 0]));
}

/** The boards in which one tile of the line is one cell nearer the wall. */
function towardsTheWall(cells: readonly number[], line: readonly number[]): number[][] {
  return line.flatMap((index, position) => {
    const nearer = line[position - 1];
    const tile = cells[index] ?? 0;
    return nearer !== undefined && tile !== 0 && cells[nearer] === 0 ? [cells.with(nearer, tile).with(index, 0)] : [];
  });
}

/** The lines that hold tiles, moved to the first lines of a slide in another direction. */
function placed(cells: readonly number[], shape: Shape, from: Direction, to: Direction): number[] {
  const occupied = linesOf(shape, from)
    .map((line) => valuesAt(cells, line))
    .filter((line) => line.some((cell) => cell !== 0));
  const board = cells.map(() => 0);
  linesOf(shape, to).forEach((line, lineIndex) => {
    line.forEach((index, position) => {
      board[index] = occupied[lineIndex]?.[position] ?? 0;
    });
  });
  return board;
}
