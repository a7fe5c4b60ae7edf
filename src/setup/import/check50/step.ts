// One step of a check: a command, with what it is given and what it must do.
import { escapeRegExp } from 'es-toolkit';
import { bytesOf } from '../../../shared/text.js';
import { readCommand, type TestCommand } from '../command.js';
import { isCompiler, readCompilation } from '../compiler-words.js';
import { checkArguments, type ImportedCase } from '../imported.js';
import { LeftOut } from '../left-out.js';
import { commandLineOf, linesOf, NO_VALUE, textIn } from './values.js';

export interface CheckStep {
  command: TestCommand;
  stdin?: string;
  stdout?: string;
  exit?: string;
}

/** What a step that only compiles is given. */
export interface Build {
  sources: string[];
  /** For `make`. */
  targets: string[];
}

const FIELDS = ['run', 'stdin', 'stdout', 'exit'];
/** check50 types its input at a terminal, which obeys these. */
const CONTROL_KEY = /(?![\n\t\x80-\x9f])\p{Cc}/u;

export function readStep(typed: unknown): CheckStep {
  const fields = new Map(typed instanceof Object ? Object.entries(typed) : []);
  if (!fields.has('run') || [...fields.keys()].some((name) => !FIELDS.includes(name)))
    throw new LeftOut('a step is made of run, and any of stdin, stdout and exit. Correct it.');
  const line = commandLineOf(fields.get('run'));
  const command = readCommand(line);
  if (command === undefined) throw new LeftOut(`a case only starts a program, and this needs a shell: ${line}.`);
  const [stdin, stdout] = ['stdin', 'stdout'].map((name) => (fields.has(name) ? linesOf(fields.get(name)) : undefined));
  const exit = textIn(fields.get('exit') ?? NO_VALUE);
  if (exit !== NO_VALUE && !(/^\d+$/.test(exit) && Number(exit) <= 255))
    throw new LeftOut('exit must be a whole number from 0 to 255. Correct it.');
  return { command, stdin, stdout, exit: exit === NO_VALUE ? undefined : exit };
}

/** Nothing for a step that runs no compiler. grade builds the program itself, so a plain build is not needed. */
export function buildIn({ command, stdout, exit = '0' }: CheckStep): Build | undefined {
  const { program, isLocal, args } = command;
  if (isLocal || (program !== 'make' && !isCompiler(program))) return undefined;
  if (stdout !== undefined || exit !== '0') throw new LeftOut(`it tests what ${program} does, and a case cannot.`);
  if (program === 'make') return { sources: [], targets: args };
  const { sources, unknown } = readCompilation(args);
  if (unknown.length > 0)
    throw new LeftOut(
      `building with ${unknown[0]} could change a verdict. Remove it and import again, then give the lab "builds" if need be.`,
    );
  return { sources, targets: [] };
}

/** check50 looks for the text anywhere on the terminal, and with no exit code takes any. */
export function toCase(name: string, { command, stdin, stdout = '', exit }: CheckStep): ImportedCase {
  checkArguments(command.args);
  if (CONTROL_KEY.test(stdin ?? '')) throw new LeftOut('its stdin holds a control key, and a case has no terminal.');
  return {
    name,
    args: command.args,
    stdin: command.stdin ?? (stdin === undefined ? undefined : bytesOf(`${stdin}\n`)),
    matches: escapeRegExp(stdout),
    matches_stderr: 'true',
    exit: exit ?? '0',
    ignore: exit === undefined ? ['exit_code', 'files'] : ['files'],
  };
}
