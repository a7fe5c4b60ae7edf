import { bytesOf } from '../../shared/text.js';
import { withoutDotSlash } from './compiler-words.js';

/** What a test's shell command gives to a program. */
export interface TestCommand {
  /** For an interpreter, the script or class that it is given. */
  program: string;
  /** It is started as `./NAME` or by an interpreter, so it is no tool of the system. */
  isLocal: boolean;
  args: string[];
  stdin?: string;
  stdinFile?: string;
}

const WORD = /[ \t]*(?:([|<])|((?:'[^']*'|"[^"$`\\]*"|\\.|[^ \t\n'"\\|<>;&$`*?[\](){}~#])+))/y;
const INTERPRETER = /^(python3?|java|sh|bash|perl|node|ruby)$/;
/** As in `0<input`, where the number is no argument. */
const NUMBERED_REDIRECTION = /(^|\s)\d+</;

/** Nothing for a command that does more than start one program, with input from a file or from echo. */
export function readCommand(line: string): TestCommand | undefined {
  const { words, sign, signAt } = splitWords(line.trim()) ?? {};
  if (words === undefined) return undefined;
  if (sign === undefined) return fromWords(words);
  const [before, after] = [words.slice(0, signAt), words.slice(signAt)];
  if (sign === '<')
    return after.length === 1 && !NUMBERED_REDIRECTION.test(line)
      ? { ...fromWords(before), stdinFile: after[0] }
      : undefined;
  const [source, ...given] = before;
  if (source === 'cat' && given.length === 1) return { ...fromWords(after), stdinFile: given[0] };
  const stdin = source === 'echo' ? echoed(given) : undefined;
  return stdin === undefined ? undefined : { ...fromWords(after), stdin };
}

export function fromWords(words: readonly string[]): TestCommand {
  const isInterpreted = INTERPRETER.test(words[0] ?? '') && /^[^-]/.test(words[1] ?? '');
  const [program = '', ...args] = isInterpreted ? words.slice(1) : words;
  return { program: withoutDotSlash(program), isLocal: isInterpreted || program.startsWith('./'), args };
}

/** With at most one `|` or `<`, which stands before the word at `signAt`. */
function splitWords(text: string): { words: string[]; sign?: string; signAt?: number } | undefined {
  const words: string[] = [];
  let found: { sign: string; signAt: number } | undefined;
  for (WORD.lastIndex = 0; WORD.lastIndex < text.length; ) {
    const [, sign, word] = WORD.exec(text) ?? [];
    if (word !== undefined) words.push(word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3'));
    else if (sign === undefined || found !== undefined) return undefined;
    else found = { sign, signAt: words.length };
  }
  return { words, ...found };
}

function echoed(given: readonly string[]): string | undefined {
  const endsLine = given[0] !== '-n';
  const words = given.slice(endsLine ? 0 : 1);
  const text = words.join(' ');
  // Shells differ over echo's other options, and over what it makes of a backslash.
  if (/^-[neE]+$/.test(words[0] ?? '') || text.includes('\\')) return undefined;
  return bytesOf(endsLine ? `${text}\n` : text);
}
