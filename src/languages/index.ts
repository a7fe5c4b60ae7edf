import { extname } from 'node:path';
import { c } from './c/index.js';
import { cpp } from './cpp/index.js';
import { java } from './java/index.js';
import { javascript } from './javascript/index.js';
import type { Language } from './language.js';
import { python } from './python/index.js';

/** A folder that holds work in several is tried in this order. */
export const LANGUAGES: readonly Language[] = [c, cpp, java, python, javascript];

/** Languages share the endings of headers, so a header goes by the source files that are `beside` it. */
export function languageOf(file: string, beside: readonly string[] = []): Language | undefined {
  const own = sourceLanguageOf(file);
  if (own !== undefined) return own;
  const ending = extname(file).toLowerCase();
  const including = LANGUAGES.filter(({ files }) => files?.headers?.includes(ending));
  const inUse = including.findLast((language) => beside.some((other) => sourceLanguageOf(other) === language));
  return inUse ?? including[0];
}

/** Nothing for a header. */
export function sourceLanguageOf(file: string): Language | undefined {
  const ending = extname(file).toLowerCase();
  return LANGUAGES.find(({ endings }) => endings.includes(ending));
}

/** A file that a source file includes. */
export function isHeader(file: string): boolean {
  return sourceLanguageOf(file) === undefined && languageOf(file) !== undefined;
}

/** The usual one of its language. A file in a language that grade does not know has its own, in lower case. */
export function endingOf(file: string): string {
  return sourceLanguageOf(file)?.endings[0] ?? extname(file).toLowerCase();
}

export function inSameLanguage(file: string, other: string): boolean {
  return endingOf(file) === endingOf(other);
}

export function grammarOf(file: string, beside: readonly string[] = []): Language['grammar'] {
  return languageOf(file, beside)?.grammar;
}

/** For a sentence, such as `C, Java or Python`. */
export function languagesWith(has: (language: Language) => unknown): string {
  const names = LANGUAGES.filter(has).map(({ name }) => name);
  // Intl.ListFormat takes longer to load than a hundred cases take to run.
  return names.join(', ').replace(/, ([^,]*)$/, ' or $1');
}
