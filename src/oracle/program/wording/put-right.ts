// Reads a program's output as if the wording that is set aside were right.

import { maxBy, partition, range } from 'es-toolkit';
import type { Rewording } from '../../../run/aids.js';
import type { Leniency } from '../compare.js';
import { findDifference } from '../compare.js';
import type { Phrase } from './phrases.js';
import { filledIn, hasLongWord, hasWord, matchStart, phrasesOf, tokensIn, valuesIn } from './phrases.js';

/** How many spaces at the end of a line the comparison may have passed over. */
const MOST_SKIPPED = 8;

/** What a run should have printed, and what it did. */
export interface Outputs {
  expected: string;
  actual: string;
  leniency: Leniency;
}

/** The phrase in which two outputs part. Past the last one, it is empty. */
export interface Parting {
  phrases: readonly Phrase[];
  index: number;
  /** What the program printed from the start of that phrase on. */
  rest: string;
  /** How much of the phrase comes before the word or sign that differs. */
  offset: number;
}

export interface Reworded {
  text: string;
  /** With the index of the phrase that each was used at. */
  uses: { rewording: Rewording; index: number }[];
  /** Absent if nothing else differs, or if the two cannot be lined up there. */
  parting?: Parting;
  /** How many phrases are right, from the first on. */
  rightPhrases: number;
}

export function putRight({ expected, actual, leniency }: Outputs, rewordings: readonly Rewording[]): Reworded {
  const phrases = phrasesOf(expected);
  const uses: Reworded['uses'] = [];
  let [settled, rest, index] = ['', actual, 0];
  const startOf = (at: number): number => phrases[at]?.start ?? expected.length;
  for (;;) {
    const from = startOf(index);
    const difference = findDifference(expected.slice(from), rest, leniency);
    if (difference === undefined) return { text: settled + rest, uses, rightPhrases: phrases.length };
    const expectedAt = from + difference.expectedAt;
    while (index < phrases.length && startOf(index + 1) <= expectedAt) index++;
    const start = startInActual(expected.slice(startOf(index), expectedAt), rest, difference.actualAt);
    if (start === undefined) return { text: settled + rest, uses, rightPhrases: index };
    [settled, rest] = [settled + rest.slice(0, start), rest.slice(start)];
    const parting = {
      phrases,
      index,
      rest,
      offset: startOfToken(phrases[index]?.text ?? '', expectedAt - startOf(index)),
    };
    const fit = longestFit(parting, rewordings);
    if (fit === undefined) return { text: settled + rest, uses, parting, rightPhrases: index };
    uses.push(...fit.rewordings.map((rewording) => ({ rewording, index })));
    rest = rest.slice(0, fit.from) + rest.slice(fit.from + fit.length);
    if (fit.rewordings.some(({ expected: replaced }) => replaced !== '')) settled += phrases[index++]?.text ?? '';
  }
}

/** `shared` is the part of the phrase that both have before they differ. */
function startInActual(shared: string, actual: string, actualAt: number): number | undefined {
  const latest = actualAt - shared.length;
  return range(MOST_SKIPPED)
    .map((skipped) => latest - skipped)
    .find((at) => at >= 0 && actual.slice(at, at + shared.length).toLowerCase() === shared.toLowerCase());
}

function startOfToken(text: string, at: number): number {
  let start = 0;
  for (const { length } of tokensIn(text)) {
    if (start + length > at) break;
    start += length;
  }
  return start;
}

/** The stretch of the program's output that they account for, from the start of the phrase. */
interface Fit {
  rewordings: readonly Rewording[];
  from: number;
  length: number;
}

function longestFit(parting: Parting, rewordings: readonly Rewording[]): Fit | undefined {
  const { phrases, index, rest, offset } = parting;
  const text = phrases[index]?.text ?? '';
  const [symbols, others] = partition(
    rewordings.filter((rewording) => appliesAt(rewording, phrases, index)),
    ({ isSymbol }) => isSymbol,
  );
  const fits = others.flatMap((rewording): Fit[] => {
    const { expected, actual } = rewording;
    if (expected !== '') {
      const printed = filledIn(actual, valuesIn(expected, text) ?? []);
      return rest.startsWith(printed) ? [{ rewordings: [rewording], from: 0, length: printed.length }] : [];
    }
    // A stray line can break into a row that is printed piece by piece.
    return (hasWord(actual) ? [0, offset] : [0]).flatMap((from) => {
      const length = matchStart(actual, rest.slice(from))?.length;
      return length === undefined ? [] : [{ rewordings: [rewording], from, length }];
    });
  });
  const respelt = tokensIn(text)
    .map((token) => symbols.find(({ expected }) => expected === token)?.actual ?? token)
    .join('');
  if (symbols.length > 0 && rest.startsWith(respelt))
    fits.push({ rewordings: symbols, from: 0, length: respelt.length });
  return maxBy(fits, ({ length }) => length);
}

/** Whether it is about this phrase of the expected output. Added text is about the place before the phrase. */
export function appliesAt(rewording: Rewording, phrases: readonly Phrase[], index: number): boolean {
  const { expected, isSymbol, after, before } = rewording;
  const textAt = (at: number): string => phrases[at]?.text ?? '';
  const fits = (template: string | undefined, at: number): boolean =>
    template === undefined || valuesIn(template, textAt(at)) !== undefined;
  if (isSymbol) return tokensIn(textAt(index)).includes(expected) && (hasWord(expected) || !hasLongWord(textAt(index)));
  if (expected === '') return fits(after, index - 1) && fits(before, index);
  return fits(expected, index) && fits(after, index - 1) && fits(before, index + 1);
}
