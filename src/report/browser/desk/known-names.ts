import { escapeRegExp, uniq } from 'es-toolkit';
import type { GitEvidence } from '../../../shapes/project-evidence.js';

export const BLANK = '\u2588\u2588\u2588';
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** The parts of AdaGame2. */
const PART = /\p{Lu}?[\p{Ll}\p{M}]+|\p{N}+/gu;
const LIKE_AN_ID = /^\p{L}+\d{2,}|\d{5}/u;
const MOST_WORDS = 8;
const SHORTEST_IN_CODE = 5;
const NO_PERSON = /\[bot\]$|^(your name|unknown|user|root)$/i;
/** What git and GitHub write for a merge. */
const MERGED_FROM = /^Merge (?:pull request #\d+ from |.* of (?:\w+:\/\/)?[^/:\s]+[/:])([^/\s]+)\//;
/** A repository's name of several words often holds its owner's. */
const PULLED_FROM = /^Merge .* of \S+\/(\w+?[_-][\w-]+)/;

/** Who and what a history names. Often no roster knows them. */
export interface HistoryNames {
  authors: string[];
  /** Those of accounts and of repositories, which count only as a whole. */
  handles: string[];
}

/** One student's names. Words are looked up, as a pattern made of a student's own words could take for ever. */
export class KnownNames {
  readonly #inProse: ReadonlySet<string>;
  /** Only what no variable would be called. */
  readonly #inCode: ReadonlySet<string>;
  readonly #handles: RegExp;

  constructor(aliases: readonly string[], { authors, handles }: HistoryNames = { authors: [], handles: [] }) {
    const names = [...aliases, ...authors].map((name) => name.toLowerCase().match(WORD)?.slice(0, MOST_WORDS) ?? []);
    const [words, joined] = [names.flat(), names.flatMap(runTogether)];
    const ids = words.filter((word) => LIKE_AN_ID.test(word));
    const anyHandle = handles.map(escapeRegExp).join('|') || '(?!)';
    this.#inProse = new Set([...joined, ...words].filter(({ length }) => length > 1));
    this.#inCode = new Set([...joined, ...ids].filter(({ length }) => length >= SHORTEST_IN_CODE));
    this.#handles = new RegExp(`(?<![\\p{L}\\p{N}])(?:${anyHandle})(?![\\p{L}\\p{N}])`, 'giu');
  }

  blankInCode(text: string): string {
    return text.replace(this.#handles, BLANK).replace(WORD, (word) => blankIf(this.#inCode, word));
  }

  blankInProse(text: string): string {
    const blank = (word: string): string => blankIf(this.#inProse, word);
    return text.replace(this.#handles, BLANK).replace(WORD, (word) => blank(word).replace(PART, blank));
  }
}

export function namesInHistory({ authors, messages }: GitEvidence): HistoryNames {
  const handlesIn = (message: string): string[] =>
    [MERGED_FROM, PULLED_FROM].flatMap((form) => form.exec(message)?.[1] ?? []);
  return {
    authors: authors.map(({ name }) => name).filter((name) => !NO_PERSON.test(name)),
    handles: uniq(messages.flatMap(({ message }) => handlesIn(message))),
  };
}

/** Any two of a name's words, in either order, and all of them. */
function runTogether(words: readonly string[]): string[] {
  const pairs = words.flatMap((one) => words.filter((other) => other !== one).map((other) => one + other));
  return words.length > 1 ? [...pairs, words.join('')] : [];
}

function blankIf(known: ReadonlySet<string>, word: string): string {
  return known.has(word.toLowerCase()) ? BLANK : word;
}
