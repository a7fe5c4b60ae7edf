import type { UncaughtError } from '../run/types.js';
import { oneLine, showBytes } from '../shared/text.js';
import { written } from './describe-ending.js';
import type { Description } from './explainer.js';

const DETAIL_SHOWN = 200;
const DOES_NOT_PARSE = /^(Syntax|Indentation|Tab)Error$/;

/** By the error's name, in Python and in Java. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [
    /^(Indentation|Tab)Error$/,
    'All the lines of one block must start with the same number of spaces. Do not mix tabs and spaces.',
  ],
  [/^SyntaxError$/, 'Look for a missing :, bracket or quote, on this line or on the one before it.'],
  [/^NameError$/, 'Check the spelling of the name, and that it gets a value before this line runs.'],
  [/^UnboundLocalError$/, 'The variable is used before it gets a value in this function.'],
  [/^TypeError$/, 'Check the type of each value on this line. For example, input() always gives a string.'],
  [
    /^(ValueError|NumberFormatException|InputMismatchException)$/,
    'Compare what this line expects with the input of the example.',
  ],
  [
    /^IndexError$|IndexOutOfBounds/,
    'The first index is 0, and the last is one less than the length. Check the index, and the length.',
  ],
  [/^KeyError$/, 'The dictionary does not have this key yet.'],
  [/^AttributeError$/, 'Check the spelling after the dot, and what kind of value stands before the dot.'],
  [/^(ZeroDivisionError|ArithmeticException)$/, 'Look for a / or a % whose right side can be 0.'],
  [
    /^(EOFError|NoSuchElementException)$/,
    'The program tries to read more than the input holds. Count how often it reads.',
  ],
  [/^(RecursionError|StackOverflowError)$/, 'Look for a function that calls itself with no way to stop.'],
  [/^NullPointerException$/, 'Something on this line is null. Find where it should get its value.'],
  [/^ConcurrentModificationException$/, 'A list is changed while a loop is going through it.'],
  [
    /^(ModuleNotFound|Import)Error$/,
    'Check the spelling of the import. Use only your own files and the standard library.',
  ],
  [/^(FileNotFound|NoSuchFile)/, 'Check the name of the file, and what the program does when the file is not there.'],
];

export function describeUncaught({ name, detail, at, needsWindow }: UncaughtError): Description {
  if (needsWindow)
    return {
      fault: 'opens-window',
      message: 'The program tries to open a window, but the grader can only read text.',
      hint: 'The program must read from standard input and print to standard output, as the handout describes.',
    };
  if (name === 'NoMain')
    return {
      fault: 'uncaught-error',
      message: `Java cannot start the program. It says "${oneLine(showBytes(detail, DETAIL_SHOWN))}".`,
      hint: 'The class that has the name of the file needs this method: public static void main(String[] args)',
    };
  const error = oneLine(showBytes(detail === '' ? name : `${name}: ${detail}`, DETAIL_SHOWN));
  const where = at === undefined ? '' : ` at ${written(at)}`;
  const hint =
    HINTS.find(([sign]) => sign.test(name))?.[1] ?? 'Print the values that this line uses, just before it runs.';
  return DOES_NOT_PARSE.test(name)
    ? { fault: 'syntax-error', message: `Python cannot read the program${where}. It says "${error}".`, hint }
    : { fault: 'uncaught-error', message: `The program stops with an error${where}. The error is "${error}".`, hint };
}
