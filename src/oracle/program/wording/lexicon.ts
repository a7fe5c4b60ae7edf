// What the solution's outputs show of its fixed text.

import { hasLongWord, hasWord, isNumeral, phrasesOf, tokensIn, VALUE, wordsOnly } from './phrases.js';

/** What a case gives the solution, and what that prints. */
export interface Exchange {
  given: string;
  expected: string;
}

export class Lexicon {
  /** In lower case. A word is fixed text if some case prints it without having been given it. */
  readonly #fixedTokens = new Set<string>();
  readonly #symbols = new Set<string>();
  /** For each template, those that it comes after. */
  readonly #predecessors = new Map<string, Set<string>>();
  readonly #sayings = new Set<string>();
  /** Of the phrases with no word from an input, which are the same in every case. */
  readonly #templates = new Map<string, string>();

  constructor(exchanges: readonly Exchange[]) {
    for (const { given, expected } of exchanges) {
      const givenTokens = new Set(tokensIn(given.toLowerCase()));
      for (const token of new Set(tokensIn(expected))) {
        if (!givenTokens.has(token.toLowerCase())) this.#fixedTokens.add(token.toLowerCase());
      }
    }
    for (const exchange of exchanges) this.#addPhrases(exchange);
  }

  #addPhrases({ given, expected }: Exchange): void {
    const templates = phrasesOf(expected).map(({ text }) => this.templateOf(text, given));
    for (const [index, template] of templates.entries()) {
      const known = this.#predecessors.get(template) ?? new Set();
      this.#predecessors.set(template, known.add(templates[index - 1] ?? ''));
    }
    for (const template of new Set(templates)) {
      this.#sayings.add(wordsOnly(template));
      const symbols = hasLongWord(template) ? tokensIn(template).filter(hasWord) : tokensIn(template);
      for (const symbol of symbols) this.#symbols.add(symbol);
    }
  }

  isValue(token: string, given: string): boolean {
    if (!hasWord(token)) return isNumeral(token);
    const word = token.toLowerCase();
    return !this.#fixedTokens.has(word) && tokensIn(given.toLowerCase()).includes(word);
  }

  templateOf(text: string, given: string): string {
    const tokens = tokensIn(text);
    if (tokens.every((token) => !hasWord(token) || this.#fixedTokens.has(token.toLowerCase()))) {
      const template = this.#templates.get(text) ?? tokens.map((token) => (isNumeral(token) ? VALUE : token)).join('');
      this.#templates.set(text, template);
      return template;
    }
    return tokens.map((token) => (this.isValue(token, given) ? VALUE : token)).join('');
  }

  /** Whether the solution says this, or something that starts with it, in any letter case and with any punctuation. */
  says(template: string): boolean {
    return hasWord(template) && [...this.#sayings].some((saying) => saying.startsWith(wordsOnly(template)));
  }

  /** Whether it prints this word anywhere, or this sign in a picture. */
  prints(token: string): boolean {
    return this.#symbols.has(token) || (token.length > 1 && this.#fixedTokens.has(token.toLowerCase()));
  }

  /** Whether the solution also lays the same words out in another way at such a place. Then the layout is an answer. */
  variesLayout(template: string): boolean {
    return [...this.#predecessors.keys()].some(
      (other) =>
        other.trimEnd() !== template.trimEnd() &&
        wordsOnly(other) === wordsOnly(template) &&
        this.areAlternatives(template, other),
    );
  }

  /** Whether the solution prints one of them in some case where it prints the other in another. */
  areAlternatives(one: string, other: string): boolean {
    const [ones, others] = [this.#predecessors.get(one), this.#predecessors.get(other)];
    return [...(ones ?? [])].some((template) => others?.has(template));
  }
}
