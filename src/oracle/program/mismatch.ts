import { maxBy } from 'es-toolkit';
import type { CallOutcome, Transcript } from '../../run/types.js';
import { toText } from '../../shared/literals.js';
import { isText } from '../../shared/text.js';
import type { Answer, Call, ProgramInput } from '../../suite/scenario.js';
import { answerOf, exited } from '../endings.js';
import type { Slip } from '../slips.js';
import type { UnmatchedLines } from './any-order.js';
import { unmatchedLines } from './any-order.js';
import { type Difference, findDifference, type Leniency } from './compare.js';
import { without } from './excerpt.js';
import { holdsPattern } from './patterns.js';
import { type AnswerLines, readingsOf } from './prompts.js';
import { isSameValue } from './values.js';

/** One case: what a program is given, what is right, and how near to that it must come. */
export interface CaseExpectation {
  input: ProgramInput;
  answer: Answer;
  leniency: Leniency;
  /** Those of all the cases, which are never taken for prompts. */
  answerLines: AnswerLines;
}

/** The first thing that a run has wrong, apart from how it ended. */
export type Mismatch =
  | TextMismatch
  | ({ kind: 'lines'; place: TextMismatch['place'] } & UnmatchedLines)
  | { kind: 'missing-file'; name: string }
  | { kind: 'pattern'; pattern: string }
  | { kind: 'checker'; reason: string }
  /** With no outcome, the program ended inside the function. */
  | { kind: 'not-returned'; outcome?: Exclude<CallOutcome, { kind: 'returned' }> }
  | { kind: 'returned'; expected: string; actual?: string }
  | { kind: 'argument'; position: number; expected: string; actual: string };

export interface TextMismatch extends Difference {
  kind: 'text';
  place: 'stdout' | 'stderr' | { file: string };
  expected: string;
  actual: string;
  leniency: Leniency;
  /** For standard output: where the difference stands among all that was printed, prompts included. */
  printedAt?: number;
}

const TO_THE_BYTE: Leniency = { exact: true, ignore: [] };

/** A whole run is one step, so it has at most one slip. */
export function slipsAgainst(expectation: CaseExpectation, transcript: Transcript | undefined): Slip[] {
  const place = { run: 0, index: 0, topics: [] };
  const isAnswerRight = transcript !== undefined && mismatchIn(transcript, expectation) === undefined;
  if (transcript === undefined || !exited(transcript))
    return [{ ...place, kind: 'stopped', when: isAnswerRight ? 'after-last-answer' : 'before-answer' }];
  if (!isAnswerRight) return [{ ...place, kind: 'wrong-output', detail: { kind: 'other' } }];
  // An error that is not caught may happen to give the right exit code.
  return transcript.uncaught || exitDiffers(transcript, expectation) ? [{ ...place, kind: 'wrong-exit' }] : [];
}

export function exitDiffers(transcript: Transcript, { answer, leniency }: CaseExpectation): boolean {
  return answer.exit !== answerOf(transcript).exit && !leniency.ignore.includes('exit_code');
}

export function mismatchIn(transcript: Transcript, expectation: CaseExpectation): Mismatch | undefined {
  const { input, answer, leniency } = expectation;
  return (
    (input.call && inCall(transcript, input.call, expectation)) ??
    inOutput(transcript, expectation) ??
    inFiles(transcript, expectation) ??
    (answer.stderr === undefined ? undefined : inText('stderr', answer.stderr, transcript.stderr, leniency))
  );
}

function inCall(
  { call: outcome, checked }: Transcript,
  { args }: Call,
  { answer, leniency }: CaseExpectation,
): Mismatch | undefined {
  if (outcome?.kind !== 'returned') return { kind: 'not-returned', outcome };
  if (checked !== undefined) return undefined;
  const { returns, changes = {} } = answer;
  if (returns !== undefined && !isSameValue(returns, outcome.value ?? 'None', leniency))
    return { kind: 'returned', expected: returns, actual: outcome.value };
  for (const [index, given] of args.entries()) {
    const [expected, actual] = [changes[index + 1], outcome.after[index] || toText(given)];
    if (expected !== undefined && !isSameValue(expected, actual, leniency))
      return { kind: 'argument', position: index + 1, expected, actual };
  }
  return undefined;
}

function inOutput(
  transcript: Transcript,
  { input, answer, leniency, answerLines }: CaseExpectation,
): Mismatch | undefined {
  const { stdout, stderr, checked } = transcript;
  const { matches, matchesStderr } = input;
  if (checked !== undefined) return checked.isRight ? undefined : { kind: 'checker', reason: checked.reason };
  // It is right if any reading of it is, and a report shows the one that is right for longest.
  const readings = leniency.ignore.includes('prompts')
    ? readingsOf(transcript, input.stdin, answerLines)
    : [without(stdout, [])];
  if (matches !== undefined) {
    // Which of the two streams came first is not known.
    const withStderr = matchesStderr ? [stdout + stderr, stderr + stdout] : [];
    const texts = [...readings.map(({ text }) => text), ...withStderr];
    return texts.some((text) => holdsPattern(text, matches, leniency))
      ? undefined
      : { kind: 'pattern', pattern: matches };
  }
  const mismatches = readings.map(({ text, wholeAt }) => {
    const found = inText('stdout', answer.stdout, text, leniency);
    return found?.kind === 'text' ? { ...found, printedAt: wholeAt(found.actualAt) } : found;
  });
  return mismatches.includes(undefined)
    ? undefined
    : maxBy(mismatches, (found) => (found?.kind === 'text' ? found.expectedAt : 0));
}

function inFiles({ writes = {} }: Transcript, { input, answer, leniency }: CaseExpectation): Mismatch | undefined {
  if (answer.writes === undefined || leniency.ignore.includes('files')) return undefined;
  const folder = new Map(Object.entries({ ...input.files, ...writes }));
  for (const [name, expected] of Object.entries(answer.writes)) {
    const actual = folder.get(name);
    const found =
      actual === undefined
        ? ({ kind: 'missing-file', name } as const)
        : inText({ file: name }, expected, actual, leniency);
    if (found !== undefined) return found;
  }
  return undefined;
}

function inText(
  place: TextMismatch['place'],
  expected: string,
  actual: string,
  forText: Leniency,
): Mismatch | undefined {
  if (expected === actual) return undefined;
  const leniency = isText(expected) ? forText : TO_THE_BYTE;
  if (leniency.ignore.includes('order') && actual !== '') {
    const unmatched = unmatchedLines(expected, actual, leniency);
    return unmatched && { kind: 'lines', place, ...unmatched };
  }
  const difference = findDifference(expected, actual, leniency);
  if (difference === undefined) return undefined;
  // A space that one text has at the end of a line, and the other in the middle, is not where they part.
  let { expectedAt, actualAt } = difference;
  while (expected[expectedAt] === ' ' && actual[actualAt] === ' ')
    [expectedAt, actualAt] = [expectedAt + 1, actualAt + 1];
  return { kind: 'text', place, expected, actual, leniency, expectedAt, actualAt };
}
