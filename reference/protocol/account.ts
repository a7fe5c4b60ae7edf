import { directionOf, fromDigits, placeOf, toDigits } from '../cells.js';
import type { Direction, GameStep, Randomness } from '../game.js';
import { stepTopic } from './follow.js';
import { readFrame } from './frames.js';
import type { EngineRules } from './rules.js';
import { fieldOf } from './steps.js';

export interface Wording {
  rules: EngineRules;
  labels: readonly string[];
  /** How the shown cells differ from those that a move should give. */
  accountOfMove(step: GameStep, direction: Direction, digits: string): string;
}

/** How a wrong frame differs from the right one, in tiles. */
export function account(
  { rules, labels, accountOfMove }: Wording,
  step: GameStep,
  line: string,
  randomness: Randomness,
): string {
  const shown = readFrame(rules, line);
  if (shown.digits === toDigits(step.after.board.cells) && randomness.missing === undefined) {
    const field = rules.fields.find((name) => shown.fields[name] !== fieldOf(rules, step.after, name)) ?? 'score';
    const name = field === 'best' ? 'best score' : field;
    return `The ${name} should be ${fieldOf(rules, step.after, field)}; yours is ${shown.fields[field]}.`;
  }
  const direction = directionOf(step.command);
  if (direction !== undefined) return accountOfMove(step, direction, shown.digits);

  const difference = firstWrongCell(labels, step, shown.digits);
  const dealt = dealtTiles(labels, step, shown.digits);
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
      if (isAsBefore(step, toDigits(step.after.board.cells)))
        return 'This undo has nothing to take back; yours changes the board.';
      return `This undo should bring back the board with ${difference}`;
    default:
      return 'This key should change nothing; yours changes the board.';
  }
}

/** Ends a sentence with what a cell should hold, and what the program has there. */
function firstWrongCell(labels: readonly string[], step: GameStep, digits: string): string {
  const { cells } = step.after.board;
  const expected = toDigits(cells);
  const wrong = [...cells.keys()].filter((at) => expected[at] !== digits[at]);
  const at = wrong.find((index) => cells[index] !== 0) ?? wrong[0] ?? 0;
  const right = `${nameOfTile(labels, cells[at])} in ${placeOf(step.after.shape, at)}`;
  if (isAsBefore(step, digits)) return `${right}; yours changes nothing.`;
  const others = wrong.length > 1 ? ` In all, ${wrong.length} cells differ.` : '';
  return `${right}; yours has ${nameOfTile(labels, fromDigits(digits)[at])} there.${others}`;
}

function dealtTiles(labels: readonly string[], step: GameStep, digits: string): string {
  if (isAsBefore(step, digits)) return 'yours changes nothing';
  const tiles = fromDigits(digits).filter((tile) => tile !== 0);
  const listed =
    tiles.length > 2 ? `${tiles.length} tiles` : tiles.map((tile) => nameOfTile(labels, tile)).join(' and ');
  return listed ? `yours has ${listed}` : 'yours is empty';
}

function isAsBefore({ before }: GameStep, digits: string): boolean {
  return before !== undefined && digits === toDigits(before.board.cells);
}

function nameOfTile(labels: readonly string[], tile = 0): string {
  return tile === 0 ? 'nothing' : (labels[tile] ?? 'a tile that does not exist');
}
