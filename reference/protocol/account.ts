import { directionOf, fromDigits, placeOf, toDigits } from '../cells.js';
import type { Direction, Randomness, Step } from '../game.js';
import { stepTopic } from './follow.js';
import { readFrame } from './frames.js';
import type { Rules } from './rules.js';
import { fieldOf } from './steps.js';

export interface Wording {
  rules: Rules;
  labels: readonly string[];
  /** How the shown cells differ from those that a move should give. */
  accountOfMove(step: Step, direction: Direction, digits: string): string;
}

/** How a wrong frame differs from the right one, in tiles. */
export function account(
  { rules, labels, accountOfMove }: Wording,
  step: Step,
  line: string,
  randomness: Randomness,
): string {
  const shown = readFrame(rules, line);
  const { cells } = step.after.board;
  const expected = toDigits(cells);
  if (shown.digits === expected && randomness.missing === undefined) {
    const field = rules.fields.find((name) => shown.fields[name] !== fieldOf(rules, step.after, name)) ?? 'score';
    const name = field === 'best' ? 'best score' : field;
    return `The ${name} should be ${fieldOf(rules, step.after, field)}; yours is ${shown.fields[field]}.`;
  }
  const direction = directionOf(step.command);
  if (direction !== undefined) return accountOfMove(step, direction, shown.digits);

  const before = step.before && toDigits(step.before.board.cells);
  const yours = fromDigits(shown.digits);
  const tiles = yours.filter((tile) => tile !== 0);
  const name = (tile = 0): string => (tile === 0 ? 'nothing' : (labels[tile] ?? 'a tile that does not exist'));
  const listed = tiles.length > 2 ? `${tiles.length} tiles` : tiles.map(name).join(' and ');
  const dealt = shown.digits === before ? 'yours changes nothing' : `yours ${listed ? `has ${listed}` : 'is empty'}`;
  const wrong = [...cells.keys()].filter((at) => expected[at] !== shown.digits[at]);
  const at = wrong.find((index) => cells[index] !== 0) ?? wrong[0] ?? 0;
  const others = wrong.length > 1 ? ` In all, ${wrong.length} cells differ.` : '';
  const difference = `${name(cells[at])} in ${placeOf(step.after.shape, at)}; ${
    shown.digits === before ? 'yours changes nothing.' : `yours has ${name(yours[at])} there.${others}`
  }`;
  switch (stepTopic(rules, step)) {
    case 'start':
      return `A new game should start with ${randomness.missing ?? 'nothing else on the board but its new tiles'}; ${dealt}.`;
    case 'populate':
      return `The first board should have ${difference}`;
    case 'restart':
      if (!rules.confirms(step.command)) return 'A cancelled restart should change nothing; yours changes the board.';
      if (step.after.initial) return `A restart should give the first board again, with ${difference}`;
      return `A restart should give ${randomness.missing ?? 'a new random board'}; ${dealt}.`;
    case 'undo':
      if (expected === before) return 'This undo has nothing to take back; yours changes the board.';
      return `This undo should bring back the board with ${difference}`;
    default:
      return 'This key should change nothing; yours changes the board.';
  }
}
