import { PHRASE, type Print } from './print.js';
import { manyOf } from './scores.js';

/** In tokens. A shorter one may be an idiom. */
const SHORTEST = 80;
/** A student who has this much of a passage has the passage. */
const NEARLY_ALL = 0.9;
const MOST_TRIED = 5;

/** The longest passage that many of the class share: whose it is, its lines there, and how many have it. */
export function widespreadPassage(
  prints: readonly Print[],
  widespread: ReadonlySet<number>,
): { holder: number; lines: number[]; students: number } | undefined {
  const candidates = prints
    .map((print, holder) => ({ print, holder, ...longestRun(print, widespread) }))
    .filter(({ start, end }) => end - start >= SHORTEST)
    .sort((left, right) => right.end - right.start - (left.end - left.start));
  for (const { print, holder, start, end } of candidates.slice(0, MOST_TRIED)) {
    const phrases = new Set(print.strict.subarray(start, end));
    const has = ({ strict }: Print): boolean =>
      new Set(strict.filter((phrase) => phrases.has(phrase))).size >= NEARLY_ALL * phrases.size;
    const students = prints.filter(has).length;
    const lines = [...new Set(print.lines.subarray(start, end + PHRASE.strict - 1))].sort((low, high) => low - high);
    if (students >= manyOf(prints.length)) return { holder, lines, students };
  }
  return undefined;
}

/** A few phrases within it may be the starter's too. */
function longestRun({ strict }: Print, widespread: ReadonlySet<number>): { start: number; end: number } {
  let best = { start: 0, end: 0 };
  let [start, last] = [0, Number.NEGATIVE_INFINITY];
  for (let at = 0; at < strict.length; at++) {
    if (!widespread.has(strict[at] ?? 0)) continue;
    if (at - last > PHRASE.strict + 1) start = at;
    last = at;
    if (at + 1 - start > best.end - best.start) best = { start, end: at + 1 };
  }
  return best;
}
