import {
  type GameScenario,
  type GameStep,
  isRefusal,
  type Playing,
  type RandomDraw,
  type Randomness,
  type Run,
  type Saved,
  type Setup,
  type State,
} from './game.js';
import { atoi, glibcRandom } from './random.js';

export interface Playthrough {
  lines: string[];
  exit: number;
  saved: Saved;
  draws: RandomDraw[];
  /** Only a fault model halts. */
  halt?: 'crash' | 'hang';
}

/** The reference's own random choices for a setup. */
export function seededRandomness(setup: Setup): Randomness {
  return { random: glibcRandom(atoi(setup.seed ?? '')), draws: [] };
}

/** Hears of each step, with the random choices that it made and its frame. */
type OnStep = (step: GameStep, randomness: Randomness, line: string) => void;

/** Plays exactly these keys, and stops at their end or at the end of the game. */
export function playKeys(game: Playing, { setup, keys }: Run, saved: Saved = {}, onStep?: OnStep): Playthrough {
  const { random } = seededRandomness(setup);
  const lines: string[] = [];
  const draws: RandomDraw[] = [];
  let state: State | undefined;
  for (const command of ['', ...game.commands(keys)]) {
    if (state?.over) break;
    const randomness: Randomness = { random, draws: [] };
    const after = state === undefined ? game.start(setup, saved, randomness) : game.apply(state, command, randomness);
    if (isRefusal(after)) return { lines: [after.refusal], exit: after.exit, saved, draws };
    draws.push(...randomness.draws);
    if (after.halt !== undefined) return { lines, exit: 0, saved: after.saved, draws, halt: after.halt };
    const line = game.frame(after);
    lines.push(line);
    onStep?.({ before: state, command, after }, randomness, line);
    state = after;
  }
  return { lines, exit: 0, saved: state?.saved ?? saved, draws };
}

/** Plays each run with its final quit, as the grader does. */
export function playScenario(
  game: Playing,
  scenario: GameScenario,
  onStep?: (order: number, ...step: Parameters<OnStep>) => void,
): Playthrough[] {
  let saved: Saved = {};
  return scenario.map(({ setup, keys }, order) => {
    const playthrough = playKeys(game, { setup, keys: game.withQuit(keys) }, saved, onStep?.bind(undefined, order));
    saved = playthrough.saved;
    return playthrough;
  });
}
