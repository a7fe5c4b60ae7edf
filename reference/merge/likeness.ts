import { cellCount, directionOf, fromDigits, linesOf, range, sameCells, toDigits, valuesAt } from '../cells.js';
import type { Direction, MoveFeature, Random, Run, State } from '../game.js';
import { withPopulate } from '../protocol/invent.js';
import { LINE_RULES, mergeNeighbours, pack } from './line.js';
import { type MergeRules, winningTile } from './rules.js';

/** The pattern of each line, where on the board the change is, and which values merge. */
export function features(before: State, direction: Direction): MoveFeature[] {
  const lines = linesOf(before.shape, direction).map((line) => factsOf(valuesAt(before.board.cells, line)));
  const ofLines = lines.flatMap((line, index): MoveFeature[] =>
    line.changes ? [...line.features, { kind: 'place', id: `line ${index}` }] : line.features,
  );
  return [featureOfBoard(lines), ...ofLines].map(({ kind, id }) => ({ kind, id: `${direction} ${id}` }));
}

function featureOfBoard(lines: readonly LineFacts[]): MoveFeature {
  if (lines.some(({ slides }) => slides)) return { kind: 'slide', id: 'slides' };
  return { kind: 'no-slide', id: lines.some(({ changes }) => changes) ? 'only merges' : 'blocked' };
}

/** Raises or lowers all the tiles of a line together, so that every line keeps its pattern. */
export function revalued(rules: MergeRules, run: Run, random: Random): Run {
  const shape = rules.shape(run.setup.size);
  if (shape === undefined || run.setup.populate === undefined) return run;
  const cells = fromDigits(run.setup.populate);
  const direction = directionOf(run.keys.charAt(0)) ?? 'left';
  // Lines that are changed apart no longer fit together for a move across them, and with no move the pattern is the board's.
  const byLine = cells.length === cellCount(shape) && run.keys !== '' && (run.keys.length === 1 || random() % 2 === 0);
  const winning = winningTile(rules, shape);
  for (const group of byLine ? linesOf(shape, direction) : [range(cells.length)]) {
    const movable = group.filter((at) => (cells[at] ?? 0) > 0 && (cells[at] ?? 0) < winning);
    const tiles = valuesAt(cells, movable);
    if (tiles.length === 0) continue;
    const room = winning - 1 - (Math.max(...tiles) - Math.min(...tiles));
    const shift = 1 + (random() % room) - Math.min(...tiles);
    for (const at of movable) cells[at] = (cells[at] ?? 0) + shift;
  }
  return withPopulate(run, toDigits(cells));
}

interface LineFacts {
  changes: boolean;
  slides: boolean;
  features: MoveFeature[];
}

const MOST_LINES_KEPT = 50000;
const factsByLine = new Map<string, LineFacts>();

/** A pattern is like `aa_b+`: equal tiles share a letter, and `+` means that a second slide would merge again. */
function factsOf(line: readonly number[]): LineFacts {
  const known = factsByLine.get(toDigits(line));
  if (known !== undefined) return known;
  const packed = pack(line);
  const merged = mergeNeighbours(packed, LINE_RULES.combine);
  const slid = pack(merged);
  const tiles = [...new Set(packed)];
  const letters = line.map((cell) => (cell === 0 ? '_' : String.fromCharCode(97 + tiles.indexOf(cell)))).join('');
  const pattern = `pattern ${letters}${sameCells(mergeNeighbours(slid, LINE_RULES.combine), slid) ? '' : '+'}`;
  const made = merged.flatMap((tile, at): MoveFeature[] =>
    tile > (packed[at] ?? 0) ? [{ kind: 'value', id: `makes ${tile}` }] : [],
  );
  const facts: LineFacts = {
    changes: !sameCells(slid, line),
    slides: !sameCells(packed, line),
    features: packed[0] === 0 ? [] : [{ kind: 'pattern', id: pattern }, ...made],
  };
  if (factsByLine.size < MOST_LINES_KEPT) factsByLine.set(toDigits(line), facts);
  return facts;
}
