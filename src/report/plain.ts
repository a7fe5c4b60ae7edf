import { sumBy } from 'es-toolkit';
import pc from 'picocolors';
import wordWrap from 'word-wrap';
import type { Display } from '../../reference/game.js';
import type { CaseResult, Example, Finding, Location, Result, Warning } from '../shapes/result.js';
import { count } from '../shared/text.js';
import { describeKey, type Panel, panelsAt, type Tile } from './boards.js';
import { blocksOf } from './difference.js';
import { aboutFunctions, codeAt, placeOf, styleCommand, WHERE_TO_LOOK } from './places.js';

export type Colours = ReturnType<typeof pc.createColors>;

export const NO_COLOURS: Colours = pc.createColors(false);
const WIDTH = 100;
const GAP = '    ';

export function findingLines(
  finding: Finding,
  { display, sources }: Pick<Result, 'display' | 'sources'>,
  colours = NO_COLOURS,
  isVerbose = false,
): string[] {
  const { message, log, example, locations = [], functions, warnings, hint } = finding;
  if (finding.isUnwritten) {
    const starts = locations.map((location) => `Start at ${placeWithCode(location, sources, colours)}`);
    return [...wrap(message).map(colours.bold), ...starts];
  }
  return [
    ...wrap(message).map(colours.bold),
    ...(log ? ['', ...indent(log.split('\n')), ''] : []),
    ...(example ? exampleLines(example, display, colours) : []),
    ...(log ? [] : locationLines(isVerbose ? locations.map(withEvidence) : locations, sources, colours)),
    ...(functions ? [`${WHERE_TO_LOOK}:`, ...indent(wrap(aboutFunctions(functions), WIDTH - 6))] : []),
    ...(warnings ? ['The compiler warns:', ...indent(warnings.flatMap(warningLines))] : []),
    ...(hint ? wrap(`Hint: ${hint}`) : []),
    ...(example ? [tryLine(example, colours)] : []),
  ];
}

function withEvidence(location: Location): Location {
  return location.evidence ? { ...location, message: `${location.message} ${location.evidence}` } : location;
}

function tryLine({ command }: Example, colours: Colours): string {
  return `Try it: ${colours.cyan(command)}`;
}

export function styleLines(result: Result): string[] {
  const { styleRemarks } = result;
  if (styleRemarks === undefined) return [];
  if (styleRemarks === 0) return ['Style: no remarks.'];
  return [
    `Style: ${count(styleRemarks, 'remark')}, not counted in this mark. To read them, run: ${styleCommand(result)}`,
  ];
}

export function warningLines({ file, line, message }: Warning): string[] {
  return wrap(`${file}:${line}: ${message}`, WIDTH - 8).map((text, index) => (index === 0 ? text : `    ${text}`));
}

function locationLines(locations: readonly Location[], sources: Result['sources'], colours: Colours): string[] {
  const lines = locations.flatMap((location, index) => [
    placeWithCode(location, sources, colours),
    ...(location.message === locations[index - 1]?.message
      ? []
      : indent(wrap(location.message, WIDTH - 10).map(colours.dim), '    ')),
  ]);
  return lines.length === 0 ? [] : [`${WHERE_TO_LOOK}:`, ...indent(lines)];
}

function placeWithCode(location: Location, sources: Result['sources'], colours: Colours): string {
  const code = codeAt(sources, location)?.slice(0, WIDTH);
  return colours.cyan(placeOf(location)) + (code ? `:  ${code}` : '');
}

export function caseLines(result: CaseResult, display: Display, colours = NO_COLOURS): string[] {
  return [
    ...wrap(result.message ?? ''),
    ...(result.example ? exampleLines(result.example, display, colours) : []),
    ...(result.diff ? indent(result.diff.split('\n')) : []),
    ...(result.hint ? wrap(`Hint: ${result.hint}`) : []),
    ...(result.example ? [tryLine(result.example, colours)] : []),
  ];
}

export function indent(lines: readonly string[], margin = '  '): string[] {
  return lines.map((line) => (line === '' ? line : margin + line));
}

export function wrap(text: string, width: number = WIDTH - 3): string[] {
  return text.split('\n').flatMap((line) => wordWrap(line.trim(), { width, indent: '', trim: true }).split('\n'));
}

function exampleLines(example: Example, display: Display, colours: Colours): string[] {
  const { replay, stderr } = example;
  const blocks = blocksOf(example).flatMap(({ title, lines }) => [`${title}:`, ...indent(lines)]);
  const step = replay?.steps[replay.difference];
  // Three boards that are all the same would say nothing about a crash at the end.
  const isRightToTheEnd = step?.action === 'quit' && step.actual === step.expected;
  const drawn = replay && step && !isRightToTheEnd && (step.actual !== undefined || replay.difference > 0);
  const boards = drawn ? sideBySide(panelsAt(replay, replay.difference, display), colours) : [];
  const legend = [
    step?.wrongCells.length && 'wrong cells in [brackets]',
    step?.newCells?.length && 'a + on the new tile',
  ];
  const marks = legend.some((part) => part) ? `, with ${legend.filter((part) => part).join(' and ')}` : '';
  return [
    ...(drawn ? ['', `${describeKey(step)}${marks}:`, ...indent(boards), ''] : []),
    ...(isRightToTheEnd ? ['The boards are right. It goes wrong when the game ends.'] : []),
    ...(blocks.length > 0 ? ['', ...blocks, ''] : []),
    ...(stderr ? ['The program also printed this to stderr:', ...indent(stderr.split('\n').slice(0, 8))] : []),
  ];
}

function sideBySide(panels: readonly Panel[], colours: Colours): string[] {
  const cellWidth = Math.max(1, ...panels.flatMap(({ rows }) => rows.flat().map(({ label }) => label.length))) + 2;
  const drawTile = ({ label, wrong }: Tile): string => {
    const text = (wrong ? `[${label || '.'}]` : `${label || '.'} `).padStart(cellWidth);
    return wrong ? colours.red(text) : label === '' ? colours.dim(text) : text;
  };
  const blocks = panels.map(({ title, rows, captions }) => {
    const gridWidth = cellWidth * (rows[0]?.length ?? 0);
    const notes = captions.flatMap((caption) => wrap(caption, Math.max(gridWidth, 24)));
    const width = Math.max(gridWidth, ...[title, ...notes].map((text) => text.length + 1));
    const label = (text: string): string => ` ${text}`.padEnd(width);
    const grid = rows.map((row) => row.map(drawTile).join('') + ' '.repeat(width - gridWidth));
    return { width, lines: [label(title), ...grid, ...notes.map(label)] };
  });
  if (sumBy(blocks, ({ width }) => width + GAP.length) > WIDTH + 20) {
    return blocks.flatMap(({ lines }) => lines.map((line) => line.trimEnd()));
  }
  return Array.from({ length: Math.max(...blocks.map(({ lines }) => lines.length)) }, (_, row) =>
    blocks
      .map(({ width, lines }) => lines[row] ?? ' '.repeat(width))
      .join(GAP)
      .trimEnd(),
  );
}
