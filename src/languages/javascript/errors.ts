import { type ErrorReader, type ErrorReport, USUAL_HINTS } from '../errors.js';
import { modulesIn } from './imports.js';

const END = /\nNode\.js v[\d.]+\n$/;
/** The place, the line of source, and a mark under it. */
const HEADING = /^\n?(\S.*):(\d+)\n.*\n[ \t]*\^*\n+/gm;
const ERROR = /^([A-Za-z_$][\w$]*)(?: \[\w+\])?(?:: (.*))?$/;
const FRAME = /^ {4}at (?:(?:async |new )*(\S+)(?: \[as \w+\])? \()?(.+):(\d+):\d+\)?(?: \{)?$/gm;

export const errors: ErrorReader = {
  read,
  hints: [
    [
      /^ReferenceError: (require|module|exports) is not defined in ES module/,
      'Node runs this file as an ES module, which has import and export in place of require and module.exports.',
    ],
    [
      /^ReferenceError: (prompt|alert|document|window) is not defined/,
      'A browser has that name, and Node does not. In Node, read with readline, and print with console.log.',
    ],
    [/^ReferenceError: (.* is not defined|Cannot access)/, USUAL_HINTS.name],
    [
      /^TypeError: Cannot (read|set) propert.* of (undefined|null)/,
      'The value before a dot or a [ is undefined or null.',
    ],
    [/^TypeError: Assignment to constant/, 'A const cannot be given a new value. A variable declared with let can.'],
    [/^RangeError: Maximum call stack/, 'There is no room for more calls, or for so many arguments.'],
  ],
  syntaxErrors: /^SyntaxError: (?!.*JSON|Cannot convert|Invalid regular expression)/,
  beforeMissingFile: /no such file or directory, open '/,
  libraries: {
    missingIn: (_, detail) => /^Cannot find (?:module|package) '([@\w][^']*)'/.exec(detail)?.[1],
    isImported: (text, library) => modulesIn(text).some((name) => `${name}/`.startsWith(`${library}/`)),
  },
};

function read(stderr: string): ErrorReport | undefined {
  const heading = END.test(stderr) ? [...stderr.matchAll(HEADING)].at(-1) : undefined;
  if (heading === undefined) return undefined;
  const [whole, path = '', line] = heading;
  const report = stderr.slice(heading.index + whole.length);
  const first = report.split('\n', 1).join();
  const frames = [...report.matchAll(FRAME)].map(([, name, at = '', number]) => ({
    path: pathOf(at),
    line: Number(number),
    inFunction: name?.split('.').at(-1),
  }));
  // What is thrown need not be an Error, and then it has no name and no stack.
  const [, name = first, detail = ''] = ERROR.exec(first) ?? [];
  const thrownAt = { path: pathOf(path), line: Number(line) };
  // The stack of a syntax error holds only what was loading the file.
  const stack = name === 'SyntaxError' && !/JSON/.test(detail) ? [thrownAt, ...frames] : [...frames, thrownAt];
  return { start: heading.index, name, detail, stack: stack.filter((frame) => !frame.path.startsWith('node:')) };
}

/** A module's place is a URL. The result has one character for each byte, as the rest has. */
function pathOf(place: string): string {
  if (!place.startsWith('file://')) return place;
  return place
    .slice('file://'.length)
    .replace(/%([\dA-F]{2})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
