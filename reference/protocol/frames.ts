import { cellCount } from '../cells.js';
import type { Game, State } from '../game.js';
import type { EngineRules, FrameField } from './rules.js';

export interface ShownFrame {
  digits: string;
  fields: Partial<Record<FrameField, string>>;
}

const FIELD_FORMS: Readonly<Record<FrameField, RegExp>> = {
  score: /^-?\d{1,15}$/,
  best: /^-?\d{1,15}$/,
  status: /^(playing|won|lost)$/,
};

export function isFrame(rules: EngineRules, state: State, line: string): boolean {
  const [digits, ...values] = splitFrame(line);
  return (
    digits.length === cellCount(state.shape) &&
    /^[0-9A-Z]+$/.test(digits) &&
    values.length === rules.fields.length &&
    rules.fields.every((field, index) => FIELD_FORMS[field].test(values[index] ?? ''))
  );
}

export function readFrame(rules: EngineRules, line: string): ShownFrame {
  const [digits, ...values] = splitFrame(line);
  const fields: ShownFrame['fields'] = {};
  for (const [index, field] of rules.fields.entries()) fields[field] = values[index];
  return { digits, fields };
}

/** The frame that a line ends with. A printf with no newline is glued to the front of the next frame. */
export function frameEnding(game: Game, state: State, line: string): string | undefined {
  let cellsEnd = line.length;
  for (const _ of game.display.fields) cellsEnd = line.lastIndexOf(' ', cellsEnd - 1);
  const frame = line.slice(Math.max(0, cellsEnd - cellCount(state.shape)));
  return game.isFrame(state, frame) ? frame : undefined;
}

/** The frame that a line is, but for the case of its letters. */
export function recased(game: Game, state: State, line: string): string | undefined {
  const [digits, ...values] = splitFrame(line);
  const frame = [digits.toUpperCase(), ...values.map((value) => value.toLowerCase())].join(' ');
  // A word is no board, unless it is one letter over and over.
  return /\d|^(.)\1+$/.test(digits) && game.isFrame(state, frame) ? frame : undefined;
}

/** The digits of a frame's cells, and the values of the fields after them. */
export function splitFrame(frame: string): [digits: string, ...values: string[]] {
  // A split always gives one piece.
  return frame.split(' ') as [string, ...string[]];
}

/** A quick test that lets through every line with a frame in it. */
export function couldHoldFrame(line: string): boolean {
  return /[0-9A-Z]{4}|[0-9a-f]{9}/.test(line);
}
