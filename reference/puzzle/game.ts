import { DIRECTIONS, fromDigits, KEY_OF, range, toDigits } from '../cells.js';
import { findRepeatedShuffles } from '../chance.js';
import type { Direction, Game, GameScenario, GameStep, Random, Run, Spot } from '../game.js';
import { createGame } from '../protocol/game.js';
import { restartMistakes, undoMistakes } from '../protocol/history-mistakes.js';
import { randomCommands, randomMoves, sometimesSeeded, withPopulate, wrongLength } from '../protocol/invent.js';
import { populateMistakes } from '../protocol/populate-mistakes.js';
import { refusing } from '../protocol/rules.js';
import { pick, shuffled } from '../random.js';
import { REFUSAL, type Settings, type SettingsForm, UNDO_DEPTH } from '../settings.js';
import { puzzleMistakes } from './mistakes.js';
import { holdsEachTileOnce, type PuzzleRules, puzzleRules, SOLVED } from './rules.js';
import { puzzleSketches } from './sketches.js';

export const PUZZLE_SETTINGS = { undo_depth: UNDO_DEPTH, refusal: REFUSAL } as const satisfies SettingsForm;

const COLOURS = { gap: 250, inPlace: 77, elsewhere: 223 };

export function createPuzzleGame(settings: Settings<typeof PUZZLE_SETTINGS>): Game {
  const rules = refusing(puzzleRules(settings.undo_depth), settings.refusal);
  return createGame<PuzzleRules>({
    rules,
    labels: range(SOLVED.length).map((tile) => (tile === 0 ? '' : String(tile))),
    mistakes: [...populateMistakes(), ...puzzleMistakes(), ...restartMistakes(rules), ...undoMistakes(rules)],
    defaultSetup: {},
    checkSetup: ({ size }) => (size === undefined ? undefined : 'this game has one size only, so leave size out'),
    colours: ({ board }) =>
      board.cells.map((tile, at) =>
        tile === 0 ? COLOURS.gap : tile === SOLVED[at] ? COLOURS.inPlace : COLOURS.elsewhere,
      ),
    findBias: findRepeatedShuffles,
    sampling: { run: { setup: {}, keys: 'ry'.repeat(40) }, repeat: 1 },
    invent,
    sketches: puzzleSketches,
    sampleBoard: (random) => ({ populate: toDigits(shuffled(random, SOLVED)) }),
    simplify,
    // A turned board is a different distance from the solved one.
    turned: () => [],
    clarified: () => [],
    revalued,
    featuresOfMove: ({ board }, direction) => [
      { kind: 'pattern', id: `${direction} with the gap at ${board.cells.indexOf(0)}` },
    ],
    accountOfMove,
  });
}

function invent(random: Random, spot?: Spot): GameScenario {
  const run = (cells: readonly number[], keys: string): Run => ({
    setup: sometimesSeeded(random, { populate: toDigits(cells) }),
    keys,
  });
  const cells = shuffled(random, SOLVED);
  const oneMove = (): Run => run(cells, KEY_OF[spot?.direction ?? pick(random, DIRECTIONS)]);
  if (spot?.direction !== undefined) return [oneMove()];
  const inOrder = (gap: number): number[] => SOLVED.slice(0, -1).toSpliced(gap, 0, 0);
  return [
    pick(random, [
      oneMove,
      () => run(cells, randomMoves(random, 12)),
      () => run(cells, randomCommands(random, 2 + (random() % 7))),
      () => run(cells, randomCommands(random, 2 + (random() % 7))),
      () => run(inOrder(pick(random, [0, 12, 13, 14, 14])), randomMoves(random, 3)),
      () => ({ setup: {}, keys: 'ry'.repeat(4) }),
      () => withPopulate(run(cells, ''), wrongLength(random, toDigits(cells))),
      () => run(cells.with(0, cells[1] ?? 0), ''),
    ])(),
  ];
}

/** The same gap with the tiles in falling order: easy to read, and far from solved. */
function simplify(run: Run): Run[] {
  const cells = fromDigits(run.setup.populate ?? '');
  if (!holdsEachTileOnce(cells)) return [];
  const falling = SOLVED.slice(0, -1).reverse().toSpliced(cells.indexOf(0), 0, 0);
  return [withPopulate(run, toDigits(falling))];
}

/** Renames the tiles. A board that is near the solved one no longer is. */
function revalued(run: Run, random: Random): Run {
  if (run.setup.populate === undefined) return run;
  const names = [0, ...shuffled(random, SOLVED.slice(0, -1))];
  return withPopulate(run, toDigits(fromDigits(run.setup.populate).map((tile) => names[tile] ?? tile)));
}

function accountOfMove({ before, after }: GameStep, direction: Direction, digits: string): string {
  const cells = (before ?? after).board.cells;
  const gap = cells.indexOf(0);
  const moved = (result: readonly number[]): string => (result[gap] ? `move tile ${result[gap]}` : 'move no tile');
  const shown = fromDigits(digits);
  const yours =
    moved(shown) === moved(after.board.cells) ? 'changes other cells' : moved(shown).replace('move', 'moves');
  return `Sliding ${direction} should ${moved(after.board.cells)} into the gap; yours ${yours}.`;
}
