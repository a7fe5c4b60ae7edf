// A prompt is what a program prints in order to ask for input, so it is known by when it is printed.
import type { Transcript } from '../../run/types.js';
import { type Excerpt, type Range, without } from './excerpt.js';

const ASKS = /[:?>]\s*$|^\s*(please|enter|type|input|give|choose)\b/i;
const LETTER = /[a-z\x80-\xff]/i;

/**
 * All that comes before the first read is a prompt. Before a later one, the last line is: if it asks for something, or if
 * it has words and is left open for the reply. With `answer`, any last line with words is, unless the answer has it.
 * So is a menu: the lines just before the read that were also printed before the first.
 */
export function withoutPrompts({ stdout, reads = [] }: Transcript, answer?: string): Excerpt {
  const [opening, answerLines] = [stdout.slice(0, reads[0]?.at ?? 0), answer].map(
    (text) => new Set(text?.split('\n').map((line) => line.trim())),
  );
  const prompts = reads.flatMap(({ at, startsLine }, index): Range[] => {
    if (index === 0) return [[0, at]];
    const lines = stdout.slice(reads[index - 1]?.at, at).match(/[^\n]*\n\s*(?<=\n)|[^\n]+/g) ?? [];
    const last = lines.pop() ?? '';
    const isOpen = startsLine && !last.includes('\n');
    const isOwnWords = answer !== undefined && !answerLines?.has(last.trim());
    const menu = lines
      .slice(lines.findLastIndex((line) => line.trim() !== '' && !opening?.has(line.trim())) + 1)
      .join('');
    const isPrompt = ASKS.test(last) || (LETTER.test(last) && (isOpen || isOwnWords || opening?.has(last.trim())));
    return isPrompt ? [[at - last.length - menu.length, at]] : [];
  });
  return without(stdout, prompts);
}
