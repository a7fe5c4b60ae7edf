import { cellCount, linesOf, range } from '../cells.js';
import type { Random, Sketch } from '../game.js';
import { pick } from '../random.js';
import type { MergeRules } from './rules.js';
import { sketch, type Table } from './tables.js';

const FIRST_LETTER = 10;

/** Each case tests one thing: a value, the places, or the arguments. So no one mistake fails them all. */
export function populateSketches(table: Table, rules: MergeRules, labels: readonly string[], random: Random): Sketch[] {
  const highest = Math.min(table.winning, rules.highestTile);
  const values = range(highest, 1).map((tile) => ({
    ...sketch(table, 'populate', `the tile ${labels[tile]}`, inTheMiddle(table, tile)),
    weight: tile >= FIRST_LETTER ? 3 : 1,
  }));
  const others = [...symmetricSketches(table), ...placeSketches(table, random)];
  return [...values, ...others.map((one) => ({ weight: 3, ...one }))];
}

export function freeingSketches(table: Table, random: Random): Sketch[] {
  const along = (direction: 'left' | 'up'): number[] => {
    const [line = []] = linesOf(table.shape, direction);
    return range(cellCount(table.shape)).map((at) => (line.includes(at) ? tileAt(table, 1 + line.indexOf(at)) : 0));
  };
  const leaks = [
    sketch(
      table,
      'start',
      'frees an empty board',
      filled(table, () => 0),
    ),
    sketch(table, 'start', 'frees the cells of the top row', along('left')),
    sketch(table, 'start', 'frees the cells of every row', crowded(table, random)),
    sketch(table, 'start', 'frees the cells of the left column', along('up')),
  ];
  return [
    ...leaks.map((one): Sketch => ({ ...one, check: 'leaks' })),
    { ...sketch(table, 'start', 'ends cleanly after some moves', along('left'), 'sdw'), alsoOn: 'move' },
  ];
}

export function crowded({ shape, winning }: Table, random: Random): number[] {
  return range(cellCount(shape)).map((at) => (at === 1 ? 0 : pick(random, range(winning - 1, 1))));
}

/** These boards look the same when they are flipped or turned. */
function symmetricSketches(table: Table): Sketch[] {
  const { rows, columns } = table.shape;
  const edgesOf = (row: number, column: number): number =>
    Number(row === 0 || row === rows - 1) + Number(column === 0 || column === columns - 1);
  const middle = (tile: number): number[] => inTheMiddle(table, tileAt(table, tile));
  const framed = filled(table, (row, column) => tileAt(table, 4 + edgesOf(row, column)));
  const optional = sketch(table, 'populate', 'the string may be left out', middle(1));
  return [
    sketch(table, 'populate', 'a 0 is an empty cell', middle(5)),
    { ...sketch(table, 'populate', 'tiles can slide left over a 0', middle(1), 'a'), alsoOn: 'move' },
    { ...sketch(table, 'populate', 'tiles can slide down over a 0', middle(2), 's'), alsoOn: 'move' },
    sketch(table, 'populate', 'a seed may follow', framed, '', '42'),
    sketch(table, 'populate', 'a seed may follow a board with gaps', middle(3), '', '7'),
    { ...optional, scenario: [...optional.scenario, { setup: table.setup, keys: '' }], alsoOn: 'start', weight: 6 },
  ];
}

/** Most are full, so that a tile which is added by mistake has no room to show. */
function placeSketches(table: Table, random: Random): Sketch[] {
  const { rows, columns } = table.shape;
  const place = (name: string, tileOf: (row: number, column: number) => number, seed?: string): Sketch => {
    const cells = filled(table, (row, column) => tileAt(table, tileOf(row, column)));
    return sketch(table, 'populate', name, cells, '', seed);
  };
  return [
    place('the top row', (row) => (row === 0 ? 2 : 1)),
    place('the left column', (_, column) => (column === 0 ? 7 : 6)),
    place('the top right corner', (row, column) => (row === 0 && column === columns - 1 ? 9 : 8)),
    place('the bottom left corner', (row, column) => (row === rows - 1 && column === 0 ? 4 : 3)),
    place('each row has its own tile', (row) => 7 + row),
    place('each column has its own tile', (_, column) => 3 + column, '5'),
    place('every tile, in order', (row, column) => 1 + row * columns + column),
    place('one tile in the top row', (row, column) => Number(row === 0 && column === 1)),
    // No other board can hold it, as it ends the game.
    sketch(
      table,
      'populate',
      'the winning tile in the top row',
      filled(table, (row, column) => (row === 0 && column === 1 ? table.winning : 0)),
    ),
    sketch(table, 'populate', 'a crowded board', crowded(table, random)),
    place('a tile in each row, with a seed', (row, column) => (column === (row + 1) % columns ? 4 + row : 0), '2021'),
  ];
}

/** A loop that is wrong at an edge leaves this board as it is, and so does one that flips or turns it. */
function inTheMiddle(table: Table, tile: number): number[] {
  const { rows, columns } = table.shape;
  const isMiddle = (at: number, length: number): boolean => Math.abs(at - (length - 1) / 2) < 1;
  return filled(table, (row, column) => (isMiddle(row, rows) && isMiddle(column, columns) ? tile : 0));
}

function filled({ shape }: Table, tileOf: (row: number, column: number) => number): number[] {
  return range(cellCount(shape)).map((at) => tileOf(Math.floor(at / shape.columns), at % shape.columns));
}

/** Starts again from the lowest where the tile would win. 0 stays empty. */
function tileAt({ winning }: Table, wanted: number): number {
  return wanted === 0 ? 0 : 1 + ((wanted - 1) % (winning - 1));
}
