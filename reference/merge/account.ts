import { fromDigits, linesOf, sameCells, valuesAt } from '../cells.js';
import type { Direction, State, Step } from '../game.js';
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
  const { cells: slid, merged } = rules.slide(start, direction);
  const shown = fromDigits(digits);
  const name = (tile: number): string => labels[tile] ?? 'a tile that does not exist';
  const extra = shown.filter((tile, index) => tile !== 0 && slid[index] === 0);

  const leftBehind = (at: number): boolean =>
    extra.length > 1 && slid[at] === 0 && shown[at] !== 0 && shown[at] === start.board.cells[at];
  const isWrong = (at: number): boolean => (slid[at] !== 0 && slid[at] !== shown[at]) || leftBehind(at);

  if (![...slid.keys()].some(isWrong)) {
    const added = extra.length === 0 ? 'none' : extra.map(name).join(' and ');
    if (sameCells(slid, start.board.cells)) return `Sliding ${direction} changes nothing here; yours adds ${added}.`;
    const allowed = [...new Set(rules.spawns)].map(name).join(' or ');
    return `Sliding ${direction} should add one new tile, ${allowed}; yours adds ${added}.`;
  }

  const line = linesOf(start.shape, direction).find((indexes) => indexes.some(isWrong)) ?? [];
  const spawn = likelySpawn(rules, start, direction, digits);
  const inReadingOrder = line.toSorted((low, high) => low - high);
  const [from = [], right = [], wrong = []] = [
    start.board.cells,
    slid,
    spawn === undefined ? shown : shown.with(spawn, 0),
  ].map((cells) => valuesAt(cells, inReadingOrder));
  const wallIsFirst = direction === 'left' || direction === 'up';
  const written = (tiles: number[]): string => {
    const words = tiles.map((tile) => (tile === 0 ? '_' : name(tile))).join(' ');
    if (tiles.every((tile) => tile === 0)) return `an empty ${lineName}`;
    // The gaps far from the wall say nothing about a merge, but they are the whole story of a slide.
    return merged.length === 0 ? words : words.replace(wallIsFirst ? /( _)+$/ : /^(_ )+/, '');
  };
  const spawned = spawn === undefined ? 0 : sumOfTiles([shown[spawn] ?? 0]);
  const lost = sumOfTiles(wrong) < sumOfTiles(from) && sumOfTiles(shown) - spawned < sumOfTiles(slid);
  const lineName = direction === 'left' || direction === 'right' ? 'row' : 'column';
  const yours = sameCells(wrong, from)
    ? `in yours the ${lineName} did not move`
    : `yours gives ${written(wrong)}${lost ? ': a tile vanished' : ''}`;
  return `Sliding ${written(from)} ${direction} should give ${written(right)}; ${yours}.`;
}

/** On a wrong board, the one tile that accounts for its growth. It is no part of the slide, and no mistake. */
export function likelySpawn(
  rules: MergeRules,
  before: State,
  direction: Direction,
  digits: string,
): number | undefined {
  const shown = fromDigits(digits);
  const { cells } = before.board;
  const slid = rules.slide(before, direction).cells;
  if (sameCells(slid, cells)) return undefined;
  const growth = sumOfTiles(shown) - sumOfTiles(cells);
  const fresh = [...shown.keys()].filter(
    (at) => cells[at] === 0 && slid[at] === 0 && rules.spawns.includes(shown[at] ?? 0),
  );
  if (fresh.length === 1 && growth !== 0) return fresh[0];
  const suspects = [...shown.keys()].filter((index) => {
    const tile = shown[index] ?? 0;
    const fits = growth < 0 ? slid[index] === 0 : 2 ** tile === growth && slid[index] !== tile;
    return fits && rules.spawns.includes(tile);
  });
  const inEmpty = suspects.filter((index) => slid[index] === 0);
  return inEmpty.findLast((index) => cells[index] === 0) ?? inEmpty.at(-1) ?? suspects.at(-1);
}
