import { type ErrorReader, type ErrorReport, type Hint, USUAL_HINTS } from '../errors.js';

const START = /^Exception in thread "/m;
const ERROR = /^(?:Exception in thread ".*?"|Caused by:) (?:\w+\.)*([\w$]+)(?:: (.*))?/gm;
const FRAME = /^\tat (?![\w.]+\/)[\w.$]*\.([\w$<>]+)\((\S+\.java):(\d+)\)/gm;
const NO_MAIN = /^Error: ((?:Could not find or load main class|Main method) .*)/m;

export const BUILD_HINTS: readonly Hint[] = [
  [
    /cannot find symbol/,
    'Java does not know this name. Check its spelling and capitals, where it is declared, and your imports.',
  ],
  [/incompatible types/, USUAL_HINTS.types],
  [/missing return statement/, 'There is a way through this method that reaches its end with no return.'],
  [/variable (\w+) might not have been initialized/, '$1 must get a value on every way to this line.'],
  [/class (\w+) is public, should be declared/, 'The class $1 must be in a file that is called $1.java.'],
  [/reached end of file while parsing/, 'The file ends before all that it opens, such as a {, is closed.'],
  [/:(\d+): error: ';' expected/, USUAL_HINTS.semicolon],
];

export const errors: ErrorReader = {
  read,
  hints: [
    [/^NoMain: Main method/, 'The class needs this method: public static void main(String[] args)'],
    [/^NumberFormatException: For input string/, USUAL_HINTS.notNumber],
    [/^InputMismatchException:/, 'The next word that a Scanner finds is not of the type that it was asked for.'],
    [/^\w*IndexOutOfBoundsException: .*[Ii]ndex/, USUAL_HINTS.index],
    [/^NoSuchElementException: No line found/, 'A Scanner is asked for a line when it has none left.'],
    [/^StackOverflowError:/, USUAL_HINTS.recursion],
    [/^NullPointerException:/, 'A value is null where an object is needed.'],
    [/^ConcurrentModificationException:/, 'A collection is changed while something is going through it.'],
  ],
  beforeMissingFile: /(?:FileNotFound|NoSuchFile)Exception: /,
  cannotStart: /Error occurred during initialization of VM\n.*|There is insufficient memory for the Java Runtime.*/,
};

function read(stderr: string): ErrorReport | undefined {
  const noMain = NO_MAIN.exec(stderr);
  if (noMain) return { start: noMain.index, name: 'NoMain', detail: noMain[1] ?? '', stack: [], hasNoStart: true };
  const start = stderr.search(START);
  const report = start < 0 ? '' : stderr.slice(start).replaceAll('\r', '');
  const [, name, detail = ''] = [...report.matchAll(ERROR)].at(-1) ?? [];
  // The first cause is printed last.
  const causes = report.split(/^Caused by:/m).reverse();
  const stack = causes.flatMap((cause) =>
    [...cause.matchAll(FRAME)].map(([, inFunction, path = '', line]) => ({ path, line: Number(line), inFunction })),
  );
  return name === undefined ? undefined : { start, name, detail, stack };
}
