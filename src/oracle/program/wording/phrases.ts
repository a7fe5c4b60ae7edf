// Output as a series of phrases, each of them fixed text with values in it.
import { escapeRegExp, memoize } from 'es-toolkit';

/** Stands for a number, or for a word from the input. No text of one character for each byte holds it. */
export const VALUE = '\u0100';
/** Stands for the rest of a line. */
export const REST = '\u0101';

const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const WORD = String.raw`[A-Za-z\x80-\xff]+`;
const TOKEN = new RegExp(String.raw`${NUMBER}|${WORD}|[\s\S]`, 'g');
/** A prompt has no line end, so the next message begins in its line. */
const PHRASE = /[^\n:?>]*(?:[:?>]+(?: |\r?\n)?|\n)|[^\n:?>]+/g;

export interface Phrase {
  text: string;
  start: number;
}

export function phrasesOf(text: string): Phrase[] {
  return [...text.matchAll(PHRASE)].map((found) => ({ text: found[0], start: found.index }));
}

export function tokensIn(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

export function isNumeral(token: string): boolean {
  return /\d/.test(token);
}

export function hasWord(text: string): boolean {
  return new RegExp(WORD).test(text);
}

/** In a sentence a sign is punctuation, and elsewhere it is part of a picture. */
export function hasLongWord(text: string): boolean {
  return tokensIn(text).some((token) => hasWord(token) && token.length > 1);
}

/** A sentence, and not a row of a picture or a table, in which the place of each sign is the answer. */
export function isProse(template: string): boolean {
  return 2 * wordsOnly(template).length >= template.replace(/\r?\n$/, '').length;
}

/** What is left of a template without its letter case, punctuation and spacing. */
export function wordsOnly(template: string): string {
  return template.replace(/[^A-Za-z\x80-\u0100]/g, '').toLowerCase();
}

const patternOf = memoize((template: string): RegExp => {
  const source = escapeRegExp(template).replaceAll(VALUE, `(${NUMBER}|${WORD})`).replace(REST, '[^\\n]*\\n');
  return new RegExp(source, 'y');
});

/** The start of the text, and the values in it, if that fits the template. */
export function matchStart(template: string, text: string): { length: number; values: string[] } | undefined {
  const pattern = patternOf(template);
  pattern.lastIndex = 0;
  const [whole, ...values] = pattern.exec(text) ?? [];
  return whole === undefined ? undefined : { length: whole.length, values };
}

/** Its values, if the whole text fits the template. */
export function valuesIn(template: string, text: string): string[] | undefined {
  const found = matchStart(template, text);
  return found?.length === text.length ? found.values : undefined;
}

export function filledIn(template: string, values: readonly string[]): string {
  const left = [...values];
  return template.replaceAll(VALUE, () => left.shift() ?? '');
}
