import { upperFirst } from 'es-toolkit';
import { LANGUAGES } from '../../languages/index.js';
import type { CallOutcome, Transcript } from '../../run/types.js';
import { isNoValue, parseLiteral, toText, valueIn } from '../../shared/literals.js';
import { count, isText, oneLine } from '../../shared/text.js';
import type { Call } from '../../suite/scenario.js';
import type { Description } from '../explainer.js';
import { type NearMiss, nearMissesIn, showDifference } from './difference.js';
import type { CaseExpectation, Mismatch, TextMismatch } from './mismatch.js';
import { isSameValue } from './values.js';

const VALUE_SHOWN = 200;
const BY_HAND = 'Follow your function by hand with these values.';
const KINDS = {
  number: 'a number',
  text: 'a string',
  word: 'a word',
  list: 'a list',
  tuple: 'a tuple',
  set: 'a set',
  dict: 'a dictionary',
};

export function describeMismatch(
  mismatch: Mismatch,
  transcript: Transcript,
  expectation: CaseExpectation,
  isExitWrong: boolean,
): Description {
  const { call } = expectation.input;
  const subject = call === undefined ? 'The program' : shortened(call.text);
  switch (mismatch.kind) {
    case 'text':
      return describeText(mismatch, subject, expectation, isExitWrong);
    case 'missing-file':
      return {
        fault: 'missing-file',
        message: `${subject} does not write the file ${oneLine(mismatch.name)}.`,
        hint: 'Check the name of the file, and its capitals. It must be in the folder where the program runs, with no path in front.',
      };
    case 'pattern':
      return {
        message: `${transcript.stdout === '' ? `${subject} prints nothing. The output` : 'The output does not have the right form. It'} must ${asked(mismatch.pattern)}`,
        hint: 'Compare your output with the examples in the task.',
      };
    case 'checker':
      return {
        message: `${call === undefined ? 'The output' : `The answer of ${subject}`} is wrong${mismatch.reason === '' ? '.' : `: ${mismatch.reason.replace(/[^.!?]$/, '$&.')}`}`,
        hint: 'More than one answer can be right. Check yours against each rule in the task.',
      };
    case 'not-returned':
      if (call === undefined) throw new RangeError('Only a call can fail to return.');
      return describeNoReturn(call, mismatch.outcome);
    case 'returned':
      return describeReturned(mismatch, subject, transcript);
    case 'argument':
      return describeArgument(mismatch, subject, expectation);
  }
}

export function describeNoReturn({ name, text, args }: Call, outcome: CallOutcome | undefined): Description {
  const asInTask = 'The first line of the function must be just as the task gives it.';
  switch (outcome?.kind) {
    case 'missing':
      return {
        message: `There is no function called ${name}.`,
        hint: 'If you have written it, check the spelling of its name, and its capitals.',
      };
    case 'wrong-count':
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
      return {
        message: `${shortened(text)} ends the whole program, and does not return.`,
        hint: 'Use return, and not exit.',
      };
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
): Description {
  const message = `${call} returned ${actual === undefined ? 'nothing' : shortened(actual)}; it should return ${shortened(expected)}.`;
  const [right, yours] = [valueIn(expected), valueIn(actual ?? 'None')];
  if (isNoValue(actual))
    return {
      message,
      hint:
        stdout === ''
          ? 'Every way through the function must end with return and a value.'
          : 'To print a value is not to return it. Use return.',
    };
  // What is no literal is an object of some class, and not a string.
  const areLiterals = [expected, actual ?? ''].every(parseLiteral);
  const isOtherKind = areLiterals && yours.kind !== right.kind && ![yours.kind, right.kind].includes('word');
  return {
    message,
    hint: isOtherKind ? `Your function returns ${KINDS[yours.kind]}, and the answer is ${KINDS[right.kind]}.` : BY_HAND,
  };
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
  return { message, hint: isAsGiven(actual) ? `Your function leaves it as it was. ${BY_HAND}` : BY_HAND };
}

function describeText(
  mismatch: TextMismatch,
  subject: string,
  expectation: CaseExpectation,
  isExitWrong: boolean,
): Description {
  const { place, expected, actual, expectedAt, actualAt } = mismatch;
  const title = upperFirst(nameOfPlace(mismatch)) + (expectation.input.call === undefined ? '' : ` of ${subject}`);
  const errorMessage = expectation.answer.stderr?.trim();
  if (place === 'stdout' && errorMessage && actual.slice(actualAt).includes(errorMessage))
    return {
      message: `${subject} prints its error message with its ordinary output. It must go to standard error (stderr).`,
      hint: `${upperFirst(LANGUAGES.map(({ name, printsError }) => `in ${name}, ${printsError}`).join('; '))}.`,
    };
  if (actual === '') return { message: describeEmpty(mismatch, subject) };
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
  return {
    message: `${subject} prints something${to}, but should print nothing${there}.`,
    hint: 'Take out any print that you added for your own testing.',
  };
}

function describeEmpty(mismatch: TextMismatch, subject: string): string {
  const { place, leniency } = mismatch;
  if (place === 'stdout')
    return `${subject} prints ${leniency.ignore.includes('prompts') ? 'no answer after it reads its input' : 'nothing'}.`;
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
