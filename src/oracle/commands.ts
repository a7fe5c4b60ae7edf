import type { Transcript } from '../run/types.js';
import { oneLine, shellQuote, showBytes } from '../shared/text.js';

const STDERR_SHOWN = 400;

/** A shell command that gives these bytes to a program. */
export function pipeline(input: string, command: readonly string[]): string {
  return `${printing(input)} | ${commandLine(command)}`;
}

export function commandLine(words: readonly string[]): string {
  return words.map(shellWord).join(' ');
}

export function printing(bytes: string): string {
  const escaped = bytes.replace(/[^ -~]|[%\\']/g, (byte) => (byte === '\n' ? '\\n' : octal(byte)));
  return `printf ${bytes.startsWith('-') ? '-- ' : ''}'${escaped}'`;
}

/** A shell word that holds no control character, so that it can be printed and pasted. */
export function shellWord(text: string): string {
  if (oneLine(text) === text) return shellQuote(text);
  return `$'${Buffer.from(text)
    .toString('latin1')
    .replace(/[^ -~]|[\\']/g, octal)}'`;
}

export function stderrOf(transcript: Transcript | undefined): string | undefined {
  return showBytes(transcript?.stderr.trim() ?? '', STDERR_SHOWN) || undefined;
}

function octal(byte: string): string {
  return `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`;
}
