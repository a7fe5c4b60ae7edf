import { fromDigits, HIGHEST_DIGIT, linesOf, range, toDigits, valuesAt } from '../cells.js';
import { findUnchosenCell, findWrongOdds } from '../chance.js';
import type { Game } from '../game.js';
import { createGame } from '../protocol/game.js';
import { restartMistakes, undoMistakes } from '../protocol/history-mistakes.js';
import { type Mistake, mistake } from '../protocol/mistake.js';
import { populateMistakes } from '../protocol/populate-mistakes.js';
import { refusing } from '../protocol/rules.js';
import { REFUSAL, SettingError, type Settings, type SettingsForm, UNDO_DEPTH } from '../settings.js';
import { accountOfMove, pictureOfMove } from './account.js';
import { clarified, invent, sampling, simplify, turned } from './examples.js';
import { features, revalued } from './likeness.js';
import { hexStringMistakes, mergeMistakes } from './merge-mistakes.js';
import { newTilesOf } from './new-tiles.js';
import { bestScoreMistakes, endingMistakes, scoreMistakes } from './outcome-mistakes.js';
import { type MergeRules, mergeRules } from './rules.js';
import { mergeSketches, sampleBoard } from './sketches.js';
import { slideMistakes } from './slide-mistakes.js';
import { oddsMistakes, spawnMistakes } from './spawn-mistakes.js';
import { mainTable } from './tables.js';

export const MERGE_SETTINGS = {
  sizes: { kind: 'table', about: 'Each board size, as COLUMNSxROWS, and its winning tile.' },
  odds: { kind: 'table', about: 'Each new tile, and its share as a whole number.' },
  spawns_by: {
    kind: 'choice',
    options: ['student', 'library'],
    fallback: 'student',
    about: 'Who writes the code that adds new tiles.',
  },
  after_win: { kind: 'choice', options: ['stop', 'continue'], fallback: 'stop', about: 'Whether a win ends the game.' },
  tiles: { kind: 'choice', options: ['decimal', 'hex'], fallback: 'decimal', about: 'How tiles are written.' },
  fields: { kind: 'choices', options: ['score', 'best', 'status'], about: 'What follows the cells in a frame.' },
  undo_depth: UNDO_DEPTH,
  refusal: REFUSAL,
} as const satisfies SettingsForm;

type MergeSettings = Settings<typeof MERGE_SETTINGS>;

const TILE_COLOURS = [250, 230, 223, 215, 209, 203, 197, 228, 227, 226, 220, 118, 87, 75, 141, 213];
const MOST_SHARES = 10000;

export function createMergeGame(settings: MergeSettings): Game {
  const rules = refusing(rulesFrom(settings), settings.refusal);
  const isHex = settings.tiles === 'hex';
  const labels = range(rules.highestTile + 1).map((tile) =>
    tile === 0 ? '' : isHex ? `0x${(2 ** tile).toString(16)}` : String(2 ** tile),
  );
  const odds = new Map(
    [...new Set(rules.spawns)].map((tile) => [
      toDigits([tile]),
      rules.spawns.filter((spawn) => spawn === tile).length / rules.spawns.length,
    ]),
  );
  const sizes = [...rules.winning.keys()];
  return createGame<MergeRules>({
    rules,
    labels,
    mistakes: [
      ...populateMistakes(),
      ...letterMistakes(rules),
      ...misplacingMistakes(rules),
      ...slideMistakes(),
      ...(isHex ? hexStringMistakes(rules) : []),
      ...mergeMistakes(rules),
      ...spawnMistakes(rules),
      ...(settings.spawns_by === 'student' && odds.size > 1 ? oddsMistakes() : []),
      ...scoreMistakes(rules),
      ...endingMistakes(rules),
      ...restartMistakes(rules),
      ...undoMistakes(rules),
      ...bestScoreMistakes(rules),
    ],
    defaultSetup: sizes.length > 1 ? { size: sizes.includes('4x4') ? '4x4' : sizes[0] } : {},
    checkSetup: ({ size }) => (rules.shape(size) === undefined ? `size must be one of ${sizes.join(', ')}` : undefined),
    colours: ({ board }) => board.cells.map((tile) => TILE_COLOURS[tile] ?? 213),
    findBias: (draws) =>
      findWrongOdds(draws, odds, (digit) => labels[fromDigits(digit)[0] ?? 0] ?? digit) ?? findUnchosenCell(draws),
    sampling: sampling(rules),
    sketches: (random) => mergeSketches(rules, labels, isHex, random),
    sampleBoard: (random) => sampleBoard(rules, random),
    invent: (random, spot) => invent(rules, random, spot),
    simplify: (run) => simplify(rules, run),
    turned: (run) => turned(rules, run),
    revalued: (run, random) => revalued(rules, run, random),
    featuresOfMove: features,
    clarified: (run) => clarified(rules, run),
    newTiles: (...move) => newTilesOf(rules, ...move),
    pictureOfMove: (...move) => pictureOfMove(rules, ...move),
    accountOfMove: (step, direction, digits) =>
      accountOfMove(rules, labels, step.before ?? step.after, direction, digits),
  });
}

function rulesFrom(settings: MergeSettings): MergeRules {
  const winning = new Map<string, number>();
  for (const [size, tile] of Object.entries(settings.sizes)) {
    if (!/^([2-9]|10)x([2-9]|10)$/.test(size)) {
      throw new SettingError(['sizes', size], 'a size is COLUMNSxROWS, each from 2 to 10, such as 4x4');
    }
    winning.set(size, exponentOf(tile, ['sizes', size]));
  }
  const spawns = Object.entries(settings.odds).flatMap(([tile, share]) => {
    if (!Number.isInteger(share) || share < 1 || share > MOST_SHARES) {
      throw new SettingError(['odds', tile], `a share is a whole number from 1 to ${MOST_SHARES}`);
    }
    return new Array<number>(share).fill(exponentOf(Number(tile), ['odds', tile]));
  });
  if (winning.size === 0) throw new SettingError(['sizes'], 'give at least one size, such as "4x4: 2048"');
  if (spawns.length === 0) throw new SettingError(['odds'], 'give at least one new tile, such as "2: 1"');
  if (spawns.some((tile) => tile >= Math.min(...winning.values()))) {
    throw new SettingError(['odds'], 'every new tile must be lower than the winning tile');
  }
  if (settings.fields.includes('best') && !settings.fields.includes('score')) {
    throw new SettingError(['fields'], 'a frame with "best" needs "score" too');
  }
  const stopsAtWin = settings.after_win === 'stop';
  return mergeRules({
    winning,
    spawns,
    stopsAtWin,
    // Hexadecimal tiles are a fixed list of strings that ends at the winning one.
    highestTile: settings.tiles === 'hex' && stopsAtWin ? Math.max(...winning.values()) : HIGHEST_DIGIT,
    fields: settings.fields,
    undoDepth: settings.undo_depth,
  });
}

function exponentOf(tile: number, path: string[]): number {
  const exponent = Math.log2(tile);
  if (Number.isInteger(exponent) && exponent >= 1 && exponent <= 30) return exponent;
  throw new SettingError(path, 'a tile is a power of two in decimal, such as 2 or 2048');
}

function letterMistakes(rules: MergeRules): Mistake<MergeRules>[] {
  const misreading = (read: (tile: number) => number): Mistake<MergeRules>['vary'] => {
    return (right) => ({
      readPopulate(text, shape) {
        return right.readPopulate.call(this, text, shape)?.map((tile) => (tile > 9 ? read(tile) : tile));
      },
    });
  };
  if (Math.max(...rules.winning.values()) < 10) return [];
  return mistake(
    {
      id: 'populate-letters',
      // Some endings, and the merges of the highest tiles, cannot be set up without letters.
      topics: rules.highestTile > 11 ? ['populate', 'ending'] : ['populate'],
      summary: 'The letters of the populate string are misread.',
      hint: 'In a populate string, A and B stand for 10 and 11.',
    },
    misreading(() => 0),
    misreading((tile) => tile - 1),
    misreading((tile) => tile - 9),
    misreading((tile) => tile + 7),
  );
}

/** Each value may have a line of code to itself, and so a place of its own to go wrong. */
function misplacingMistakes(rules: MergeRules): Mistake<MergeRules>[] {
  const misplacing =
    (tile: number): Mistake<MergeRules>['vary'] =>
    (right) => ({
      readPopulate(text, shape) {
        const cells = right.readPopulate.call(this, text, shape);
        if (cells === undefined || shape.rows !== shape.columns) return cells;
        const swapped = linesOf(shape, 'up').flatMap((line) => valuesAt(cells, line));
        return cells.map((cell, at) => (swapped[at] === tile ? tile : cell === tile ? 0 : cell));
      },
    });
  return mistake(
    {
      id: 'populate-misplaces-value',
      topics: ['populate'],
      summary: 'One value of the populate string is put in the wrong cell, with its row and column swapped.',
      hint: 'Find the code that handles this value, and compare its indexes with those for the others.',
    },
    ...range(mainTable(rules).winning, 1).map(misplacing),
  );
}
