import { escapeRegExp } from 'es-toolkit';
import type { GitEvidence } from '../../../shapes/project-evidence.js';

export const BLANK = '\u2588\u2588\u2588';
const LABELLED = /(?<=@author:? +|\b(?:authors?|names?|students?|by) *: *)\p{L}.*/giu;
const CONTACTS = /[\w.+-]{1,64}@[\w.-]+|\b[a-z]?\d{7,}\b/giu;
/** A repository's address holds its owner's account, and a home folder its user's. */
const ACCOUNTS =
  /(?<=^Merge [^\n]{0,200} of )\S+|\b(?:github|gitlab|bitbucket)\b[\w.]{0,40}[:/][^\s'")>\]]+|(?<=[\\/](?:Users|home)[\\/]{1,2})[^\\/"\n]+/gi;
/** What git and GitHub write for a merge. */
const MERGED_FROM = /^Merge (?:pull request #\d+ from |.* of (?:\w+:\/\/)?[^/:\s]+[/:])([^/\s]+)\//;
/** "By" at the start of a comment, or after a word such as "written", and the words that follow it. */
const CREDIT =
  /(^[\s/*#"'-]*|\b(?:written|made|created|completed|coded|programmed|submitted|modified|edited|done)\s+)(by\s+)([\p{L}\p{M}\p{N}_'\u2019. ,&-]+)(\(?)/giu;
const NOT_A_NAME =
  /^(a|an|the|this|that|each|our|my|hand|default|now|then|reference|value|design|convention|\p{Ll}+ing)$/u;
const LIKE_CODE = /_|^\p{Ll}+\p{Lu}|\d/u;

/** Where a piece of text stands. */
export interface TextContext {
  /** In the comment at the top of a file, where a name may be in lower case. */
  isHeader?: boolean;
  /** The words of the file's code, which are no person's name. */
  identifiers?: ReadonlySet<string>;
}

export type Mask = (text: string, setting?: TextContext) => string;

export const NO_MASK: Mask = (text) => text;

/**
 * Takes out each word of `aliases`, each of `wholeNames`, e-mail addresses, student numbers, accounts, and whoever a
 * comment gives credit to. Words are found when they are run together too, as in AdaLovelace2.
 */
export function maskOf(aliases: readonly string[], wholeNames: readonly string[] = []): Mask {
  const wordsOf = (name: string): string[] => name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const phrases = wholeNames.map((name) => wordsOf(name).map(escapeRegExp).join('[\\W_]{0,2}'));
  const names = [...phrases, ...aliases.flatMap(wordsOf)].filter(({ length }) => length > 1);
  // A number must not be found in a longer one.
  const choices = names.map((name) => name.replace(/^\d/, '(?<!\\d)$&').replace(/\d$/, '$&(?!\\d)'));
  const known = new RegExp(`(?<!\\p{L})(?:${choices.join('|') || '(?!)'}){1,4}(?!\\p{L})`, 'giu');
  return (text, setting = {}) =>
    text
      .replace(ACCOUNTS, BLANK)
      .replace(CONTACTS, BLANK)
      .replace(LABELLED, BLANK)
      .replace(CREDIT, (whole, lead: string, by: string, named: string, bracket: string) =>
        isName(named, bracket, setting) ? `${lead}${by}${BLANK}${bracket && ` ${bracket}`}` : whole,
      )
      .replace(known, BLANK);
}

/** A name in git is often one that no roster knows. */
export function namesInHistory({ authors, messages }: GitEvidence): string[] {
  return [
    ...authors.map(({ name }) => name),
    ...messages.flatMap(({ message }) => MERGED_FROM.exec(message)?.[1] ?? []),
  ];
}

/** A message about the marks folder can name any student's file. */
export function withoutKeys(text: string): string {
  return text.replace(/(?<=\b(?:reviews|students|handed-in)\/)[^\s/:]+/g, BLANK);
}

function isName(named: string, bracket: string, { isHeader = false, identifiers }: TextContext): boolean {
  const first = named.split(/[ ,]|\.$|\. /)[0] ?? '';
  const isCalled = bracket !== '' && named === first;
  const isCode = isCalled || LIKE_CODE.test(first) || identifiers?.has(first);
  if (first === '' || isCode || NOT_A_NAME.test(first)) return false;
  return isHeader || !/^\p{Ll}/u.test(first);
}
