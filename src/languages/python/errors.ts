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
    [
      /^(Indentation|Tab)Error:/,
      'All the lines of one block must start with the same number of spaces. Do not mix tabs and spaces.',
    ],
    [/^SyntaxError:/, 'Look for a missing :, bracket or quote, on this line or on the one before it.'],
    [/^NameError:/, USUAL_HINTS.name],
    [/^UnboundLocalError:/, 'The variable is used before it gets a value in this function.'],
    [/^TypeError:/, 'Check the type of each value on this line. For example, input() always gives a string.'],
    [/^ValueError:/, USUAL_HINTS.badInput],
    [/^IndexError:/, USUAL_HINTS.index],
    [/^KeyError:/, 'The dictionary does not have this key yet.'],
    [/^AttributeError:/, 'Check the spelling after the dot, and what kind of value stands before the dot.'],
    [/^ZeroDivisionError:/, USUAL_HINTS.division],
    [/^EOFError:/, USUAL_HINTS.endOfInput],
    [/^RecursionError:/, USUAL_HINTS.recursion],
    [/^(ModuleNotFound|Import)Error:/, USUAL_HINTS.import],
    [/^FileNotFound/, USUAL_HINTS.file],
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
