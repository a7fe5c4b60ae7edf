import { toDigits } from '../../../reference/cells.js';
import type { Game, Randomness, Run, Step, Topic } from '../../../reference/game.js';
import type { Slip } from '../oracle.js';

/** A step as the rules have it, and the frame that the program printed for it. */
export interface Frame {
  step: Step;
  randomness: Randomness;
  topic: Topic;
  /** Absent where the program stopped. */
  line: string | undefined;
  right: boolean;
  /** The program printed nothing for this step, and went on as if it had printed `line`. */
  isSkipped?: boolean;
}

export type RunSlip = Omit<Slip, 'run'>;

export function startTopic(run: Run): Topic {
  return run.setup.populate === undefined ? 'start' : 'populate';
}

export function following(seen: string): Randomness {
  return { seen, draws: [], random: neverDrawn };
}

/** One printf prints many lines, which are known by the answers that they offer, or else by their first word. */
export function strayText(text: string, index: number, topic: Topic): RunSlip {
  return {
    kind: 'stray',
    index,
    topics: [topic],
    isForm: true,
    text,
    marks: [`text ${(/y\W+n\b/i.exec(text) ?? /[a-z]{2,}/i.exec(text))?.[0]}`],
  };
}

/**
 * When all that is wrong with a frame is that some values are written as others, those pairs. Code that turns values into
 * text and back is shared by several parts, and spoils the same values in each.
 */
export function garbledValues(
  game: Game,
  { step, line = '', randomness }: Frame,
): Pick<Slip, 'marks' | 'values' | 'isVague'> {
  const expected = toDigits(step.after.board.cells);
  const wrong = game.wrongCells(step, line, randomness);
  const hasRightTile = [...expected].some((digit, at) => digit !== '0' && !wrong.includes(at));
  const involved = [...new Set(expected + toDigits(step.before?.board.cells ?? []))];
  if (wrong.some((at) => expected[at] === '0')) return { values: { spoilt: [], involved } };
  const values = { spoilt: wrong.map((at) => expected.charAt(at)), involved };
  // Tiles that are only in the wrong places also differ cell by cell, but not in one way wherever they stand.
  const isAlwaysSpoilt = (at: number): boolean =>
    !line.slice(0, expected.length).includes(expected.charAt(at)) &&
    wrong.every((other) => expected[other] !== expected[at] || line[other] === line[at]);
  return {
    marks: [...new Set(wrong.map((at) => `value ${expected[at]} as ${line[at]}`))],
    values,
    isVague: !hasRightTile || !wrong.every(isAlwaysSpoilt),
  };
}

function neverDrawn(): never {
  throw new RangeError('Rules that follow a program must not draw their own random numbers.');
}
