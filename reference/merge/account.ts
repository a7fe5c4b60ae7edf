import { fromDigits, linesOf, sameCells, valuesAt } from '../cells.js';
import type { Direction, Step } from '../game.js';
import { type MergeRules, sumOfTiles } from './rules.js';

/** Describes the first wrong line, or else what is wrong with the new tile. */
export function accountOfMove(
  rules: MergeRules,
  labels: readonly string[],
  { before, after }: Step,
  direction: Direction,
  digits: string,
): string {
  const start = before ?? after;
  const slid = rules.slide(start, direction).cells;
  const shown = fromDigits(digits);
  const name = (tile: number): string => labels[tile] ?? 'a tile that does not exist';
  const extra = shown.filter((tile, index) => tile !== 0 && slid[index] === 0);

  if (slid.every((tile, index) => tile === 0 || tile === shown[index])) {
    const added = extra.length === 0 ? 'none' : extra.map(name).join(' and ');
    if (sameCells(slid, start.board.cells)) return `Sliding ${direction} changes nothing here; yours adds ${added}.`;
    const allowed = [...new Set(rules.spawns)].map(name).join(' or ');
    return `Sliding ${direction} should add one new tile, ${allowed}; yours adds ${added}.`;
  }

  const line =
    linesOf(start.shape, direction).find((indexes) => indexes.some((at) => slid[at] !== 0 && slid[at] !== shown[at])) ??
    [];
  const inReadingOrder = line.toSorted((low, high) => low - high);
  const [from = [], right = [], wrong = []] = [
    start.board.cells,
    slid,
    withoutSpawn(rules, shown, start.board.cells, slid),
  ].map((cells) => valuesAt(cells, inReadingOrder));
  const wallIsFirst = direction === 'left' || direction === 'up';
  const written = (tiles: number[]): string => {
    const words = tiles.map((tile) => (tile === 0 ? '_' : name(tile))).join(' ');
    return tiles.every((tile) => tile === 0) ? 'nothing' : words.replace(wallIsFirst ? /( _)+$/ : /^(_ )+/, '');
  };
  const lost = sumOfTiles(wrong) < sumOfTiles(from) && sumOfTiles(shown) < sumOfTiles(slid);
  const yours = sameCells(wrong, from)
    ? `in yours the ${direction === 'left' || direction === 'right' ? 'row' : 'column'} did not move`
    : `yours gives ${written(wrong)}${lost ? ': a tile vanished' : ''}`;
  return `Sliding ${written(from)} ${direction} should give ${written(right)}; ${yours}.`;
}

/** Leaves out the one tile that accounts for the growth of the board, as it is no part of the slide. */
function withoutSpawn(
  rules: MergeRules,
  shown: number[],
  before: readonly number[],
  slid: readonly number[],
): number[] {
  const growth = sumOfTiles(shown) - sumOfTiles(before);
  const suspects = [...shown.keys()].filter((index) => {
    const tile = shown[index] ?? 0;
    return rules.spawns.includes(tile) && slid[index] === 0 && (growth < 0 || 2 ** tile === growth);
  });
  const spawn = suspects.findLast((index) => before[index] === 0) ?? suspects.at(-1);
  return spawn === undefined ? shown : shown.with(spawn, 0);
}
