import { type ErrorReader, type ErrorReport, USUAL_HINTS } from '../errors.js';
import { pythonImports } from './imports.js';

/** A syntax error in the first file has no heading. */
const START = /^Traceback \(most recent call last\):$|^ {2}File ".*", line \d+$/m;
const ERROR = /^(?:\w+\.)*([A-Z]\w*|error)(?:: (.*))?$/gm;
const FRAME = /^ {2}File "(.*)", line (\d+)(?:, in (\w+))?/gm;
const NOT_THE_STUDENTS = /^<|\/lib\/python/;

export const errors: ErrorReader = {
  read,
  hints: [
    [/^(Indentation|Tab)Error:/, 'Python tells which block a line is in by the spaces and tabs at its start.'],
    [/^NameError:/, USUAL_HINTS.name],
    [/^UnboundLocalError:/, 'The variable is used before it gets a value in this function.'],
    [/^ValueError: (invalid literal for int|could not convert string to float)/, USUAL_HINTS.notNumber],
    [/^IndexError: .*index out of range/, USUAL_HINTS.index],
    [/^EOFError: EOF when reading a line/, 'The program calls input() when there is no input left.'],
    [/^RecursionError:/, USUAL_HINTS.recursion],
  ],
  syntaxErrors: /^(Syntax|Indentation|Tab)Error:/,
  beforeMissingFile: /No such file or directory: '/,
  libraries: { missingIn: missingModule, isImported: (text, library) => pythonImports(text).has(library) },
};

export function missingModule(errorName: string, detail: string): string | undefined {
  return errorName === 'ModuleNotFoundError' ? /^No module named '(\w+)'/.exec(detail)?.[1] : undefined;
}

function read(stderr: string): ErrorReport | undefined {
  const start = stderr.search(START);
  const report = start < 0 ? '' : stderr.slice(start).replaceAll('\r', '');
  const [, name, detail = ''] = [...report.matchAll(ERROR)].at(-1) ?? [];
  const frames = [...report.matchAll(FRAME)].map(([, path = '', line, inFunction]) => ({
    path,
    line: Number(line),
    inFunction,
  }));
  const stack = frames.filter(({ path }) => !NOT_THE_STUDENTS.test(path)).reverse();
  return name === undefined ? undefined : { start, name, detail, stack };
}
