import { compact, upperFirst } from 'es-toolkit';
import type { Language } from '../../languages/language.js';
import type { CallOutcome, Transcript } from '../../run/types.js';
import { isNoValue, parseLiteral, toText, valueIn } from '../../shared/literals.js';
import { count, isText, oneLine, showBytes, textOf } from '../../shared/text.js';
import type { Call } from '../../suite/scenario.js';
import type { Description } from '../explainer.js';
import { type NearMiss, nearMissesIn, showDifference } from './difference.js';
import type { CaseExpectation, Mismatch, TextMismatch } from './mismatch.js';
import { isSameValue } from './values.js';

const VALUE_SHOWN = 200;

/** `language` is the student's, where it is known. */
export function describeMismatch(
  mismatch: Mismatch,
  transcript: Transcript,
  expectation: CaseExpectation,
  isExitWrong: boolean,
  language?: Language,
): Description {
  const { call } = expectation.input;
  const subject = call === undefined ? 'The program' : shortened(call.text);
  switch (mismatch.kind) {
    case 'text':
      if (isErrorMisplaced(mismatch, expectation))
        return {
          message: `${subject} prints its error message with its ordinary output. It must go to standard error (stderr).`,
          hint: language?.printsError && `Use ${language.printsError}.`,
        };
      if (mismatch.actual === '') return { message: describeEmpty(mismatch, subject, transcript) };
      return describeText(mismatch, subject, expectation, isExitWrong);
    case 'lines':
      return { message: describeLines(mismatch) };
    case 'missing-file':
      return { fault: 'missing-file', message: `${subject} does not write the file ${oneLine(mismatch.name)}.` };
    case 'pattern': {
      const opening =
        transcript.stdout === ''
          ? `${subject} prints ${nothing(transcript)}. The output`
          : 'The output does not have the right form. It';
      return { message: `${opening} must ${asked(mismatch.pattern)}` };
    }
    case 'checker':
      return {
        message: `${call === undefined ? 'The output' : `The answer of ${subject}`} is wrong${mismatch.reason === '' ? '.' : `: ${mismatch.reason.replace(/[^.!?]$/, '$&.')}`}`,
      };
    case 'not-returned':
      if (call === undefined) throw new RangeError('Only a call can fail to return.');
      return describeNoReturn(call, mismatch.outcome);
    case 'returned':
      return describeReturned(mismatch, subject, transcript, expectation);
    case 'argument':
      return describeArgument(mismatch, subject, expectation);
  }
}

function describeLines({ place, missing, extra }: Extract<Mismatch, { kind: 'lines' }>): string {
  const quoted = (line: string): string => `"${showBytes(line, VALUE_SHOWN)}"`;
  const faults = compact([
    missing !== undefined && `one line ${quoted(missing)} too few`,
    extra !== undefined && `one line ${quoted(extra)} too many`,
  ]).map((fault) => `at least ${fault}`);
  const subject =
    typeof place === 'string' ? { stdout: 'output', stderr: 'standard error' }[place] : `file ${oneLine(place.file)}`;
  return `The lines may come in any order, but the ${subject} has ${faults.join(', and ')}.`;
}

export function describeNoReturn({ name, text, args }: Call, outcome: CallOutcome | undefined): Description {
  const asInTask = 'The first line of the function must be just as the task gives it.';
  switch (outcome?.kind) {
    case 'missing':
      return { message: `grade finds no function called ${name}.` };
    case 'wrong-count':
      // The count leaves out parameters that can only be given by name.
      if (outcome.parameters === args.length)
        return { message: `The parameters of ${name} do not fit the call ${shortened(text)}.`, hint: asInTask };
      return {
        message: `${name} has ${count(outcome.parameters, 'parameter')}, but ${shortened(text)} gives it ${count(args.length, 'value')}.`,
        hint: asInTask,
      };
    case 'wrong-type': {
      const what =
        outcome.position === 0
          ? `The type that ${name} returns`
          : `The type of parameter ${outcome.position} of ${name}`;
      return { message: `${what} does not fit the call ${shortened(text)}.`, hint: asInTask };
    }
    default:
      return { message: `The program ends before ${shortened(text)} returns.` };
  }
}

/** What a report calls the text that is wrong. */
export function nameOfPlace({ place, leniency }: TextMismatch): string {
  if (place === 'stdout')
    return leniency.ignore.includes('prompts') ? 'the output (without its prompts)' : 'the output';
  return place === 'stderr' ? 'standard error (stderr)' : `the file ${oneLine(place.file)}`;
}

export function shortened(text: string): string {
  return oneLine(text.length > VALUE_SHOWN ? `${text.slice(0, VALUE_SHOWN)}...` : text);
}

function describeReturned(
  { expected, actual }: Extract<Mismatch, { kind: 'returned' }>,
  call: string,
  { stdout }: Transcript,
  { answer, leniency }: CaseExpectation,
): Description {
  const message = `${call} returned ${actual === undefined ? 'nothing' : shortened(actual)}; it should return ${shortened(expected)}.`;
  const printed = textOf(stdout).trim();
  if (isNoValue(actual) && answer.stdout === '' && printed !== '' && isSameValue(expected, printed, leniency))
    return { message, hint: 'Your function prints the right value. To print a value is not to return it.' };
  const yours = parseLiteral(actual ?? '');
  const isQuoted =
    yours?.kind === 'text' && valueIn(expected).kind === 'number' && isSameValue(expected, yours.text, leniency);
  return isQuoted ? { message, hint: 'Your function returns a string, and the answer is a number.' } : { message };
}

function describeArgument(
  { position, expected, actual }: Extract<Mismatch, { kind: 'argument' }>,
  call: string,
  { input, leniency }: CaseExpectation,
): Description {
  const args = input.call?.args ?? [];
  const [given] = args.slice(position - 1).map(toText);
  const isAsGiven = (value: string): boolean => isSameValue(given ?? '', value, leniency);
  const message = `After ${call}, ${args.length === 1 ? 'its argument' : `argument ${position}`} is ${shortened(actual)}; it should be ${shortened(expected)}.`;
  if (isAsGiven(expected)) return { message, hint: 'With these values, the function must leave it as it is.' };
  return { message, hint: isAsGiven(actual) ? 'Your function leaves it as it was.' : undefined };
}

function isErrorMisplaced({ place, expected, actual, actualAt }: TextMismatch, { answer }: CaseExpectation): boolean {
  const error = answer.stderr?.trim() ?? '';
  return place === 'stdout' && !expected.includes(error) && actual.slice(actualAt).includes(error);
}

function describeText(
  mismatch: TextMismatch,
  subject: string,
  expectation: CaseExpectation,
  isExitWrong: boolean,
): Description {
  const { place, expected, actual, expectedAt, actualAt } = mismatch;
  const title = upperFirst(nameOfPlace(mismatch)) + (expectation.input.call === undefined ? '' : ` of ${subject}`);
  if (!isText(expected))
    return {
      message: `${title} ${describeBytes(mismatch)}.`,
      hint: 'This is binary data, so every byte must be right.',
    };
  const { line, column, ...lines } = showDifference(expected, actual, mismatch);
  const opening = `${title} is wrong from line ${line}, column ${column}.`;
  const misses = nearMissesIn(mismatch);
  if (misses.length > 0) return describeNearMisses(misses, opening, isExitWrong);
  if (expected === '' && typeof place === 'string') return describeUnwanted(mismatch, subject);
  if (actual.slice(actualAt).trim() === '')
    return { message: `${title} stops too soon, ${lines.actual === undefined ? 'before' : 'in'} line ${line}.` };
  if (expected.slice(expectedAt).trim() === '')
    return { message: `${title} goes on after the expected one ends, in line ${line}.` };
  return { message: opening };
}

function describeNearMisses(misses: readonly NearMiss[], opening: string, isExitWrong: boolean): Description {
  const subjects = misses.map(({ subject }) => subject).join(' and ');
  return {
    fault: misses[0]?.fault,
    message: `${opening} ${isExitWrong ? 'In it, only' : 'Only'} ${subjects} ${misses.length > 1 ? 'differ' : 'differs'}.`,
    hint: misses.map(({ hint }) => hint).join(' '),
  };
}

function describeUnwanted(mismatch: TextMismatch, subject: string): Description {
  const [to, there] = mismatch.place === 'stderr' ? [` to ${nameOfPlace(mismatch)}`, ' there'] : ['', ''];
  return { message: `${subject} prints something${to}, but should print nothing${there}.` };
}

function nothing({ stderr }: Transcript): string {
  return stderr === '' ? 'nothing' : 'nothing to standard output';
}

function describeEmpty(mismatch: TextMismatch, subject: string, transcript: Transcript): string {
  const { place } = mismatch;
  if (place === 'stdout')
    return `${subject} prints ${transcript.stdout === '' ? nothing(transcript) : 'no answer after it reads its input'}.`;
  return place === 'stderr'
    ? `${subject} prints nothing to ${nameOfPlace(mismatch)}.`
    : `${subject} leaves ${nameOfPlace(mismatch)} empty.`;
}

function describeBytes({ expected, actual }: TextMismatch): string {
  const at = [...expected].findIndex((byte, index) => byte !== actual[index]);
  if (at < 0 || at === actual.length) return `has ${count(actual.length, 'byte')}; it should have ${expected.length}`;
  const hex = (bytes: string): string => `0x${bytes.charCodeAt(at).toString(16).padStart(2, '0')}`;
  return `has ${hex(actual)} as byte ${at + 1}; it should have ${hex(expected)}`;
}

/** A pattern that is only escaped text is shown as that text. */
function asked(pattern: string): string {
  const isPlain = /^([^\\^$.*+?()[\]{}|]|\\\W)*$/.test(pattern);
  return isPlain
    ? `contain "${shortened(pattern.replace(/\\(\W)/g, '$1'))}".`
    : `match the regular expression /${shortened(pattern)}/.`;
}
