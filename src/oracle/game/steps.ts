import { holdsTiles, toDigits } from '../../../reference/cells.js';
import type { Game, GameStep, Randomness, Run, Topic } from '../../../reference/game.js';
import type { Slip, WrongOutputSlip } from '../slips.js';

/** A step as the rules have it, and the frame that the program printed for it. */
export interface GameFrame {
  step: GameStep;
  randomness: Randomness;
  topic: Topic;
  /** Absent where the program stopped. */
  line: string | undefined;
  right: boolean;
  /** The program printed nothing for this step, and went on as if it had printed `line`. */
  isSkipped?: boolean;
}

/** A slip of a run whose place in the scenario is not yet known. */
export type RunSlip = WithoutRun<Slip>;
type WithoutRun<Each> = Each extends Slip ? Omit<Each, 'run'> : never;

export function startTopic(run: Run): Topic {
  return run.setup.populate === undefined ? 'start' : 'populate';
}

export function following(seen: string): Randomness {
  return { seen, draws: [], random: neverDrawn };
}

/** One printf prints many lines, which are known by the answers that they offer, or else by their first word. */
export function strayText(text: string, index: number, topic: Topic): RunSlip {
  const words = /y\W+n\b/i.exec(text) ?? /[a-z]{2,}/i.exec(text);
  return { kind: 'form', how: 'stray', index, topics: [topic], text, keyword: words?.[0] };
}

/** In what way a frame is wrong. */
export function detailOf(game: Game, { step, topic, randomness }: GameFrame, line: string): WrongOutputSlip['detail'] {
  const { cells } = step.after.board;
  if (topic === 'populate' && holdsTiles(line, cells)) return { kind: 'surplus' };
  const expected = toDigits(cells);
  const wrong = game.wrongCells(step, line, randomness);
  if (wrong.length === 0 || wrong.some((at) => expected[at] === '0')) return { kind: 'other' };

  const hasRightTile = [...expected].some((digit, at) => digit !== '0' && !wrong.includes(at));
  const isAlwaysMisprinted = (at: number): boolean =>
    !line.slice(0, expected.length).includes(expected.charAt(at)) &&
    wrong.every((other) => expected[other] !== expected[at] || line[other] === line[at]);
  return {
    kind: 'misprints',
    pairs: wrong.map((at) => ({ value: expected.charAt(at), shownAs: line.charAt(at) })),
    isCertain: hasRightTile && wrong.every(isAlwaysMisprinted),
  };
}

function neverDrawn(): never {
  throw new RangeError('Rules that follow a program must not draw their own random numbers.');
}
