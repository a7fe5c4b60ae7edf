import { basename } from 'node:path';
import { bytesOf } from '../../shared/text.js';

/** What a test's shell command gives to the student's program. */
export interface Command {
  program: string;
  args: string[];
  stdin?: string;
  stdinFile?: string;
}

const WORD = /\s*(?:([|<])|((?:'[^']*'|"[^"$`\\]*"|\\.|[^\s'"\\|<>;&$`*?[\](){}~#])+))/y;
const INTERPRETER = /^(python3?|java|sh|bash|perl|node|ruby)$/;

/** Nothing for a command that does more than start one program, with input from a file or from echo. */
export function readCommand(line: string): Command | undefined {
  const text = line.trim();
  const words: string[] = [];
  const signs = new Map<string, number>();
  for (WORD.lastIndex = 0; WORD.lastIndex < text.length; ) {
    const [, sign, word] = WORD.exec(text) ?? [];
    if (word !== undefined) words.push(word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3'));
    else if (sign === undefined || signs.size > 0) return undefined;
    else signs.set(sign, words.length);
  }
  const [pipe, redirection] = [signs.get('|'), signs.get('<')];
  if (redirection !== undefined)
    return redirection === words.length - 1 ? { ...fromWords(words.slice(0, -1)), stdinFile: words.at(-1) } : undefined;
  if (pipe === undefined) return fromWords(words);
  const [source, ...given] = words.slice(0, pipe);
  const command = fromWords(words.slice(pipe));
  if (source === 'cat' && given.length === 1) return { ...command, stdinFile: given[0] };
  const endsLine = given[0] !== '-n';
  const echoed = given.slice(endsLine ? 0 : 1).join(' ');
  // Shells differ over what echo makes of a backslash.
  return source === 'echo' && !/^-[eE]|\\/.test(echoed)
    ? { ...command, stdin: bytesOf(echoed + (endsLine ? '\n' : '')) }
    : undefined;
}

export function fromWords(words: readonly string[]): Command {
  const [program = '', ...args] =
    INTERPRETER.test(words[0] ?? '') && /^[^-]/.test(words[1] ?? '') ? words.slice(1) : words;
  return { program: basename(program), args };
}
