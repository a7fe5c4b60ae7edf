// Which files of a test are the student's, and how their program is started.

import { basename, extname } from 'node:path';
import picomatch from 'picomatch';
import { isHeader } from '../../../languages/index.js';
import { fromWords, readCommand, type TestCommand } from '../command.js';
import { isCompiled, stemOf, withoutDotSlash } from '../compiler-words.js';
import { LeftOut } from '../left-out.js';
import type { Settings } from './settings.js';

/** Names or patterns. Without `files`, autotest names one after the program, and that after the command or the label. */
export function requiredFiles(settings: Settings): string[] {
  const files = settings.words('files').map(withoutDotSlash);
  if (files.length > 0) return files;
  const [command] = settings.words('command');
  const started = command === undefined ? settings.label.replace(/[_\d]*$/, '') : readCommand(command)?.program;
  const program = basename(settings.words('program')[0] ?? started ?? '');
  if (program === '') return [];
  return [program.includes('.') ? program : `${program}.c`];
}

export function handedInFiles(settings: Settings): string[] {
  return [...requiredFiles(settings), ...settings.words('optional_files').map(withoutDotSlash)];
}

export function fitsPattern(file: string, pattern: string): boolean {
  return file === pattern || (pattern !== '' && file !== '' && picomatch.isMatch(file, pattern));
}

export function commandOf(settings: Settings): TestCommand {
  const typed = settings.value('command');
  const [first = ''] = requiredFiles(settings);
  const program = settings.text('program') || (isCompiled(first) || isHeader(first) ? stemOf(first) : first);
  const words = typed === undefined ? [program, ...settings.words('arguments')] : settings.words('command');
  const goesToShell = typed?.kind === 'text' || settings.isOn('shell');
  const command = goesToShell ? readCommand(words.join(' ')) : fromWords(words);
  if (command === undefined)
    throw new LeftOut('its command needs a shell, and a case only starts a program.', settings.lineOf('command'));
  return command;
}

/** The student's file that the command runs, or that it is built from. `built` are other names that the build gives it. */
export function startedFile(settings: Settings, { program, isLocal }: TestCommand, built: readonly string[]): string {
  const files = requiredFiles(settings).filter((file) => !isHeader(file));
  if (files.some((file) => fitsPattern(program, file))) return program;
  const isPlainName = !program.includes('/');
  const named = files.find((file) => isPlainName && stemOf(file) === program);
  if (named !== undefined) return named;
  // With no `program`, autotest gives what it compiles the name that the command runs.
  const output = basename(settings.text('program')) || (isLocal && extname(program) === '' ? program : undefined);
  const isBuilt = isPlainName && (program === output || built.includes(program));
  const compiled = files.find(isCompiled) ?? requiredFiles(settings).find(isHeader);
  if (isBuilt && compiled !== undefined) return compiled;
  throw new LeftOut(
    `it runs ${program || 'nothing'}, which is not the student's program.`,
    settings.lineOf(settings.all.has('command') ? 'command' : 'program'),
  );
}
