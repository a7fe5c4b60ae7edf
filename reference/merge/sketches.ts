import { cellCount, DIRECTIONS, KEY_OF, linesOf, range, toDigits } from '../cells.js';
import type { Direction, Random, Setup, Sketch } from '../game.js';
import { crowded, freeingSketches, populateSketches } from './board-sketches.js';
import { endingSketches } from './ending-sketches.js';
import { startAlike } from './merge-mistakes.js';
import type { MergeRules } from './rules.js';
import { boardOf, mainTable, sketch, type Table, tablesOf } from './tables.js';

/** Lines, from the wall. Equal letters are equal tiles, `A` is what two of `a` make, and `*` is as many gaps as fit. */
const FAMILIES: readonly (readonly [string, ...string[]])[] = [
  ['lone tiles slide to the wall', '*a', '_a', '__a', 'a'],
  ['two different tiles keep their order', 'a*b', '_ab', '*ab', '_a_b', 'a_b'],
  ['neighbours merge', 'aa', '*aa', '_aa', 'baa'],
  ['equal tiles merge across a gap', 'a_a', 'a*a', '_a_a', 'ba_a'],
  ['of three equal tiles the pair at the wall merges', 'aaa', '*aaa', 'a_aa', 'aa_a'],
  ['a new tile does not merge with the one behind it', 'aaA', '*aaA', 'aa_A', 'a_aA'],
  ['a new tile does not merge with the one ahead of it', 'Aaa', '*Aaa', 'A_aa', 'Aa_a'],
  ['a different tile keeps equal ones apart', 'aba', '*aba', 'ab_a', 'a_ba', 'b*a'],
  ['both pairs of a line merge', 'aabb', 'aaaa', '*aabb', 'aa*aa', 'aacbb'],
  ['tiles close up behind a merge', 'aab', 'aabc', 'aa*b', 'baac', 'a_ab'],
  ['a merge at the far end of a line', '*baa', 'b*aa', 'bc*aa', 'bcb*aa'],
];

/** 2, 4 and 8 have one digit. */
const SMALL_TILES = 3;

export function sampleBoard(rules: MergeRules, random: Random): Setup {
  const { setup, shape, winning } = mainTable(rules);
  const lowest = 1 + (random() % Math.max(1, winning - 5));
  const gaps = 2 + (random() % 6);
  const cells = range(cellCount(shape)).map(() =>
    random() % 10 < gaps ? 0 : Math.min(winning - 1, lowest + (random() % 4)),
  );
  return { ...setup, populate: toDigits(cells) };
}

export function mergeSketches(rules: MergeRules, labels: readonly string[], isHex: boolean, random: Random): Sketch[] {
  const main = mainTable(rules);
  const others = tablesOf(rules).filter(({ prefix }) => prefix !== main.prefix);
  return [
    ...populateSketches(main, rules, labels, random),
    ...freeingSketches(main, random),
    ...moveSketches(main, FAMILIES),
    ...(isHex ? lookalikeSketches(main) : []),
    ...valueSketches(main, rules, labels),
    ...endingSketches(main, labels),
    ...others.flatMap((table) => [
      sketch(table, 'start', 'a new game', undefined),
      sketch(table, 'populate', 'a crowded board', crowded(table, random)),
      ...moveSketches(table, FAMILIES.slice(2, 5)),
      ...endingSketches(table, labels),
    ]),
  ];
}

/**
 * Every other case holds small tiles alone, so that a mistake in writing large ones leaves half of the part. Otherwise the
 * values take turns, so that no wrong value costs much more than another.
 */
function moveSketches(table: Table, families: typeof FAMILIES): Sketch[] {
  let [lineCount, caseCount] = [0, 0];
  const fill = (pattern: string, length: number): number[] => {
    const values = caseCount % 2 === 0 ? smallValues(table, caseCount / 2) : largeValues(table, lineCount++);
    return [...pattern.replace('*', '_'.repeat(length - pattern.length + 1))].map((letter) => values[letter] ?? 0);
  };
  return DIRECTIONS.flatMap((direction) => {
    const { length: count, 0: { length } = [] } = linesOf(table.shape, direction);
    const key = KEY_OF[direction];
    const move = (name: string, lines: readonly (readonly number[])[], keys = key): Sketch => {
      caseCount++;
      return sketch(table, 'move', `${direction}: ${name}`, boardOf(table, direction, lines), keys);
    };
    const patterned = families.flatMap(([name, ...patterns]) => {
      const fitting = patterns.filter((pattern) => pattern.replace('*', '').length <= length);
      // A line is left empty where the board would otherwise be full.
      const lines = range(fitting.length === 0 ? 0 : count).map((line) =>
        fill(fitting[line % fitting.length] ?? '', length),
      );
      const isFull = lines.every((line) => line.length === length && !line.includes(0));
      return lines.length === 0 ? [] : [move(name, isFull ? lines.slice(1) : lines)];
    });
    if (families !== FAMILIES) return patterned;
    // The next direction has small tiles where this one had large.
    caseCount += 1;
    const atRest = range(count).map(() => fill('a', length));
    return [
      ...patterned,
      { ...move('a blocked move adds no tile', atRest), weight: 4 },
      { ...move('a move that only merges adds a tile', [fill('aa', length)]), weight: 4 },
      move('a change in the first line alone adds a tile', atRest.with(0, fill('*a', length))),
      move('a change in the last line alone adds a tile', atRest.with(-1, fill('*a', length))),
    ];
  });
}

type Values = Readonly<Record<string, number>>;

/** None is above 8, nor is what they merge into. */
function smallValues(table: Table, turn: number): Values {
  if (table.winning <= SMALL_TILES) return largeValues(table, turn);
  return turn % 2 === 0 ? { a: 1, A: 2, b: 2, c: 3 } : { a: 2, A: 3, b: 1, c: 3 };
}

function largeValues({ winning }: Table, turn: number): Values {
  const lowest = winning > SMALL_TILES + 2 ? SMALL_TILES : 1;
  const a = lowest + (turn % Math.max(1, winning - 1 - lowest));
  const other = (step: number): number => 1 + ((a + step) % Math.max(2, winning - 1));
  // In hexadecimal, this is the tile that is hardest to tell from `a`.
  const b = range(winning - 1, 1).find((tile) => startAlike(a, tile) && tile !== other(2)) ?? other(1);
  return { a, A: a + 1, b, c: other(2) };
}

/** In each direction, the longer tile is ahead in some lines and behind in the others. */
function lookalikeSketches(table: Table): Sketch[] {
  const tiles = range(table.winning - 1, 1);
  const pairs = tiles.flatMap((low) =>
    tiles.flatMap((high) => (low < high && startAlike(low, high) ? [[low, high]] : [])),
  );
  if (pairs.length === 0) return [];
  return DIRECTIONS.map((direction, turn) => {
    const [{ length } = [], ...others] = linesOf(table.shape, direction);
    const lines = range(others.length + 1).map((line) => {
      const pair = pairs[(turn + 2 * line) % pairs.length] ?? [];
      return [...(length > 2 ? [0] : []), ...(line % 2 === 0 ? pair : pair.toReversed())];
    });
    const name = `${direction}: tiles that start alike do not merge`;
    return { ...sketch(table, 'move', name, boardOf(table, direction, lines), KEY_OF[direction]), weight: 4 };
  });
}

function valueSketches(table: Table, rules: MergeRules, labels: readonly string[]): Sketch[] {
  const pairs = (direction: Direction, ...tiles: number[]): number[] =>
    boardOf(
      table,
      direction,
      tiles.map((tile) => [tile, tile]),
    );
  const low = Math.max(1, Math.min(3, table.winning - 3));
  const scored = [
    sketch(table, 'score', 'a merge scores its new tile', pairs('left', 1), 'a'),
    sketch(table, 'score', 'a higher merge scores more', pairs('right', Math.max(1, table.winning - 2)), 'd'),
    sketch(table, 'score', 'merges in two lines both score', pairs('up', low, 1), 'w'),
    sketch(table, 'score', 'points add up over moves', pairs('down', low, low), 'sa'),
    sketch(
      table,
      'score',
      'a slide without a merge scores nothing',
      boardOf(table, 'right', [
        [low, low],
        [0, 1],
      ]),
      'ds',
    ),
  ];
  return [
    ...range(Math.max(0, table.winning - 2), 1).map((tile) => {
      const direction = DIRECTIONS[tile % DIRECTIONS.length] ?? 'left';
      return sketch(
        table,
        'move',
        `two of ${labels[tile]} make ${labels[tile + 1]}`,
        pairs(direction, tile),
        KEY_OF[direction],
      );
    }),
    ...(rules.fields.includes('score') ? scored : []),
  ];
}
