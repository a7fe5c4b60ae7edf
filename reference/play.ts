import { type Draw, type Game, isRefusal, type Luck, type Run, type Saved, type Scenario, type Setup } from './game.js';
import { atoi, glibcRandom } from './random.js';

export interface Playthrough {
  lines: string[];
  exit: number;
  saved: Saved;
  draws: Draw[];
  /** Only a fault model halts. */
  halt?: 'crash' | 'hang';
}

/** The reference's own random choices for a setup. */
export function seededLuck(setup: Setup): Luck {
  return { random: glibcRandom(atoi(setup.seed ?? '')), draws: [] };
}

/** Plays exactly these keys, and stops at their end or at the end of the game. */
export function playKeys(game: Game, { setup, keys }: Run, saved: Saved = {}): Playthrough {
  const luck = seededLuck(setup);
  const start = game.start(setup, saved, luck);
  if (isRefusal(start)) return { lines: [start.refusal], exit: start.exit, saved, draws: [] };
  let state = start;
  const lines = [game.frame(state)];
  for (const command of game.commands(keys)) {
    if (state.over) break;
    state = game.apply(state, command, luck);
    if (state.halt !== undefined) return { lines, exit: 0, saved: state.saved, draws: luck.draws, halt: state.halt };
    lines.push(game.frame(state));
  }
  return { lines, exit: 0, saved: state.saved, draws: luck.draws };
}

/** Plays each run with its final quit, as the grader does. */
export function playScenario(game: Game, scenario: Scenario): Playthrough[] {
  let saved: Saved = {};
  return scenario.map(({ setup, keys }) => {
    const playthrough = playKeys(game, { setup, keys: game.withQuit(keys) }, saved);
    saved = playthrough.saved;
    return playthrough;
  });
}
