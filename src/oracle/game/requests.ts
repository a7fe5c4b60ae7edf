import { sum, uniq } from 'es-toolkit';
import { directionOf, fromDigits, sameCells } from '../../../reference/cells.js';
import type { Game, GameScenario, Run } from '../../../reference/game.js';
import { couldHoldFrame } from '../../../reference/protocol/frames.js';
import type { Request, RunMode } from '../../run/types.js';
import { KIB } from '../../shared/files.js';
import { type GameAssignment, toArguments } from '../../suite/assignment.js';
import type { References } from './reference-run.js';
import { type GameFrame, startTopic } from './steps.js';

const OUTPUT_BYTES_PER_KEY = 256;
const THE_END = 'the end';
/** Linux takes at most 128 KB in one variable. */
const MOST_SCRIPT_BYTES = 120000;

export function toRequests(assignment: GameAssignment, references: References, scenario: GameScenario): Request[] {
  const { game, limits, keyboard } = assignment;
  return scenario.map((run, order) => ({
    args: toArguments(assignment, run.setup),
    input: keyboard.typed(game.withQuit(run.keys)),
    allowance: {
      cpuMs: 1000 * (limits.cpu_seconds + run.keys.length * limits.cpu_seconds_per_key),
      wallMs: 1000 * (limits.wall_seconds + run.keys.length * limits.wall_seconds_per_key),
      outputBytes: limits.output_kb * KIB + run.keys.length * OUTPUT_BYTES_PER_KEY,
    },
    get size() {
      // A program that is slow is so where it draws random numbers.
      return 0.1 + sum(references.trace(scenario).runs[order]?.map(({ randomness }) => randomness.draws.length) ?? []);
    },
    steps: () => uniq(stepsOf(game, run)),
    stepAt: (stdout) => stepsOf(game, run)[stdout.split('\n').filter(couldHoldFrame).length] ?? THE_END,
    script: (mode) => ({
      ...scriptFor(references, run, () => references.trace(scenario).runs[order] ?? [], mode),
      GRADE_KEYS: keyboard.typed('wasdqry'),
    }),
  }));
}

export function kindOf(game: Game, run: Run): string {
  return [startTopic(run), ...uniq(game.commands(run.keys).map(game.topicOf)).sort()].join(' ');
}

/** By the number of frames printed. With none, a program may be holding them back, and so be at any of its steps. */
function stepsOf(game: Game, run: Run): string[] {
  return [kindOf(game, run), ...game.commands(game.withQuit(run.keys)), THE_END];
}

/** What the leak checker and the stand-ins are told. The reference's moves go only to a run whose own are replaced. */
function scriptFor(
  references: References,
  { setup }: Run,
  frames: () => GameFrame[],
  mode: RunMode,
): Record<string, string> {
  const { game } = references;
  const start = game.start({ size: setup.size }, {}, { draws: [], seen: '', random: () => 0 });
  if (!('shape' in start)) return {};
  const { columns, rows } = start.shape;
  const tiles = Object.entries(game.display.labels).filter(([, label]) => label !== '');
  return {
    ...(mode.checksLeaks && { GRADE_LEDGER: `${columns} ${rows} ${setup.populate ?? ''}` }),
    GRADE_COLUMNS: String(columns),
    GRADE_TILES: ` ${tiles.map(([digit, label]) => letters(fromDigits(digit)) + label).join(' ')} `,
    ...(setup.populate?.length === columns * rows && { GRADE_BOARD: letters(fromDigits(setup.populate)) }),
    ...(mode.aids?.standIns.length && { GRADE_MOVES: frames().map(moveEntry).join('').slice(0, MOST_SCRIPT_BYTES) }),
  };
}

function moveEntry({ step: { before, command, after }, randomness }: GameFrame): string {
  if (before === undefined || directionOf(command) === undefined || sameCells(before.board.cells, after.board.cells))
    return '';
  const spawned = randomness.draws.map(({ place }) => place?.chosen);
  const slid = after.board.cells.map((cell, at) => (spawned.includes(at) ? 0 : cell));
  return ` ${command}${letters(before.board.cells)}${letters(slid)}`;
}

function letters(cells: readonly number[]): string {
  return String.fromCharCode(...cells.map((cell) => 97 + cell));
}
