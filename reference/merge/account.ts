import { fromDigits, linesOf, placeOf, sameCells, toDigits, valuesAt } from '../cells.js';
import type { Direction, Picture, State } from '../game.js';
import { newTilesOf } from './new-tiles.js';
import { type MergeRules, sumOfTiles } from './rules.js';

/** Describes the first wrong line, or else what is wrong with the new tile. */
export function accountOfMove(
  rules: MergeRules,
  labels: readonly string[],
  start: State,
  direction: Direction,
  digits: string,
): string {
  const { cells: slid, merged } = rules.slide(start, direction);
  const shown = fromDigits(digits);
  const name = (tile = 0): string => labels[tile] ?? 'a tile that does not exist';
  const suspect = firstWrongLine(rules, start, direction, shown);
  if (suspect === undefined) return `Sliding ${direction} ${accountOfNewTile(rules, name, start, slid, shown)}`;

  const { cells: suspects, isSure } = newTilesOf(rules, start, direction, digits);
  const added = isSure ? suspects : [];
  const moved = shown.map((tile, at) => (added.includes(at) ? 0 : tile));
  const lines = linesOf(start.shape, direction);
  // A new tile can make a right line look wrong.
  const line = [suspect, ...lines].find((one) => one.some((at) => moved[at] !== slid[at])) ?? suspect;
  const inReadingOrder = line.toSorted((low, high) => low - high);
  const [from = [], right = [], wrong = []] = [start.board.cells, slid, moved].map((cells) =>
    valuesAt(cells, inReadingOrder),
  );
  const lineName = direction === 'left' || direction === 'right' ? 'row' : 'column';
  const wallIsFirst = direction === 'left' || direction === 'up';
  const written = (tiles: number[]): string => {
    const words = tiles.map((tile) => (tile === 0 ? '.' : name(tile))).join(' ');
    if (tiles.every((tile) => tile === 0)) return `an empty ${lineName}`;
    // The gaps far from the wall say nothing about a merge, but they are the whole story of a slide.
    return `(${merged.length === 0 ? words : words.replace(wallIsFirst ? /( \.)+$/ : /^(\. )+/, '')})`;
  };
  const fates = { vanished: ': a tile vanished', left: `: a tile is now in another ${lineName}`, unknown: '' };
  const surplus = sumOfTiles(moved) - sumOfTiles(slid);
  const fate = fates[hasLostTile(from, right, wrong) ? fateOfLostTile(surplus, isSure) : 'unknown'];
  const yours = sameCells(wrong, from)
    ? `in yours the ${lineName} did not move`
    : `yours gives ${written(wrong)}${fate}`;
  const doubt =
    !isSure && wrong.some((tile, at) => rules.spawns.includes(tile) && tile !== right[at]) && !sameCells(wrong, from)
      ? ' The new tile may be one of these.'
      : '';
  const told = (fate === '' ? [] : added).map(
    (at) => ` The ${name(shown[at])} in ${placeOf(start.shape, at)} is a new tile.`,
  );
  const isAlone = start.board.cells.every((tile, at) => tile === 0 || line.includes(at));
  const opening = isAlone ? 'Sliding' : `In ${lineName} ${lines.indexOf(line) + 1}, sliding`;
  return `${opening} ${written(from)} ${direction} should give ${written(right)}; ${yours}.${doubt}${told.join('')}`;
}

function accountOfNewTile(
  rules: MergeRules,
  name: (tile: number) => string,
  start: State,
  slid: readonly number[],
  shown: readonly number[],
): string {
  const extra = shown.filter((tile, index) => tile !== 0 && slid[index] === 0);
  const added = extra.length === 0 ? 'none' : extra.map(name).join(' and ');
  if (sameCells(slid, start.board.cells)) return `changes nothing here; yours adds ${added}.`;
  return `should add one new tile, ${[...new Set(rules.spawns)].map(name).join(' or ')}; yours adds ${added}.`;
}

/** Takes a line before the move, as it should be after it, and as the program has it. */
function hasLostTile(from: readonly number[], right: readonly number[], wrong: readonly number[]): boolean {
  const tilesIn = (line: readonly number[]): number => line.filter((tile) => tile !== 0).length;
  const makesNothingNew = wrong.every((tile) => tile === 0 || from.includes(tile));
  return sumOfTiles(wrong) < sumOfTiles(from) && (makesNothingNew || tilesIn(wrong) < tilesIn(right));
}

/** `surplus` is how much more the whole board holds than it should, without its new tile if that `isSure`. */
function fateOfLostTile(surplus: number, isSure: boolean): 'vanished' | 'left' | 'unknown' {
  if (surplus < 0) return 'vanished';
  return surplus === 0 && isSure ? 'left' : 'unknown';
}

/** Nothing when the slide is right. A tile that may be the new one is shown neither as right nor as wrong. */
export function pictureOfMove(
  rules: MergeRules,
  start: State,
  direction: Direction,
  digits: string,
): Picture | undefined {
  const shown = fromDigits(digits);
  if (firstWrongLine(rules, start, direction, shown) === undefined) return undefined;
  const slid = rules.slide(start, direction).cells;
  const isOwed = !sameCells(slid, start.board.cells);
  const { cells, isSure } = newTilesOf(rules, start, direction, digits);
  const mayBeNew = (at: number): boolean => (isSure ? cells.includes(at) : rules.spawns.includes(shown[at] ?? 0));
  const excused = isOwed ? [...slid.keys()].filter((at) => slid[at] === 0 && mayBeNew(at)) : [];
  const [fitting] = isSure ? excused : [];
  return {
    expected: toDigits(fitting === undefined ? slid : slid.with(fitting, shown[fitting] ?? 0)),
    plus: isOwed && fitting === undefined ? 'one new tile' : undefined,
    wrongCells: [...slid.keys()].filter((at) => toDigits([slid[at] ?? 0]) !== digits[at] && !excused.includes(at)),
    newCells: isSure ? cells : [],
  };
}

function firstWrongLine(
  rules: MergeRules,
  start: State,
  direction: Direction,
  shown: readonly number[],
): readonly number[] | undefined {
  const slid = rules.slide(start, direction).cells;
  const isExtra = (at: number): boolean => slid[at] === 0 && shown[at] !== 0;
  const extras = [...slid.keys()].filter(isExtra).length;
  const isLeftOver = (at: number): boolean =>
    isExtra(at) &&
    (rules.spawns.includes(shown[at] ?? 0)
      ? extras > 1 && shown[at] === start.board.cells[at]
      : extras > 1 || start.board.cells.includes(shown[at] ?? 0));
  return linesOf(start.shape, direction).find((line) =>
    line.some((at) => (slid[at] !== 0 && slid[at] !== shown[at]) || isLeftOver(at)),
  );
}
