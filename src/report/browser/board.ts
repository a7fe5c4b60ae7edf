import type { Display } from '../../../reference/game.js';
import { splitFrame } from '../../../reference/protocol/frames.js';

export interface CellMarks {
  wrongCells?: readonly number[];
  newCells?: readonly number[];
  /** The frame that this one's fields should equal. */
  expected?: string;
  plus?: string;
  lacksTile?: boolean;
}

export function drawBoard(
  display: Display,
  columns: number,
  title: string,
  frame: string | undefined,
  marks: CellMarks = {},
): HTMLElement {
  const figure = element('figure', '');
  figure.style.setProperty('--columns', String(columns));
  figure.append(element('figcaption', '', title));
  if (frame === undefined) {
    figure.append(element('p', 'bad', 'No board was printed.'));
    return figure;
  }
  const [digits, ...values] = splitFrame(frame);
  const [, ...expectedValues] = splitFrame(marks.expected ?? frame);
  const grid = element('div', marks.lacksTile ? 'grid lacking' : 'grid');
  // A board whose tiles would be too small to read beside another gets a row to itself.
  const letters = Math.max(3, ...[...digits].map((digit) => display.labels[digit]?.length ?? 0));
  figure.style.setProperty('--letters', String(letters));
  figure.style.setProperty('--tile', `${Math.max(2.2, letters * 0.5)}rem`);
  const spoken = [...digits].map((digit, cell) => {
    const label = display.labels[digit] ?? `${digit}?`;
    const wrong = marks.wrongCells?.includes(cell);
    const isNew = marks.newCells?.includes(cell);
    const tile = element('div', `tile${label ? '' : ' empty'}${wrong ? ' wrong' : ''}${isNew ? ' new' : ''}`, label);
    tile.style.setProperty('--hue', String(15 + Number.parseInt(digit, 36) * 29));
    grid.append(tile);
    return `${cell % columns ? '' : `row ${cell / columns + 1}: `}${label || 'empty'}${wrong ? ' (wrong)' : ''}${isNew ? ' (new)' : ''}`;
  });
  grid.setAttribute('role', 'img');
  grid.setAttribute('aria-label', spoken.join(', '));
  figure.append(grid);
  if (marks.plus) figure.append(element('p', '', `+ ${marks.plus}`));
  if (marks.lacksTile) figure.append(element('p', 'bad', '\u2717 A new tile is missing.'));
  values.forEach((value, at) => {
    const wrong = value !== expectedValues[at];
    figure.append(element('p', wrong ? 'bad' : '', `${display.fields[at]} ${value}${wrong ? ' (wrong)' : ''}`));
  });
  return figure;
}

function element(tag: string, className: string, textContent = ''): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent });
}
