import { sum } from 'es-toolkit';
import type { Game, GameScenario, Run } from '../../../../reference/game.js';
import { compareRanks } from '../../../shared/lists.js';
import { byCodePoint } from '../../../shared/text.js';
import { follow } from '../follow.js';
import type { GameCounterexample } from '../types.js';

const LONGEST_JUMP = 5;

export function proposals(game: Game, { scenario, transcripts, slip }: GameCounterexample): GameScenario[] {
  const run = scenario[slip.run];
  if (run === undefined) return [];
  const earlier = scenario.slice(0, slip.run);
  const commands = game
    .commands(run.keys)
    .slice(0, slip.kind === 'stopped' && !transcripts[slip.run]?.stdout.endsWith('\n') ? undefined : slip.index);
  const frames = follow(game, scenario, transcripts).runs[slip.run] ?? [];
  const withKeys = (kept: readonly string[]): Run => ({ setup: run.setup, keys: kept.join('') });

  // Start from a board that the program itself showed, a few keys before it went wrong.
  const jumps: Run[] = [];
  for (let from = commands.length; from >= Math.max(0, commands.length - LONGEST_JUMP); from--) {
    const before = frames[from + 1]?.step.before ?? frames[from]?.step.after;
    if (before !== undefined)
      jumps.push({ setup: game.setupFor(before, run.setup), keys: commands.slice(from).join('') });
  }
  const removals: Run[] = [];
  for (let size = commands.length; size >= 1; size = Math.floor(size / 2)) {
    for (let at = 0; at + size <= commands.length; at += size) removals.push(withKeys(commands.toSpliced(at, size)));
  }
  const unseeded = { ...run, setup: { ...run.setup, seed: undefined } };
  // Two moves that the spawns make necessary can often be one, in another direction.
  const moves = Object.keys(game.controls).filter((key) => game.topicOf(key) === 'move');
  const replacements =
    commands.length > 12
      ? []
      : commands.flatMap((_, at) => moves.map((key) => withKeys(commands.toSpliced(at, 2, key))));
  const simpler = [...jumps, withKeys(commands), unseeded, ...removals, ...game.simplify(run), ...replacements];
  return [
    ...earlier.map((_, index) => [...earlier.toSpliced(index, 1), run]),
    ...simpler.map((candidate) => [...earlier, candidate]),
    ...earlier.flatMap((before, index) => game.simplify(before).map((simple) => [...earlier.with(index, simple), run])),
  ];
}

/** Fewer runs, keys and tiles; then lower tiles; then a slide to the left, near the top left corner. */
export function compare(left: GameScenario, right: GameScenario): number {
  const measures = (scenario: GameScenario): number[] => {
    const digits = [...boardsOf(scenario).replaceAll('0', '')];
    return [
      scenario.length,
      sum(scenario.map(({ keys }) => keys.length)),
      scenario.filter(({ setup }) => setup.seed !== undefined).length,
      digits.length,
      sum(digits.map((digit) => digit.charCodeAt(0))),
      scenario.filter(({ keys }) => keys !== 'a').length,
    ];
  };
  return compareRanks(measures(left), measures(right)) || byCodePoint(boardsOf(right), boardsOf(left));
}

function boardsOf(scenario: GameScenario): string {
  return scenario.map(({ setup }) => setup.populate ?? '').join('');
}
