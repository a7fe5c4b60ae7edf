import type { CallOutcome, Transcript } from '../../run/types.js';
import { parseLiteral, toText, valueIn } from '../../shared/literals.js';
import { count, isText, oneLine } from '../../shared/text.js';
import type { Call } from '../../suite/scenario.js';
import type { Description } from '../explainer.js';
import { nearMiss, showDifference } from './difference.js';
import type { Demand, Mismatch, TextMismatch } from './mismatch.js';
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

export function describeMismatch(mismatch: Mismatch, transcript: Transcript, demand: Demand): Description {
  const { call } = demand.input;
  const subject = call === undefined ? 'The program' : shortened(call.text);
  switch (mismatch.kind) {
    case 'text':
      return describeText(mismatch, subject, demand);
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
      return describeArgument(mismatch, subject, demand);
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
  if ((actual ?? 'None') === 'None')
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
  { input, leniency }: Demand,
): Description {
  const args = input.call?.args ?? [];
  const [given] = args.slice(position - 1).map(toText);
  const isAsGiven = (value: string): boolean => isSameValue(given ?? '', value, leniency);
  const message = `After ${call}, ${args.length === 1 ? 'its argument' : `argument ${position}`} is ${shortened(actual)}; it should be ${shortened(expected)}.`;
  if (isAsGiven(expected)) return { message, hint: 'With these values, the function must leave it as it is.' };
  return { message, hint: isAsGiven(actual) ? `Your function leaves it as it was. ${BY_HAND}` : BY_HAND };
}

function describeText(mismatch: TextMismatch, subject: string, { input, answer }: Demand): Description {
  const { place, expected, actual, expectedAt, actualAt, leniency } = mismatch;
  const name = nameOfPlace(mismatch);
  const title = name.charAt(0).toUpperCase() + name.slice(1) + (input.call === undefined ? '' : ` of ${subject}`);
  if (place === 'stdout' && answer.stderr?.trim() && actual.slice(actualAt).includes(answer.stderr.trim()))
    return {
      message: `${subject} prints its error message with its ordinary output. It must go to standard error (stderr).`,
      hint: 'In C, use fprintf(stderr, ...); in C++, std::cerr; in Java, System.err; in Python, print(..., file=sys.stderr).',
    };
  if (actual === '') return { message: describeEmpty(mismatch, subject) };
  if (!isText(expected))
    return {
      message: `${title} ${describeBytes(mismatch)}.`,
      hint: 'This is binary data, so every byte must be right.',
    };
  const { line, column, ...lines } = showDifference(expected, actual, mismatch);
  const near = nearMiss(expected, actual, leniency);
  const isOver = (text: string, at: number): boolean => text.slice(at).trim() === '';
  if (near) return { ...near, message: `${title} is wrong from line ${line}, column ${column}. ${near.message}` };
  if (expected === '' && typeof place === 'string')
    return {
      message: `${subject} prints something${place === 'stderr' ? ` to ${name}` : ''}, but should print nothing${place === 'stderr' ? ' there' : ''}.`,
      hint: 'Take out any print that you added for your own testing.',
    };
  if (isOver(actual, actualAt))
    return { message: `${title} stops too soon, ${lines.actual === undefined ? 'before' : 'in'} line ${line}.` };
  if (isOver(expected, expectedAt))
    return { message: `${title} goes on after the expected one ends, in line ${line}.` };
  return { message: `${title} is wrong from line ${line}, column ${column}.` };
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
