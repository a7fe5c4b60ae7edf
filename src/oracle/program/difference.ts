import type { OutputDifference } from '../../shapes/result.js';
import { showBytes } from '../../shared/text.js';
import type { Description } from '../explainer.js';
import { type Difference, findDifference, type Leniency } from './compare.js';

const SHOWN = { before: 30, after: 44, lines: 2 };
const SIGNS: Readonly<Record<string, string>> = { ' ': '\u00b7', '\t': '\u2192', '\r': '\\r', '\n': '\u21b5' };

interface NearMiss extends Required<Description> {
  forgiving(leniency: Leniency): Leniency;
}

const NEAR_MISSES: readonly NearMiss[] = [
  {
    fault: 'spacing',
    message: 'spacing',
    hint: 'Compare each space and line end with the expected output.',
    forgiving: (leniency) => ({ ...leniency, exact: false, ignore: [...leniency.ignore, 'white_space'] }),
  },
  {
    fault: 'letter-case',
    message: 'the use of capital letters',
    hint: 'Capitals and small letters must be as in the expected output.',
    forgiving: (leniency) => ({ ...leniency, ignore: [...leniency.ignore, 'case'] }),
  },
  {
    fault: 'number-format',
    message: 'the format of a number',
    hint: 'Check how many digits you print, before the point and after it.',
    forgiving: (leniency) => ({ ...leniency, tolerance: leniency.tolerance ?? 0, rounds: true }),
  },
];

/** Says so when all that differs is spacing, case or the format of numbers. */
export function nearMiss(expected: string, actual: string, leniency: Leniency): Description | undefined {
  if (findDifference(withPlainZeros(expected), withPlainZeros(actual), leniency) === undefined)
    return {
      fault: 'zero-sign',
      message: 'Only the minus sign in front of a zero differs.',
      hint: 'A very small negative number prints as -0.00, and so does 0.0 with its sign changed.',
    };
  const explains = (misses: readonly NearMiss[]): boolean =>
    findDifference(
      expected,
      actual,
      misses.reduce((lenient, { forgiving }) => forgiving(lenient), leniency),
    ) === undefined;
  const alone = NEAR_MISSES.find((miss) => explains([miss]));
  const needed = alone
    ? [alone]
    : explains(NEAR_MISSES)
      ? NEAR_MISSES.filter((miss) => !explains(NEAR_MISSES.filter((other) => other !== miss)))
      : [];
  const [first] = needed;
  return (
    first && {
      fault: first.fault,
      message: `Only ${needed.map(({ message }) => message).join(' and ')} ${needed.length > 1 ? 'differ' : 'differs'}.`,
      hint: needed.map(({ hint }) => hint).join(' '),
    }
  );
}

function withPlainZeros(text: string): string {
  return text.replace(/-(?=0\.0+(?!\d))/g, '');
}

/** The two lines in which the outputs part, with nothing in them left invisible. */
export function showDifference(
  expected: string,
  actual: string,
  { expectedAt, actualAt }: Difference,
): OutputDifference {
  const earlier = actual.slice(0, actualAt).split('\n');
  const start = earlier.pop() ?? '';
  const lineOf = (text: string, at: number): { shown?: string; caret: number } => {
    const lead = text.slice(at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1, at);
    const rest = /^[^\n]*\n?/.exec(text.slice(at, at + SHOWN.after + 1))?.[0] ?? '';
    const head = (lead.length > SHOWN.before ? '...' : '') + signed(lead.slice(-SHOWN.before));
    const tail = signed(rest.slice(0, SHOWN.after)) + (rest.length > SHOWN.after ? '...' : '');
    return { shown: head + tail || undefined, caret: [...head].length };
  };
  const [right, yours] = [lineOf(expected, expectedAt), lineOf(actual, actualAt)];
  return {
    line: earlier.length + 1,
    column: [...Buffer.from(start, 'latin1').toString()].length + 1,
    before: earlier.slice(-SHOWN.lines).map((line) => showBytes(line.replace(/\r$/, ''), SHOWN.before + SHOWN.after)),
    expected: right.shown,
    actual: yours.shown,
    caret: yours.caret,
  };
}

function signed(bytes: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return bytes
    .split(/([ \t\r\n])/)
    .map(
      (piece) =>
        SIGNS[piece.length === 1 ? piece : ''] ?? showBytes(piece, piece.length).replace(/[\p{Z}\p{Cf}]/gu, escaped),
    )
    .join('');
}
