import { without } from 'es-toolkit';
import type { OutputDifference } from '../../shapes/result.js';
import { showBytes } from '../../shared/text.js';
import { type Difference, findDifference, type Leniency } from './compare.js';
import type { TextMismatch } from './mismatch.js';

const SHOWN = { before: 30, after: 44, lines: 2 };
const SIGNS: Readonly<Record<string, string>> = { ' ': '\u00b7', '\t': '\u2192', '\r': '\\r', '\n': '\u21b5' };

/** A way in which output can differ that leaves its values right. */
export interface NearMiss {
  fault: string;
  /** What differs, for a sentence. */
  subject: string;
  hint: string;
}

const ZERO_SIGN: NearMiss = {
  fault: 'zero-sign',
  subject: 'the minus sign in front of a zero',
  hint: 'A very small negative number prints as -0.00, and so does 0.0 with its sign changed.',
};

const NEAR_MISSES: readonly (NearMiss & { forgiving(leniency: Leniency): Leniency })[] = [
  {
    fault: 'spacing',
    subject: 'spacing',
    hint: 'Compare each space and line end with the expected output.',
    forgiving: (leniency) => ({ ...leniency, exact: false, ignore: [...leniency.ignore, 'white_space'] }),
  },
  {
    fault: 'letter-case',
    subject: 'the use of capital letters',
    hint: 'Capitals and small letters must be as in the expected output.',
    forgiving: (leniency) => ({ ...leniency, ignore: [...leniency.ignore, 'case'] }),
  },
  {
    fault: 'number-format',
    subject: 'the format of a number',
    hint: 'Check how many digits you print, before the point and after it.',
    forgiving: (leniency) => ({ ...leniency, tolerance: leniency.tolerance ?? 0, rounds: true }),
  },
];

/** The near misses that together account for all that differs. None if more differs than that. */
export function nearMissesIn({ expected, actual, leniency }: TextMismatch): NearMiss[] {
  if (findDifference(withPlainZeros(expected), withPlainZeros(actual), leniency) === undefined) return [ZERO_SIGN];
  const explains = (misses: typeof NEAR_MISSES): boolean => {
    const lenient = misses.reduce((soFar, { forgiving }) => forgiving(soFar), leniency);
    return findDifference(expected, actual, lenient) === undefined;
  };
  const alone = NEAR_MISSES.find((miss) => explains([miss]));
  if (alone !== undefined) return [alone];
  return explains(NEAR_MISSES) ? NEAR_MISSES.filter((miss) => !explains(without(NEAR_MISSES, miss))) : [];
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
