// A prompt is what a program prints in order to ask for input, so it is known by when it is printed.
import type { Transcript } from '../../run/types.js';
import { type Excerpt, type Range, without } from './excerpt.js';

const ASKS = /[:?>]\s*$|^\s*(please|enter|type|input|give|choose)\b/i;
const LETTER = /[a-z\x80-\xff]/i;

/**
 * All that comes before the first read is a prompt. Before a later one, the last line is: if it asks for something, or if
 * it has words and is left open for the reply. With `answer`, any last line with words is, unless the answer has it.
 */
export function withoutPrompts({ stdout, reads = [] }: Transcript, answer?: string): Excerpt {
  const answerLines = new Set(answer?.split('\n').map((line) => line.trim()));
  const prompts = reads.flatMap(({ at, startsLine }, index): Range[] => {
    if (index === 0) return [[0, at]];
    const since = reads[index - 1]?.at ?? 0;
    const printed = stdout.slice(since, at);
    const start = printed.trimEnd().lastIndexOf('\n') + 1;
    const line = printed.slice(start);
    const isOpen = startsLine && !line.includes('\n');
    const isOwnWords = answer !== undefined && !answerLines.has(line.trim());
    return ASKS.test(line) || (LETTER.test(line) && (isOpen || isOwnWords)) ? [[since + start, at]] : [];
  });
  return without(stdout, prompts);
}
