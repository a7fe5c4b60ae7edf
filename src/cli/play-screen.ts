import type { State } from '../../reference/game.js';
import { splitFrame } from '../../reference/protocol/frames.js';
import { oneLine } from '../shared/text.js';
import type { GameAssignment } from '../suite/assignment.js';

const TILE_WIDTH = 8;

/** The whole screen. Tiles are three lines tall when the terminal has the room. */
export function drawScreen(
  { name, game, keyboard }: GameAssignment,
  state: State,
  message: string,
  options: { colour: boolean; rows: number },
): string {
  const [digits, ...values] = splitFrame(game.frame(state));
  const { labels, fields } = game.display;
  const { columns, rows } = state.shape;
  const colours = game.colours(state);
  const lineKinds = rows * 3 + 7 <= options.rows ? [false, true, false] : [true];
  const tile = (cell: number, hasLabel: boolean): string => {
    const label = hasLabel ? labels[digits.charAt(cell)] || '.' : '';
    const text = label.padStart((TILE_WIDTH + label.length) / 2).padEnd(TILE_WIDTH);
    return options.colour ? `\x1b[38;5;16;48;5;${colours[cell]}m${text}\x1b[0m` : text;
  };
  const board = Array.from({ length: rows }, (_, row) =>
    lineKinds.map((hasLabel) =>
      Array.from({ length: columns }, (_, column) => tile(row * columns + column, hasLabel)).join(''),
    ),
  );
  const heading = [
    oneLine(name),
    ...values.map((value, at) => (fields[at] === 'status' ? value : `${fields[at]} ${value}`)),
  ].join('   ');
  const others = Object.entries(game.controls).filter(([key]) => game.topicOf(key) !== 'move');
  const help = [
    `arrows or ${keyboard.typed('wasd')} move`,
    ...others.map(([key, action]) => `${keyboard.typed(key.charAt(0))} ${action}`),
  ].join('   ');
  return ['', heading, '', ...board.flat(), '', help, message].map((line) => `  ${line}`.trimEnd()).join('\n');
}
