import { cellCount, directionOf, fromDigits, toDigits } from '../cells.js';
import type { Randomness, Refusal, Saved, Setup, State, Topic } from '../game.js';
import { bestOf, type EngineRules, type FrameField } from './rules.js';

const BAD_SIZE: Refusal = { refusal: 'Please enter a valid board size', exit: 1, optional: true };

export function start(rules: EngineRules, setup: Setup, saved: Saved, randomness: Randomness): State | Refusal {
  const shape = rules.shape(setup.size);
  if (shape === undefined) return BAD_SIZE;
  const populate = rules.populateOf(setup);
  const initial = populate === undefined ? undefined : rules.readPopulate(populate, shape);
  if (populate !== undefined && initial === undefined) {
    const optional = populate.length === cellCount(shape) && rules.isNeverGiven(fromDigits(populate));
    return { ...rules.refusal, optional };
  }
  return rules.conclude({
    shape,
    board: { cells: initial ?? rules.freshCells(shape, randomness), score: 0 },
    initial,
    isSeeded: setup.seed !== undefined,
    doubtfulStart: false,
    history: undefined,
    undosLeft: 0,
    saved: rules.load(saved, shape),
    over: false,
  });
}

export function apply(rules: EngineRules, state: State, command: string, randomness: Randomness): State {
  if (command === 'qy') return { ...state, over: true };
  return rules.conclude(obey(rules, state, command, randomness));
}

/** A prompt with no answer is not yet a command. */
export function splitCommands(rules: EngineRules, keys: string): string[] {
  const commands: string[] = [];
  for (let index = 0; index < keys.length; ) {
    const length = rules.prompts.includes(keys.charAt(index)) ? 2 : 1;
    if (index + length <= keys.length) commands.push(keys.slice(index, index + length));
    index += length;
  }
  return commands;
}

export function topicOf(rules: EngineRules, command: string): Topic {
  if (directionOf(command) !== undefined) return 'move';
  if (command.startsWith('r')) return 'restart';
  if (command.startsWith('q')) return 'quit';
  return command === 'u' && rules.undoDepth > 0 ? 'undo' : 'other';
}

export function frameOf(rules: EngineRules, state: State): string {
  let frame = toDigits(state.board.cells);
  for (const field of rules.fields) frame += ` ${fieldOf(rules, state, field)}`;
  return frame;
}

export function fieldOf(rules: EngineRules, state: State, field: FrameField): string {
  if (field === 'status') return rules.status(state);
  return String(field === 'score' ? state.board.score : bestOf(state));
}

function obey(rules: EngineRules, state: State, command: string, randomness: Randomness): State {
  const direction = directionOf(command);
  if (direction !== undefined) {
    const board = rules.move(state, direction, randomness);
    return board === undefined ? rules.blocked(state, direction, randomness) : rules.moved(state, board, direction);
  }
  if (command.startsWith('r') && rules.confirms(command)) return rules.restart(state, randomness);
  return command === 'u' ? rules.undo(state, randomness) : rules.otherKey(state, command);
}
