import type { Display } from '../../reference/game.js';
import { splitFrame } from '../../reference/protocol/frames.js';
import type { CaseResult, Replay, ReplayStep, Result } from '../shapes/result.js';
import { isFailure } from '../shapes/result.js';

export interface Tile {
  digit: string;
  label: string;
  wrong: boolean;
}

export interface Panel {
  title: string;
  rows: Tile[][];
  /** The fields after the cells, and what else must be on the board. */
  captions: string[];
}

/** The board before the key, the board that should follow, and the program's own. */
export function panelsAt(replay: Replay, index: number, display: Display): Panel[] {
  const step = replay.steps[index];
  if (step === undefined) return [];
  const before = replay.steps[index - 1]?.actual;
  const isNew = (digit: string, cell: number): boolean =>
    step.newCells?.includes(cell) === true && digit === step.actual?.[cell];
  const panel = (title: string, frame: string | undefined, other?: string): Panel => {
    const [digits, ...values] = splitFrame(frame ?? '');
    const otherValues = other === undefined ? values : splitFrame(other).slice(1);
    const tiles = [...digits].map((digit, cell) => ({
      digit,
      label: (title !== 'before' && isNew(digit, cell) ? '+' : '') + (display.labels[digit] ?? `${digit}?`),
      wrong: other !== undefined && step.wrongCells.includes(cell),
    }));
    const rows = Array.from({ length: tiles.length / replay.columns }, (_, row) =>
      tiles.slice(row * replay.columns, (row + 1) * replay.columns),
    );
    const captions = values.map(
      (value, at) => `${display.fields[at]} ${value === otherValues[at] ? value : `[${value}]`}`,
    );
    return { title, rows, captions: frame === undefined ? ['nothing printed'] : captions };
  };
  const expected = panel('expected', step.expected);
  if (step.plus !== undefined) expected.captions.unshift(`+ ${step.plus}`);
  return [
    ...(before === undefined ? [] : [panel('before', before)]),
    expected,
    panel('yours', step.actual, step.expected),
  ];
}

export function describeKey({ key, action }: ReplayStep): string {
  return key === '' ? 'At the start' : `After key ${key === ' ' ? 'space' : key} (${action})`;
}

export function failedCases(result: Result): CaseResult[] {
  return result.cases.filter(({ verdict }) => isFailure(verdict));
}

/** Such as "12 of 14 passed, 2 not counted". */
export function tallyOf(result: Result, part: string): string {
  const cases = result.cases.filter((one) => one.part === part);
  const passed = cases.filter(({ verdict }) => verdict === 'passed').length;
  const failed = cases.filter(({ verdict }) => isFailure(verdict)).length;
  const uncounted = cases.length - passed - failed;
  const partly = cases.filter(({ rule, score }) => rule === 'memory' && score > 0).length;
  const kept = partly > 0 ? `, ${partly} failed but kept some marks` : '';
  return `${passed} of ${passed + failed} passed${kept}${uncounted > 0 ? `, ${uncounted} not counted` : ''}`;
}
